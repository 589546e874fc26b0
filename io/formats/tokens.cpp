#include "io/formats/tokens.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

constexpr int kWordBits = cell_bit(kSide, 0);

// The five rows that start `shift` bits into the first of two words.
constexpr Plate joined(Plate first, Plate second, int shift) {
  return ((first & kOpenPlate) >> shift | second << (kWordBits - shift)) & kOpenPlate;
}

}  // namespace

void Tokens::clear() {
  tokens_.clear();
  notes_.resize(1);
  row_count_ = kHeadroom;
  line = 0;
  left_out.clear();
  unread = {};
  may_be_empty = false;
}

void Tokens::list_rows(std::size_t count, Layout layout) {
  const auto rows = static_cast<std::int64_t>(count);
  Token* const last =
      !tokens_.empty() && tokens_.back().kind == Token::kRows && tokens_.back().layout == layout
          ? &tokens_.back()
          : nullptr;
  if (last != nullptr && line == line_after_rows_ && last->repeats == 0) {
    last->value += rows;
  } else if (last != nullptr && line == line_after_rows_ + 1 && last->value == rows) {
    ++last->repeats;
  } else {
    add(Token::kRows, rows).layout = layout;
  }
  line_after_rows_ = line + layout.lines_for(count);
}

// The new plates start on a word, and are moved down to follow any rows in the word before.
void Tokens::store_plates(std::size_t count) {
  if (const int shift = cell_bit(static_cast<int>(row_count_ % kSide), 0); shift != 0) {
    Plate* const words = &words_[row_count_ / kSide];
    words[0] <<= kWordBits - shift;
    for (std::size_t i = 0; i < count; ++i) words[i] = joined(words[i], words[i + 1], kWordBits - shift);
    words[count] = joined(words[count], 0, kWordBits - shift);
  }
  row_count_ += count * kSide;
}

void Tokens::add_plates_set_apart(std::size_t count, Layout layout) {
  store_plates(count);
  for (std::size_t i = 0; i < count; ++i, line += kSide + 1) list_rows(kSide, layout);
}

void Tokens::add_rows(std::span<const Row> rows, Layout layout) {
  room_for(rows.size() / kSide + 1);
  for (const Row row : rows) set_row(row_count_++, row);
  list_rows(rows.size(), layout);
}

void Tokens::add_puzzle(const Puzzle& puzzle) {
  std::ranges::copy(puzzle.plates, room_for(kSide));
  add_plates(kSide, kWholePuzzle);
}

void Tokens::set_row(std::size_t index, Row row) {
  const int shift = cell_bit(static_cast<int>(index % kSide), 0);
  words_[index / kSide] = (words_[index / kSide] & kOpenPlate & ~(kFirstRow << shift)) | Plate{row} << shift;
}

void Tokens::copy_puzzles(std::size_t first_row, std::span<Puzzle> puzzles) const {
  const Plate* const words = &words_[first_row / kSide];
  const int shift = cell_bit(static_cast<int>(first_row % kSide), 0);
  auto* const plates = reinterpret_cast<Plate*>(puzzles.data());
  for (std::size_t i = 0; i < kSide * puzzles.size(); ++i) plates[i] = joined(words[i], words[i + 1], shift);
}

void Tokens::add_noted(Token token, std::string cause, std::string_view text) {
  constexpr std::size_t kMoreThanIsShown = 600;
  token.line = line;
  token.note = static_cast<std::uint32_t>(notes_.size());
  tokens_.push_back(token);
  notes_.push_back({std::move(cause), std::string(text.substr(0, kMoreThanIsShown))});
}

bool Tokens::has(Token::Kind kind) const {
  return std::ranges::find(tokens_, kind, &Token::kind) != tokens_.end();
}

void Tokens::add_spoilt_puzzle(std::string cause, std::string_view text) {
  add_noted({.kind = Token::kDamaged, .layout = kWholePuzzle, .value = kPuzzleRows}, std::move(cause), text);
}

void Tokens::add_broken(std::string cause, std::string_view text) {
  add_noted({.kind = Token::kBroken}, std::move(cause), text);
}

}  // namespace platemaze::internal
