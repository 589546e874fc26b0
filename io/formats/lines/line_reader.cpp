#include "io/formats/lines/line_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/formats/lines/looks.h"
#include "io/formats/table/cell_order.h"
#include "io/formats/table/columns.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"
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

std::vector<std::string> names_in(Words words) {
  std::vector<std::string> names(words.size());
  std::ranges::transform(words, names.begin(), [](const Word& word) { return column_name(word.text); });
  return names;
}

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

// A spoilt line of cells, with the rows that it stands for.
std::pair<Token, std::string> damage_in(Words words) {
  const Totals totals(words);
  const bool spaced = totals.single_cells * 2 >= words.size() && words.size() > 2;
  const bool ends_in_claim = totals.digits > 2 * kPlateCells && words.size() > 1 &&
                             !words.back().is_one_cell() && words.back().text.size() < kSide &&
                             parse_whole_number(words.back().text);
  if (ends_in_claim) words = words.first(words.size() - 1);
  std::size_t cells = 0;
  for (const Word& word : words) cells += spaced && !word.is_cells() ? 1 : word.digits + word.others;
  const int rows = rows_meant_by(cells);
  const Token token = {.kind = Token::kDamaged,
                       .layout = {.rows_per_line = static_cast<std::uint8_t>(std::max(rows, 1))},
                       .looks = {.cells = static_cast<std::uint8_t>(rows == 1 ? kSide : 0),
                                 .scrap = totals.digits <= 2 * kPlateCells},
                       .value = rows};
  return {token, describe_damage(words, cells)};
}

// Whether exactly a row's worth of cells come together, as in `Row 2: 1 0 1 1 0` or `a[2] = "10110"`.
bool holds_a_row(Words words) {
  std::size_t run = 0;
  for (const Word& word : words) {
    // In a string, the last cell runs into the escape for the line end.
    const std::string_view text = word.text.substr(0, word.text.find('\\'));
    const bool is_one_cell = word.is_one_cell() || text == "0" || text == "1";
    if (text.size() == kSide && text.find_first_not_of("01") == std::string_view::npos) return true;
    if (run == kSide && (!is_one_cell || word.opens_bracket)) return true;
    run = !is_one_cell ? 0 : word.opens_bracket ? 1 : run + 1;
  }
  return run == kSide || run == kSide + 1;
}

// Five groups of spaced cells, set further apart than the cells within them. They could be the five rows of
// a plate, but look like one row of each plate. Brackets, or one comma, show that they are a list.
bool is_side_by_side(std::string_view line, std::span<const std::size_t> offsets) {
  const auto gap_before = [&](std::size_t cell) {
    return line.substr(offsets[cell - 1] + 1, offsets[cell] - offsets[cell - 1] - 1);
  };
  for (std::size_t cell = 1; cell < kPlateCells; ++cell) {
    const std::string_view gap = gap_before(cell);
    const bool is_wide = gap != gap_before(1) && gap.find_first_not_of(" \t|,;") == std::string_view::npos &&
                         std::ranges::count(gap, ',') + std::ranges::count(gap, ';') != 1;
    if (gap.empty() || is_wide != (cell % kSide == 0)) return false;
  }
  return true;
}

// The end of a JSON line that was wrapped. It is not a puzzle of its own, spoilt or not.
bool ends_a_json_object(std::string_view line, const Totals& totals) {
  line = trimmed(line);
  if (!line.ends_with('}') || line.find('{') != std::string_view::npos) return false;
  return line.find("]]]") != std::string_view::npos
             ? totals.digits >= kSide
             : totals.digits > 2 * kPlateCells && totals.digits != kCubeCells;
}

}  // namespace

std::optional<LineShape> LineReader::read_rows(std::string_view line, Prefix prefix, Tokens& tokens) {
  Words words = words_;
  if (words.empty()) return {};
  std::optional<std::int64_t> claim;
  if (const Words before = words.first(words.size() - 1); Totals(before).digits == kCubeCells) {
    // Among single cells, one more is an extra cell and not an answer.
    if (!words.back().is_one_cell() || !before.back().is_one_cell())
      claim = parse_whole_number(words.back().text);
    if (claim || is_missing_value(words.back().text)) words = before;
  }
  const Totals totals(words);
  const std::size_t cells = totals.digits;
  if (totals.others > 0 || (cells != kSide && cells != kPlateCells && cells != kCubeCells)) return {};
  if (!is_evenly_grouped(words)) return {};

  cell_offsets_.clear();
  for (const Word& word : words) {
    for (std::size_t i = 0; i < word.digits; ++i) cell_offsets_.push_back(&word.text[i] - line.data());
  }
  if (cells == kPlateCells && is_side_by_side(line, cell_offsets_)) {
    tokens.add_broken(
        "the line looks like a row of five plates side by side; put the plates one below another, or space a "
        "plate's 25 cells evenly",
        line);
    return {};
  }
  const Layout layout = {static_cast<std::uint8_t>(cells / kSide), words[0].digits > 1, prefix};
  std::array<Row, kPuzzleRows> rows{};
  for (std::size_t i = 0; i < cells; ++i) rows[i / kSide] |= (line[cell_offsets_[i]] - '0') << i % kSide;
  tokens.add_rows(std::span(rows).first(layout.rows_per_line), layout);
  if (claim) tokens.add_claim(*claim);
  return LineShape{layout, cell_offsets_, claim.has_value()};
}

// Its records are read left to right, so its names must allow that.
void LineReader::read_header(std::string_view line, Tokens& tokens) const {
  const std::vector<std::string> names = names_in(words_);
  if (names.size() >= kCubeCells) {
    const auto order = order_of_cells(std::span(names).first(kCubeCells));
    if (!order || !std::ranges::is_sorted(*order)) return tokens.add_broken(kUnknownOrder, line);
  }
  if (!column_.empty() && column_name(column_) != names.back())
    return tokens.add_broken(fmt::format("the answers cannot be in a column {}", quoted_excerpt(column_)),
                             line);
  tokens.add_noted({.kind = Token::kText, .looks = {.header = true}}, {}, line);
}

// As Python prints several puzzles: ['0110...', '1011...'].
bool LineReader::read_list_of_strings(Tokens& tokens) const {
  const auto is_puzzle = [](const Word& word) { return word.is_cells() && word.digits == kCubeCells; };
  if (words_.empty() || !words_[0].opens_bracket || !words_.back().closes_bracket ||
      !std::ranges::all_of(words_, is_puzzle))
    return false;
  for (const Word& word : words_) tokens.add_puzzle(Puzzle::from_digits(word.text));
  return true;
}

std::optional<LineShape> LineReader::read(std::string_view line, bool is_ended, Tokens& tokens) {
  if (has_control_codes(line)) {
    tokens.add_broken(
        "the line has NUL bytes or other control codes, so this is a binary file, a damaged one, or two "
        "encodings joined",
        line);
    return {};
  }
  const auto [prefix, content] = without_prefix(line);
  split_words(content, words_);
  if (ends_a_json_object(content, Totals(words_)) && prefix == Prefix::kNone) {
    tokens.add_broken("this is the end of a JSON object whose start could not be read", line);
    return {};
  }
  const std::string_view after_words(words_.empty() ? content.end() : words_.back().text.end(),
                                     content.end());
  if (contains_any(after_words, {"#", "//"})) tokens.unread = "a comment";
  if (!words_.empty() && has_cells_for_a_puzzle(after_words)) {
    tokens.add_broken("a comment on this line has enough cells to be a puzzle", line);
    return {};
  }
  if (const auto shape = read_rows(line, prefix, tokens); shape || tokens.is_broken()) return shape;

  if (prefix == Prefix::kNone && is_plain_header(words_)) {
    read_header(line, tokens);
    return {};
  }
  if (read_list_of_strings(tokens)) return {};
  if (prefix == Prefix::kNone && !is_code(line) && are_shuffled_part_names(names_in(words_))) {
    tokens.add_broken(kUnknownPartOrder, line);
    return {};
  }

  // Other spellings of cells count only if the line is mostly made of them. No pattern can match those.
  const std::string plain = with_plain_cells(content);
  std::size_t spelt_out = 0;
  if (plain.size() != content.size()) {
    const std::size_t digits = Totals(words_).digits;
    split_words(plain, words_);
    if (read_rows(plain, prefix, tokens) || tokens.is_broken()) return {};
    spelt_out = Totals(words_).digits - std::min(digits, Totals(words_).digits);
    if (spelt_out < 3) split_words(content, words_);
  }
  if (!is_ended && is_start_of_spelt_row(content)) {
    tokens.add_broken("the input seems to end within a row", line);
    return {};
  }
  const bool is_blank =
      words_.empty() && prefix == Prefix::kNone && content.find_first_of("#/") == std::string_view::npos;
  if (is_blank && (is_ended || content.find_first_of("[{") == std::string_view::npos)) return {};
  if (is_blank) {
    tokens.add_broken("the input ends just after an opening bracket, so it may be cut short", line);
    return {};
  }
  auto [token, cause] = classify(line, content);
  if (spelt_out == 1 && words_.size() == 1) token.looks.cells = 1;
  token.layout.prefix = prefix;
  token.looks.unended = !is_ended;
  tokens.add_noted(token, std::move(cause), line);
  return {};
}

// Tries, in turn: what could be a whole puzzle, which is never let pass; a number; a spoilt line of cells,
// unless it is code; and last of all text, noting whatever it resembles.
std::pair<Token, std::string> LineReader::classify(std::string_view line, std::string_view content) const {
  const Words words = words_;
  const Totals totals(words);
  const Token spoilt_puzzle = {.kind = Token::kDamaged, .layout = kWholePuzzle, .value = kPuzzleRows};
  const bool code = is_code(line);
  // A grid's own # or * can be taken for more of the prefix, so try without just the first word too.
  const std::string_view text = trimmed(line);
  const std::string_view after_mark =
      content.size() < line.size() ? text.substr(std::min(text.find(' '), text.size())) : "";
  const int symbols = std::max(
      {cells_in_other_symbols(line), cells_in_other_symbols(content), cells_in_other_symbols(after_mark)});
  if (totals.digits >= 4 * kPlateCells) return damage_in(words);
  if (has_cells_for_a_puzzle(line)) {
    return {{.kind = Token::kDamaged}, "a comment on this line has enough cells to be a puzzle"};
  }
  if (symbols == kCubeCells)
    return {spoilt_puzzle, "the line looks like a puzzle in other symbols; a cell is 0 or 1"};
  if (!code && words.size() <= 4 && std::ranges::any_of(words, is_rounded_number, &Word::text)) {
    return {spoilt_puzzle,
            "a spreadsheet seems to have rounded the cells off as one number; keep them as text"};
  }

  Looks looks = {.bare_row = words.size() == 1 && is_like_bare_row(words[0])};
  std::string cause = looks.bare_row ? describe_damage(words, words[0].digits) : "";
  const auto number = words.size() == 1 ? parse_whole_number(words[0].text) : std::nullopt;
  // As in 1), [1] or #1.
  const bool is_label =
      number && words[0].text.size() < kSide - 1 &&
      (words[0].closes_bracket || (text.starts_with('#') && text.substr(1) == words[0].text));
  if (number && !is_label) return {{.kind = Token::kNumber, .looks = looks, .value = *number}, cause};
  if (!number && !words.empty() && is_nearly_cells(words, totals) &&
      (!code || totals.digits > 2 * kPlateCells))
    return damage_in(words);

  const int cells = holds_a_row(words) ? kSide : symbols;
  // It takes several lines to make a grid, even of plates.
  looks.cells = static_cast<std::uint8_t>(std::min(cells, 2 * kSide));
  looks.code = code;
  looks.markup = is_markup(content);
  looks.only_prefix = trimmed(content).empty() && symbols < kSide;
  if (looks.only_prefix) looks.cells = 0;
  looks.elision = is_elision(line);
  looks.plate_labels = is_plate_labels(words);
  return {{.kind = Token::kText, .looks = looks}, cause};
}

}  // namespace platemaze::internal
