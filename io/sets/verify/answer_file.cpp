#include "io/sets/verify/answer_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "io/base/text/escaping.h"
#include "io/puzzles/formats/npy.h"
#include "io/puzzles/stream/decoding.h"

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

AnswerFile::AnswerFile(std::unique_ptr<ByteSource> source, std::string name, std::string_view column)
    : name_(std::move(name)),
      text_(column),
      options_{.with_claims = true, .needs_claims = true, .column = column, .answers = &text_} {
  try {
    std::unique_ptr<Lookahead> bytes = decode(std::move(source)).bytes;
    if (bytes->peek(kNpyMagic.size()) == kNpyMagic) {
      array_ = std::move(bytes);
      return;
    }
    chunker_.emplace(std::move(bytes), nullptr, options_, kReadSize);
    if (chunker_->format().is_binary()) throw BadInput("this is a set of puzzles, and not a file of answers");
  } catch (const BadInput& error) {
    throw BadInput(printable(name_) + ": " + error.what());
  }
}

bool AnswerFile::refill() {
  text_.results.clear();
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
  return !text_.results.empty();
}

// The tokens only count the lines, and take any damage.
void AnswerFile::read_text() {
  for (Chunk chunk; text_.results.empty() && !chunker_->ended();) {
    chunker_->next(chunk, storage_, Wait::kForever);
    const std::uint32_t line = tokens_.line;
    tokens_.clear();
    tokens_.line = line;
    scan_more(chunk, tokens_, options_);
    if (tokens_.is_broken()) {
      const Tokens::Note& note = tokens_.note_of(tokens_.list().back());
      throw Damage{tokens_.list().back().line + std::uint64_t{1}, 0, note.cause, note.line};
    }
    if (const auto title = text_.unexplained_title(); title && chunker_->ended()) throw Damage(*title);
  }
}

// Arrays may be joined, as the results of shards are.
void AnswerFile::read_array() {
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
  for (; left_in_array_ > 0 && text_.results.size() < kReadSize; --left_in_array_)
    text_.results.push_back(claim_in(take(array_type_[2] - '0'), array_type_));
}

}  // namespace platemaze::internal
