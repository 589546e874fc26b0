#include "io/puzzles/stream/output.h"

#include <algorithm>
#include <utility>

#include "engine/search/solve.h"
#include "engine/search/witness.h"
#include "io/base/text/errors.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kBufferSize = 64 << 10;
constexpr std::size_t kWorthAWrite = 2 << 10;
constexpr double kMostSecondsHeld = 0.05;

// The search for a witness finds the answer too, so no claim is trusted.
void add_witnesses(Contents& contents) {
  std::vector<Answer> answers(contents.puzzles.size());
  settle_quickly(contents.puzzles, answers, best_kernel());
  contents.witnesses.reserve(answers.size());
  find_witnesses(contents.puzzles, answers, best_kernel(), Search::kBounded,
                 [&](const Witness& witness) { contents.witnesses.push_back(witness); });
}

}  // namespace

Output::Output(const std::string& path, const Format* format, SetFacts set)
    : file_(path), cutter_(format, compression_of_name(path), set), has_witnesses_(set.has_witnesses) {
  if (is_regular()) refuse_to_replace_code(path);
}

Output::Output(const std::string& path, const Format& format, SetFacts set) : Output(path, &format, set) {
  if (format.is_binary()) refuse_terminal();
  if (format.header_for != nullptr) start_with(format.header_for, set.count);
}

void Output::refuse_terminal() const {
  if (is_terminal())
    throw BadInput(
        "that format is binary, so it is not written to a terminal; give -o FILE or redirect the output");
}

void Output::start_with(HeaderFor header_for, std::optional<std::uint64_t> count) {
  const std::string header = cutter_.encode_header(header_for(count.value_or(0)));
  if (count || file_.is_regular()) {
    buffer(header);
  } else {
    spool_.emplace();
  }
  if (!count) late_header_ = header_for;
}

void Output::write(std::string_view text) {
  if (!cutter_.cuts()) {
    text_size_ += text.size();
    return buffer(text);
  }
  uncut_.text += text;
  if (uncut_.size() >= kBufferSize) write(std::exchange(uncut_, {}));
}

void Output::write(Contents puzzles) {
  PendingWrite pending = {.uncut = std::move(puzzles)};
  if (has_witnesses_) add_witnesses(pending.uncut);
  cut(pending);
  for (const Block& block : pending.blocks) {
    pending.bytes.clear();
    cutter_.encode(block, pending.bytes);
    buffer(pending.bytes);
  }
}

std::vector<PipelineStage> Output::stages(std::size_t slots) {
  // A terminal shares its screen with messages, which must not be put out of step.
  if (is_terminal()) return {};
  if (uncut_.size() > 0) write(std::exchange(uncut_, {}));
  pending_.resize(slots);
  const auto put = [this](std::size_t slot) {
    PendingWrite& pending = pending_[slot];
    if (pending.offset) file_.write_at(*std::exchange(pending.offset, std::nullopt), pending.bytes);
    pending.bytes.clear();
  };
  std::vector<PipelineStage> all = {{false, [this](std::size_t slot) { encode(pending_[slot]); }, "encode"},
                                    {true, [this](std::size_t slot) { place(pending_[slot]); }, "place"},
                                    {false, put, "write"}};
  // Witnesses are found before the cut, as one thread encodes a whole block, however many slots filled it.
  if (has_witnesses_) {
    all.insert(all.begin(),
               {{false, [this](std::size_t slot) { add_witnesses(pending_[slot].uncut); }, "witness"},
                {true, [this](std::size_t slot) { cut(pending_[slot]); }, "cut"}});
  }
  return all;
}

std::vector<PipelineStage> Output::after(std::vector<PipelineStage> own, std::size_t slots) {
  std::ranges::copy(stages(slots), std::back_inserter(own));
  return own;
}

void Output::hand_over(std::size_t slot, std::string& text) {
  if (pending_.empty()) {
    write(text);
  } else if (cutter_.cuts()) {
    hand_over(slot, Contents{.text = std::move(text)});
  } else {
    text_size_ += text.size();
    pending_[slot].bytes.swap(text);
  }
  text.clear();
}

void Output::hand_over(std::size_t slot, Contents puzzles) {
  if (pending_.empty()) return write(std::move(puzzles));
  pending_[slot].uncut = std::move(puzzles);
  if (!has_witnesses_) cut(pending_[slot]);
}

void Output::cut(PendingWrite& pending) {
  cutter_.add(std::make_shared<const Contents>(std::exchange(pending.uncut, {})), pending.blocks);
}

void Output::encode(PendingWrite& pending) const {
  for (const Block& block : pending.blocks) cutter_.encode(block, pending.bytes);
  pending.blocks.clear();
}

// Only a file of our own is written out of order. Someone may be reading standard output as it grows.
void Output::place(PendingWrite& pending) {
  if (!file_.is_regular() || pending.bytes.size() < kWorthAWrite) return buffer(pending.bytes);
  if (!buffer_.empty()) flush();
  pending.offset = file_.reserve(pending.bytes.size());
}

void Output::buffer(std::string_view bytes) {
  if (buffer_.size() + bytes.size() >= kBufferSize && bytes.size() >= kBufferSize / 2) {
    flush();
    return send(bytes);
  }
  buffer_ += bytes;
  if (buffer_.size() >= kBufferSize || is_terminal() || since_flush_.seconds() > kMostSecondsHeld) flush();
}

void Output::flush() {
  send(buffer_);
  buffer_.clear();
  since_flush_.restart();
}

void Output::send(std::string_view bytes) {
  if (spool_) return spool_->write(bytes);
  file_.write(bytes);
}

void Output::commit() {
  if (uncut_.size() > 0) write(std::exchange(uncut_, {}));
  if (cutter_.cuts()) cutter_.encode(cutter_.finish(), buffer_);
  flush();
  const std::string header =
      late_header_ != nullptr ? cutter_.encode_header(late_header_(cutter_.size() + text_size_)) : "";
  if (spool_) {
    file_.write(header);
    for (Lookahead spooled(spool_->finish()); !spooled.ended(); spooled.skip(spooled.seen().size())) {
      spooled.read_more(Wait::kForever);
      file_.write(spooled.seen());
    }
  } else if (late_header_ != nullptr) {
    file_.write_at(0, header);
  }
  file_.commit();
}

void write_file(const std::string& path, std::string_view contents) {
  Output output(path);
  output.write(contents);
  output.commit();
}

void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles) {
  Output output(path, kJudgeFormat);
  for (std::size_t count = 0; !puzzles.empty(); puzzles = puzzles.subspan(count)) {
    count = std::min<std::size_t>(puzzles.size(), kPuzzlesInBlock);
    output.write(
        Contents{.puzzles = {puzzles.begin(), puzzles.begin() + static_cast<std::ptrdiff_t>(count)}});
  }
  output.commit();
}

}  // namespace platemaze::internal
