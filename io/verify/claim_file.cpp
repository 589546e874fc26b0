#include "io/verify/claim_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "io/stream/decoding.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kReadSize = 16 << 10;

// One element of a .npy array.
ClaimedResult claim_in(std::string_view bytes, std::string_view type) {
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bits = bits << 8 | static_cast<unsigned char>(bytes[type[0] == '>' ? i : bytes.size() - 1 - i]);
  if (type[1] == 'f') {
    return ClaimedResult::of(fmt::format("{}", bytes.size() == sizeof(float)
                                                   ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                                                   : std::bit_cast<double>(bits)));
  }
  const std::size_t spare = type[1] == 'i' ? 8 * (sizeof bits - bytes.size()) : 0;
  return {static_cast<std::int64_t>(bits << spare) >> spare, nullptr};
}

}  // namespace

ClaimFile::ClaimFile(const std::string& path, const std::string& column)
    : name_(input_name(path)), scanner_(column) {
  constexpr std::size_t kEnoughToRecognise = 4096;
  auto file = std::make_unique<InputFile>(path);
  try {
    std::unique_ptr<Lookahead> bytes = decode(std::move(file)).bytes;
    const std::string_view start = bytes->peek(kEnoughToRecognise);
    if (start.starts_with(kNpyMagic)) {
      array_ = std::move(bytes);
      return;
    }
    is_json_ = kJsonFormat.recognise(start, true) == Recognised::kYes;
    chunker_.emplace(std::move(bytes), is_json_ ? &kJsonFormat : &kJudgeFormat, kReadSize);
  } catch (const BadInput& error) {
    throw BadInput(printable(name_) + ": " + error.what());
  }
}

bool ClaimFile::refill() {
  results_.clear();
  next_ = 0;
  try {
    if (array_) {
      read_array();
    } else {
      read_text();
    }
  } catch (const Damage& damage) {
    throw BadInput(damage.message(name_));
  } catch (const BadInput& error) {
    throw BadInput(printable(name_) + ": " + error.what());
  }
  return !results_.empty();
}

void ClaimFile::read_text() {
  for (Chunk chunk; results_.empty() && !chunker_->ended();) {
    chunker_->next(chunk, storage_, Wait::kForever);
    std::size_t done = chunk.starts_in_line_end ? 1 : 0;
    for (const Chunk::Piece& piece : chunk.pieces) {
      scanner_.pass_lines(std::ranges::count(chunk.bytes.substr(done, piece.begin - done), '\n'));
      done = piece.end;
      const std::string_view text = trimmed(chunk.at(piece));
      if (is_json_ && (text.starts_with('[') || text.starts_with('{'))) {
        scanner_.scan_json(chunk.at(piece), results_);
      } else {
        scanner_.scan(chunk.at(piece), results_);
      }
    }
    scanner_.pass_lines(std::ranges::count(chunk.bytes.substr(std::min(done, chunk.bytes.size())), '\n'));
    if (!chunk.broken.empty()) throw Damage{scanner_.line(), 0, chunk.broken, {}};
    if (chunker_->ended()) scanner_.finish();
  }
}

// Arrays may be joined, as the results of shards are.
void ClaimFile::read_array() {
  const auto take = [&](std::size_t size) {
    const std::string_view bytes = array_->peek(size);
    if (bytes.size() < size) throw BadInput("the .npy data is cut short");
    array_->skip(size);
    return bytes;
  };
  while (left_in_array_ == 0) {
    const std::string_view start = array_->peek(kEnoughForNpyHeaderSize);
    if (start.empty()) return;
    const NpyHeader header =
        parse_any_npy_header(take(npy_header_size(start).value_or(kEnoughForNpyHeaderSize)));
    const auto& shape = header.shape;
    if (shape.empty() || shape.size() > 2 || (shape.size() == 2 && std::min(shape[0], shape[1]) != 1))
      throw BadInput(fmt::format("the array's shape is {}, but answers are (n,)", header.shape_text));
    if (header.type.ends_with("b1") || header.type.ends_with("f2"))
      throw BadInput(fmt::format("the array's type is '{}'; save answers as integers", header.type));
    array_type_ = header.type;
    left_in_array_ = shape.front() * (shape.size() == 2 ? shape.back() : 1);
  }
  for (; left_in_array_ > 0 && results_.size() < kReadSize; --left_in_array_)
    results_.push_back(claim_in(take(array_type_[2] - '0'), array_type_));
}

}  // namespace platemaze::internal
