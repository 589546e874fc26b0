#include <fmt/format.h>

#include "io/formats/json/json.h"

namespace platemaze::internal {
namespace {

// A puzzle is three arrays deep, so a fourth makes a list of them.
constexpr int kPuzzleDepth = 3;

bool is_json_space(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

// Joined files bring their byte-order marks with them.
bool is_part_of_mark(char c) { return c == '\xEF' || c == '\xBB' || c == '\xBF'; }

}  // namespace

void JsonSplitter::end_value(std::size_t end, Chunk& chunk) {
  chunk.pieces.push_back({scan_json_value, value_begin_, end});
  at_line_start_ = false;
  within_ = Within::kNothing;
}

void JsonSplitter::open_bracket(char c, Chunk& chunk) {
  const bool starts_list = only_openings_ && !in_list_ && depth_ == (c == '{' ? 1 : kPuzzleDepth);
  only_openings_ = only_openings_ && c == '[';
  if (starts_list) {
    in_list_ = true;
    ++value_begin_;
  } else if (++depth_ > kDeepestJson) {
    chunk.broken = fmt::format("JSON is nested deeper than the limit of {}", kDeepestJson);
  }
}

void JsonSplitter::step_between_values(char c, Chunk& chunk) {
  at_line_start_ = at_line_start_ || c == '\n';
  if (is_json_space(c) || c == ',' || is_part_of_mark(c)) return;
  if (in_list_ && c == ']') {
    in_list_ = false;
    return;
  }
  if (at_line_start_ && !in_list_ && c != '[' && c != '{' && c != '"') {
    text_.emplace(SIZE_MAX);
    return;
  }
  value_begin_ = at_;
  only_openings_ = c == '[';
  within_ = c == '"' ? Within::kString : c == '[' || c == '{' ? Within::kBrackets : Within::kScalar;
  if (within_ == Within::kBrackets) open_bracket(c, chunk);
}

void JsonSplitter::step(char c, Chunk& chunk) {
  switch (within_) {
    case Within::kScalar:
      if (!is_json_space(c) && c != ',' && c != ']') return;
      end_value(at_, chunk);
      [[fallthrough]];
    case Within::kNothing:
      return step_between_values(c, chunk);
    case Within::kEscape:
      within_ = Within::kString;
      return;
    case Within::kString:
      if (c == '\\') within_ = Within::kEscape;
      if (c == '"') within_ = Within::kBrackets;
      if (c == '"' && depth_ == 0) end_value(at_ + 1, chunk);
      return;
    case Within::kBrackets:
      if (c == '[' || c == '{') return open_bracket(c, chunk);
      only_openings_ = only_openings_ && is_json_space(c);
      if (c == '"') within_ = Within::kString;
      if ((c == ']' || c == '}') && --depth_ == 0) end_value(at_ + 1, chunk);
      return;
  }
}

std::size_t JsonSplitter::split_text(std::string_view pending, std::size_t from, bool is_all, Chunk& chunk) {
  const std::size_t earlier_pieces = chunk.pieces.size();
  const std::size_t taken = text_->split(pending.substr(from), is_all, chunk);
  for (Chunk::Piece& piece : std::span(chunk.pieces).subspan(earlier_pieces)) {
    piece.begin += from;
    piece.end += from;
  }
  return from + taken;
}

std::size_t JsonSplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  if (text_) return split_text(pending, 0, is_all, chunk);
  for (; at_ < pending.size() && chunk.broken.empty(); ++at_) {
    if (within_ != Within::kNothing && at_ - value_begin_ >= kLargestJsonValue) {
      chunk.broken =
          fmt::format("a JSON value is larger than the limit of {} MiB; use JSON Lines for big sets",
                      kLargestJsonValue / kMebibyte);
    } else {
      step(pending[at_], chunk);
    }
    if (text_) return split_text(pending, at_, is_all, chunk);
  }
  if (is_all && chunk.broken.empty()) {
    // The parser says best what is wrong with an unfinished value.
    if (within_ != Within::kNothing) end_value(at_, chunk);
    if (in_list_) chunk.broken = "the JSON list of puzzles is not closed, so the file may be cut short";
  }
  const std::size_t taken = within_ == Within::kNothing ? at_ : value_begin_;
  at_ -= taken;
  value_begin_ = 0;
  return taken;
}

bool nests_too_deeply(std::string_view line) {
  Chunk chunk;
  JsonSplitter().split(line, false, chunk);
  return !chunk.broken.empty();
}

}  // namespace platemaze::internal
