#include "io/read/parse/line_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using Words = std::span<const Word>;

struct Totals {
  std::size_t digits = 0;
  std::size_t others = 0;
  std::size_t single_cells = 0;

  explicit Totals(Words words) {
    for (const Word& word : words) {
      digits += word.digits;
      others += word.others;
      single_cells += word.is_one_cell() ? 1 : 0;
    }
  }
};

// A word of several cells, or a bracket around several, must hold whole rows. Otherwise a cell lost
// from one row and gained by another would go unseen.
bool is_evenly_grouped(Words words) {
  std::size_t cells = 0;
  for (const Word& word : words) {
    const bool starts_row = cells % kSide == 0;
    cells += word.digits;
    const bool ends_row = cells % kSide == 0;
    if (word.digits > 1 && !(starts_row && ends_row)) return false;
    if (word.opens_bracket && !word.closes_bracket && !starts_row) return false;
    if (word.closes_bracket && !word.opens_bracket && !ends_row) return false;
  }
  return true;
}

std::size_t count_lookalikes(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return c == 'O' || c == 'o' || c == 'l' || c == 'I'; });
}

bool is_about_a_row(std::size_t cells) { return cells >= kSide - 1 && cells <= kSide + 1; }

// As in 1011, 10210 or 1O1O0.
bool is_like_bare_row(const Word& word) {
  if (word.is_cells()) return word.digits >= 3;
  const std::size_t size = word.digits + word.others;
  const bool mostly_numerals = std::ranges::all_of(word.text, [](char c) { return c >= '0' && c <= '9'; });
  return size >= kSide && is_about_a_row(size) &&
         (mostly_numerals || (word.digits > 0 && word.others <= 1 + count_lookalikes(word.text)));
}

// Spreadsheets number their columns 0 1 2 3 4 or 1 2 3 4 5.
bool is_column_header(Words words) {
  return std::ranges::adjacent_find(words, [](const Word& a, const Word& b) {
           return a.text.size() != 1 || b.text.size() != 1 || a.text[0] + 1 != b.text[0];
         }) == words.end();
}

bool is_nearly_cells(Words words, const Totals& totals) {
  if (totals.digits >= 4 * kPlateCells) return true;
  if (totals.digits >= 4 * kSide && totals.digits >= 4 * totals.others) return true;
  if (words.size() == 1) return totals.others == 0 && totals.digits > 1;
  if (totals.others == 0) return true;
  if (totals.single_cells >= 3 && totals.single_cells + 1 >= words.size()) return true;
  const bool one_character_each = totals.digits + totals.others == words.size();
  const bool has_cell = totals.digits > 0 || count_lookalikes(words[0].text) > 0;
  return one_character_each && is_about_a_row(words.size()) && has_cell && !is_column_header(words);
}

// The rows that a spoilt line of so many cells stands for, or 0 if that is in doubt.
int rows_meant_by(std::size_t cells) {
  if (is_about_a_row(cells)) return 1;
  if (cells >= kPlateCells - 2 && cells <= kPlateCells + 2) return kSide;
  return cells >= kCubeCells - kPlateCells && cells <= kCubeCells + kPlateCells ? kPuzzleRows : 0;
}

std::string describe_damage(Words words, std::size_t cells) {
  if (const auto odd = std::ranges::find_if_not(words, &Word::is_cells); odd != words.end()) {
    const std::string_view rest = odd->text.substr(odd->text.find_first_not_of("01"));
    const std::string_view culprit =
        odd->digits > 1 ? rest.substr(0, first_code_point(rest).size) : odd->text;
    return fmt::format("'{}' is not a cell; a cell is 0 or 1", printable(culprit, 20));
  }
  if (cells == kSide || cells == kPlateCells || cells == kCubeCells) {
    return "the cells are not grouped in rows of five";
  }
  return fmt::format("the line has {}; a row has 5, a plate 25 and a puzzle 125", counted(cells, "cell"));
}

void add_damage(std::string_view line, Words words, Tokens& tokens) {
  const bool spaced = Totals(words).single_cells * 2 >= words.size() && words.size() > 2;
  const bool ends_in_claim = Totals(words).digits > 2 * kPlateCells && words.size() > 1 &&
                             !words.back().is_one_cell() && words.back().text.size() < kSide &&
                             parse_whole_number(words.back().text);
  if (ends_in_claim) words = words.first(words.size() - 1);
  std::size_t cells = 0;
  for (const Word& word : words) cells += spaced && !word.is_cells() ? 1 : word.digits + word.others;
  const int rows = rows_meant_by(cells);
  const Layout layout = {.rows_per_line = static_cast<std::uint8_t>(rows)};
  tokens.add_noted({.kind = rows == 0 ? Token::kBroken : Token::kDamaged, .layout = layout, .value = rows},
                   describe_damage(words, cells), line);
}

}  // namespace

std::optional<LineShape> LineReader::read_rows(std::string_view line, Tokens& tokens) {
  Words words = words_;
  std::optional<std::int64_t> claim;
  if (const Words before = words.first(words.size() - 1); Totals(before).digits == kCubeCells) {
    // Among single cells, one more is an extra cell and not an answer.
    if (!words.back().is_one_cell() || !before.back().is_one_cell())
      claim = parse_whole_number(words.back().text);
    if (claim) words = before;
  }
  const Totals totals(words);
  const std::size_t cells = totals.digits;
  if (totals.others > 0 || (cells != kSide && cells != kPlateCells && cells != kCubeCells)) return {};
  if (!is_evenly_grouped(words)) return {};

  cell_offsets_.clear();
  for (const Word& word : words) {
    for (std::size_t i = 0; i < word.digits; ++i) cell_offsets_.push_back(&word.text[i] - line.data());
  }
  const Layout layout = {.rows_per_line = static_cast<std::uint8_t>(cells / kSide),
                         .bare = cells == kSide && words.size() == 1};
  Row* rows = tokens.room_for(layout.rows_per_line);
  std::fill_n(rows, layout.rows_per_line, 0);
  for (std::size_t i = 0; i < cells; ++i) rows[i / kSide] |= (line[cell_offsets_[i]] - '0') << i % kSide;
  tokens.add_rows(layout.rows_per_line, layout);
  if (claim) tokens.add_number(*claim);
  return LineShape{layout, cell_offsets_, claim.has_value()};
}

std::optional<LineShape> LineReader::read(std::string_view line, Tokens& tokens) {
  if (line.find('\0') != std::string_view::npos) {
    tokens.add_broken("the line has NUL bytes, so this is a binary file or a damaged one", line);
    return {};
  }
  const bool has_comment = split_words(line, words_);
  if (words_.empty()) {
    if (has_comment) tokens.add_noted({.kind = Token::kText}, {}, line);
    return {};
  }
  if (const auto shape = read_rows(line, tokens)) return shape;

  const Words words = words_;
  const bool row_like = words.size() == 1 && is_like_bare_row(words[0]);
  const auto number = words.size() == 1 ? parse_whole_number(words[0].text) : std::nullopt;
  const bool is_label = number && words[0].closes_bracket && words[0].text.size() < kSide - 1;  // 1) or [1]
  if (is_label) {
    tokens.add_noted({.kind = Token::kText}, {}, line);
  } else if (number && !row_like) {
    tokens.add_number(*number);
  } else if (!number && is_nearly_cells(words, Totals(words))) {
    add_damage(line, words, tokens);
  } else {
    const Token token = {
        .kind = number ? Token::kNumber : Token::kText, .row_like = row_like, .value = number.value_or(0)};
    tokens.add_noted(token, row_like ? describe_damage(words, words[0].digits) : "", line);
  }
  return {};
}

}  // namespace platemaze::internal
