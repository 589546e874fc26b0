#include "io/puzzles/formats/tokens.h"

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
  witnesses.clear();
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
    tokens_.push_back({.kind = Token::kRows, .layout = layout, .line = line, .value = rows});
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

void Tokens::add_line(Token::Kind kind, std::string_view text, std::string cause) {
  constexpr std::size_t kMoreThanIsShown = 600;
  tokens_.push_back({.kind = kind, .line = line, .note = static_cast<std::uint32_t>(notes_.size())});
  notes_.push_back({std::move(cause), std::string(text.substr(0, kMoreThanIsShown))});
}

void Tokens::add_damaged(int rows, std::string cause, std::string_view text) {
  add_line(rows > 0 ? Token::kDamaged : Token::kBroken, text, std::move(cause));
  tokens_.back().layout.rows_per_line = static_cast<std::uint8_t>(rows);
}

void Tokens::leave_out(const std::string& name) {
  if (name.empty()) {
    unread = "a column with no name";
  } else if (left_out.size() < kMostLeftOut && std::ranges::count(left_out, name) == 0) {
    left_out.push_back(name);
  }
}

}  // namespace platemaze::internal
