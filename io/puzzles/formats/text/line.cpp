#include "io/puzzles/formats/text/line.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/text/columns.h"

namespace platemaze::internal {
namespace {

using Words = std::span<const Word>;

bool is_cells(const Word& word) { return word.cells > 0; }

std::size_t cells_in(Words words) {
  std::size_t cells = 0;
  for (const Word& word : words) cells += word.cells;
  return cells;
}

bool is_row_plate_or_puzzles(std::size_t cells) {
  return cells == kSide || cells == kPlateCells || (cells > 0 && cells % kCubeCells == 0);
}

// A word must hold whole rows, and brackets or quotes a row, a plate or puzzles. Otherwise a cell that one
// row has lost and another gained would go unseen.
bool is_evenly_grouped(Words words) {
  std::vector<std::size_t> starts;
  std::size_t cells = 0;
  for (const Word& word : words) {
    if (word.cells > 1 && (cells % kSide != 0 || word.cells % kSide != 0)) return false;
    starts.insert(starts.end(), word.opens, cells);
    cells += word.cells;
    for (int i = 0; i < word.closes; ++i) {
      // A bracket may have opened on an earlier line.
      const std::size_t size = starts.empty() ? kSide : cells - starts.back();
      if (size != 1 && (cells % kSide != 0 || !is_row_plate_or_puzzles(size))) return false;
      if (!starts.empty()) starts.pop_back();
    }
  }
  return true;
}

std::string_view gap_before(Words words, std::size_t word) {
  return {words[word - 1].text.end(), words[word].text.begin()};
}

// With wider gaps between the fives, 25 cells may be one row of each plate. Brackets or a single comma show
// that they are a list of rows.
bool is_side_by_side(Words words) {
  for (std::size_t word = 1; word < words.size(); ++word) {
    const std::string_view gap = gap_before(words, word);
    const bool is_wide = gap != gap_before(words, 1) && is_made_of(gap, " \t|,;") &&
                         std::ranges::count(gap, ',') + std::ranges::count(gap, ';') != 1;
    if (is_wide != (word % kSide == 0)) return false;
  }
  return words.size() == kPlateCells;
}

// As in "Plate 1   Plate 2   Plate 3   Plate 4   Plate 5".
bool is_five_labels(Words words) {
  return words.size() == std::size_t{2} * kSide && !is_cells(words[0]) &&
         std::ranges::count(words, words[0].text, &Word::text) == kSide;
}

// As in 1), [1] and 1:, which number what follows them.
bool is_label(Words words) {
  const std::string_view text = words[0].text;
  if (words.size() > 1 || text.size() > kSide) return false;
  if (text.ends_with('.') || text.ends_with(':'))
    return parse_whole_number(text.substr(0, text.size() - 1)).has_value();
  return words[0].closes > 0 && text.end()[0] != '"' && parse_whole_number(text);
}

bool is_mostly_cells(Words words) {
  std::size_t single_cells = 0;
  std::size_t run = 0;
  for (const Word& word : words) {
    single_cells += word.cells == 1 ? 1 : 0;
    run = is_cells(word) ? run + 1 : 0;
    if (run == kSide || cells_within(word.text) >= 4 * kSide) return true;
  }
  if (run == words.size() || (single_cells >= 3 && 2 * single_cells > words.size())) return true;
  // What is left is a row with no spaces: behind a mark, as in `> 10110`, or mistyped, as in 1O110.
  const auto has_letter = [](const Word& word) {
    return std::ranges::any_of(word.text, [](unsigned char c) { return std::isalpha(c) != 0 || c >= 0x80; });
  };
  const std::string_view last = words.back().text;
  if (words.size() > 1) return words.back().cells == kSide && std::ranges::none_of(words, has_letter);
  const auto like_cells = std::ranges::count_if(last, [](char c) { return contains("01OolI", {&c, 1}); });
  return last.size() >= kSide && last.size() <= kSide + 1 && like_cells + 1 >= std::ssize(last) &&
         last.find_first_of("01") != std::string_view::npos;
}

// A symbol is a word, such as "wall", or a character. Two stand for open and blocked, and a third may mark a
// path.
bool is_in_other_symbols(std::vector<Word> words, std::string_view comment) {
  constexpr std::size_t kMostKinds = 3;
  // One of the symbols may be #.
  while (!(comment = trimmed(comment)).empty()) words.push_back({take_word(comment)});
  std::set<std::string_view> texts;
  std::set<std::string_view> characters;
  std::size_t length = 0;
  for (const Word& word : words) {
    if (texts.size() <= kMostKinds) texts.insert(word.text);
    for (std::string_view rest = word.text; !rest.empty() && characters.size() <= kMostKinds; ++length)
      rest.remove_prefix(characters.insert(rest.substr(0, first_code_point(rest).size)).first->size());
  }
  const auto is_rule = [](std::string_view character) { return contains("-=+*~_:/", character); };
  if (std::ranges::all_of(characters, is_rule)) return false;
  if (texts.size() <= kMostKinds && is_row_plate_or_puzzles(words.size())) return true;
  // Five letters of three kinds may be a word, such as "tests".
  return characters.size() <= (length == kSide ? 2 : kMostKinds) && is_row_plate_or_puzzles(length);
}

// As in 1.01111E+124, which is what a spreadsheet makes of 125 digits.
bool is_rounded_puzzle(const Word& word) {
  constexpr double kLeast = 1e19;
  return parse_number<double>(word.text) >= kLeast && contains_any(word.text, {"E+", "e+"});
}

// Cells that are joined on to UTF-16 text come out as characters that are each two bytes of ASCII.
bool is_misread_utf16(std::string_view text) {
  constexpr int kLongerThanAWord = 12;
  // These are the mark of the other byte order, and the first bytes of gzip and of zstd in each order.
  if (contains_any(text, {"\uFFFE", "\u8B1F", "\u1F8B", "\uB528\uFD2F", "\u28B5\u2FFD"})) return true;
  const auto is_in_a_row = [](char32_t byte) {
    return byte < 0x80 &&
           std::string_view("01 ,;|.[]\"\t\r\nTRUEFALStruefals").find(static_cast<char>(byte)) !=
               std::string_view::npos;
  };
  for (int run = 0; !text.empty();) {
    const auto [c, size, is_utf8] = first_code_point(text);
    run = is_in_a_row(c >> 8) && is_in_a_row(c & 0xFF) ? run + 1 : 0;
    if (run == kLongerThanAWord) return true;
    text.remove_prefix(size);
  }
  return false;
}

// The rows that a damaged line of about so many cells stands for, or 0 if that is in doubt.
int rows_meant_by(std::size_t cells) {
  if (cells >= kSide - 1 && cells <= kSide + 1) return 1;
  if (cells >= kPlateCells - 2 && cells <= kPlateCells + 2) return kSide;
  return cells >= kCubeCells - kPlateCells && cells <= kCubeCells + kPlateCells ? kPuzzleRows : 0;
}

std::string flaw_in(Words words) {
  const auto odd = std::ranges::find_if_not(words, is_cells);
  if (odd == words.end()) {
    if (is_row_plate_or_puzzles(cells_in(words))) return "the cells are not grouped in rows of five";
    return fmt::format("the line has {}; a row has 5, a plate 25 and a puzzle 125",
                       counted(cells_in(words), "cell"));
  }
  if (odd == words.begin() && is_row_plate_or_puzzles(cells_in(words.subspan(1))))
    return fmt::format("'{}' comes before the cells; remove it, or put # before the line if it is a remark",
                       printable(odd->text, 20));
  // In a word that is mostly cells, one character is at fault.
  const std::string_view rest = odd->text.substr(odd->text.find_first_not_of("01"));
  const bool is_long = odd->text.size() >= kSide && odd->text.find_first_of("01") < 2;
  if (!is_long && odd->text.size() > kSide)
    return fmt::format("'{}' is not a cell; if the line is a remark, put # before it",
                       printable(odd->text, 20));
  return fmt::format("'{}' is not a cell; a cell is 0 or 1",
                     printable(is_long ? rest.substr(0, first_code_point(rest).size) : odd->text, 20));
}

}  // namespace

Line::Kind Line::read(std::string_view text) {
  text_ = text;
  comment_ = split_words(text, words_);
  number.reset();
  answer = {};
  return kind = classify();
}

Line::Kind Line::classify() {
  if (const std::string_view why = encoding_damage(text_); !why.empty()) return damaged(0, std::string(why));
  if (words_.empty()) return comment_.empty() ? kBlank : kComment;
  if (could_hold_puzzle(comment_))
    return damaged(0, "a comment on this line has enough cells to be a puzzle");
  if (read_cells()) {
    if (rows.size() == kSide && is_side_by_side(words_))
      return damaged(0,
                     "the line looks like a row of five plates side by side; put the plates one below "
                     "another, or space a plate's 25 cells evenly");
    // As in 1,0;0,0, where each cell would count twice.
    if (rows.size() > kPuzzleRows && words_[0].cells == 1 && gap_before(words_, 1) == "," &&
        gap_before(words_, 2) != ",")
      return damaged(0, "the cells seem to have decimal commas; save them as whole numbers");
    return kCells;
  }
  if (is_label(words_)) return kText;
  if (words_.size() == 1 && (number = parse_whole_number(words_[0].text))) return kNumber;

  if (contains(text_, "{\"") && could_hold_puzzle(text_))
    return damaged(0,
                   "this JSON is out of place. JSON cannot be mixed with other text, and an item must have "
                   "its cells directly under a key");
  if (std::ranges::any_of(words_, is_rounded_puzzle))
    return damaged(kPuzzleRows,
                   "a spreadsheet seems to have rounded the cells off as one number; keep them as text");
  if (is_mostly_cells(words_) || is_in_other_symbols(words_, comment_)) return damaged_cells();
  if (words_[0].text.starts_with("...") || words_[0].text.starts_with("\u2026"))
    return damaged(0, "this line seems to mark puzzles that were left out");
  if (is_five_labels(words_))
    return damaged(0, "these labels show five plates side by side; put them one below another");
  return kText;
}

bool Line::read_cells() {
  // Among single cells, one more is an extra cell and not an answer.
  if (const Words before = Words(words_).first(words_.size() - 1);
      cells_in(before) == kCubeCells && (words_.back().cells != 1 || before.back().cells != 1)) {
    number = parse_whole_number(words_.back().text);
    if (number || is_missing_value(words_.back().text)) {
      answer = words_.back().text;
      words_.pop_back();
    }
  }
  const std::size_t cells = cells_in(words_);
  if (!is_row_plate_or_puzzles(cells) || !std::ranges::all_of(words_, is_cells) || !is_evenly_grouped(words_))
    return false;
  rows.assign(cells / kSide, 0);
  for (std::size_t cell = 0; const Word& word : words_) {
    for (std::size_t i = 0; i < word.cells; ++i, ++cell) {
      const bool is_open = word.cells == 1 ? word.is_open : word.text[i] == '1';
      rows[cell / kSide] |= Row{is_open} << cell % kSide;
    }
  }
  layout = {.rows_per_line = static_cast<std::uint8_t>(std::min<std::size_t>(rows.size(), kPuzzleRows)),
            .is_bare_row = cells == kSide && words_.size() == 1};
  return true;
}

Line::Kind Line::damaged(int row_count, std::string why) {
  damaged_rows = row_count;
  cause = std::move(why);
  return kDamaged;
}

Line::Kind Line::damaged_cells() {
  Words words = words_;
  const bool ends_in_answer = cells_within(text_) > 2 * kPlateCells && words.size() > 1 &&
                              words.back().cells != 1 && words.back().text.size() < kSide &&
                              parse_whole_number(words.back().text);
  if (ends_in_answer) words = words.first(words.size() - 1);
  const bool is_spaced = words.size() > 2 && words.size() > cells_in(words) / 2;
  std::size_t size = 0;
  for (const Word& word : words) size += is_cells(word) ? word.cells : is_spaced ? 1 : word.text.size();
  return damaged(rows_meant_by(size), flaw_in(words));
}

void Line::add_to(Tokens& tokens) const {
  if (!comment_.empty() && kind != kComment) tokens.unread = "a comment";
  switch (kind) {
    case kBlank:
      return;
    case kComment:
      return tokens.add_line(Token::kComment, text_);
    case kText:
      return tokens.add_line(Token::kText, text_);
    case kNumber:
      return tokens.add(Token::kNumber, *number);
    case kDamaged:
      return tokens.add_damaged(damaged_rows, cause, text_);
    case kCells:
      for (std::size_t first = 0; first < rows.size(); first += layout.rows_per_line)
        tokens.add_rows(std::span(rows).subspan(first, layout.rows_per_line), layout);
      if (number) tokens.add(Token::kClaim, *number);
  }
}

bool Line::is_header_out_of_order() const {
  const std::size_t count = words_.size() == kCubeCells + 1 ? kCubeCells : words_.size();
  if (kind != kText || (count != kSide && count != kPlateCells && count != kCubeCells)) return false;
  std::vector<std::string> names;
  for (const Word& word : words_) names.emplace_back(word.text);
  const std::vector<std::size_t> columns = numbered_columns(names, count);
  // No prose has 125 words that all differ.
  if (columns.empty())
    return count == kCubeCells && std::set(names.begin(), names.end()).size() == names.size();
  return !std::ranges::is_sorted(columns);
}

bool Line::could_start_row() const {
  if (kind == kNumber) return is_like_cells(*number);
  const std::string first = kind == kText ? lower_cased(std::string(words_[0].text)) : "none";
  return std::string_view("true").starts_with(first) || std::string_view("false").starts_with(first);
}

std::vector<std::size_t> Line::cell_offsets() const {
  std::vector<std::size_t> offsets;
  if (kind != kCells || rows.size() > kPuzzleRows) return offsets;
  offsets.reserve(rows.size() * kSide);
  for (const Word& word : words_) {
    // In 1.000e+00 the first digit is the cell, but in TRUE or 10e-1 it is not.
    if (word.cells < word.text.size() && !(is_made_of(word.text.substr(0, 1), "01") &&
                                           is_made_of(word.text.substr(1), ".0eE+") && word.text[1] != '0'))
      return {};
    for (std::size_t i = 0; i < word.cells; ++i) offsets.push_back(&word.text[i] - text_.data());
  }
  return offsets;
}

std::string_view encoding_damage(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c >= ' ' && c < 0x80; })) return "";
  // Terminal logs have bells, backspaces and escapes, and DOS ends a file with 1A.
  const auto is_control = [](unsigned char c) {
    return c < ' ' && (c < '\a' || c > '\r') && c != '\x1b' && c != '\x1a';
  };
  if (std::ranges::any_of(text, is_control))
    return "the line has NUL bytes or other control codes; if the file is text, save it as UTF-8";
  return is_misread_utf16(text)
             ? "the text changes its encoding here, as if two files were joined; give them separately"
             : "";
}

}  // namespace platemaze::internal
