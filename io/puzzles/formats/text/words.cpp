#include "io/puzzles/formats/text/words.h"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/core/puzzle.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kMostOfAPuzzle = kCubeCells - kPlateCells;

// 1A ends a file that was written under DOS.
constexpr auto kIsSeparator = [] {
  std::array<bool, 0x80> table{};
  for (const char c : std::string_view(" \t\v\f\r\n,;|\"'[](){}\x1a")) table[c] = true;
  return table;
}();

// The size of the separator that the text starts with, or 0.
std::size_t separator_size(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < kIsSeparator.size()) return kIsSeparator[text[0]] ? 1 : 0;
  const auto [c, size, is_utf8] = first_code_point(text);
  if (!is_utf8) {
    // These are the wide spaces of EUC and Shift JIS, and the no-break space and quotes of Windows-1252.
    if (text.starts_with("\xA1\xA1") || text.starts_with("\x81\x40")) return 2;
    return c == 0xA0 || (c >= 0x91 && c <= 0x94) ? 1 : 0;
  }
  const bool is_space = c == 0x85 || c == 0xA0 || c == 0x1680 || (c >= 0x2000 && c <= 0x200F) ||
                        (c >= 0x2028 && c <= 0x202F) || c == 0x205F || c == 0x2060 || c == 0x3000 ||
                        c == 0xFEFF;
  const bool is_punctuation = (c >= 0x2018 && c <= 0x201F) || c == 0x3001 || c == 0xFF0C || c == 0xFF1B;
  return is_space || is_punctuation ? size : 0;
}

std::size_t word_size(std::string_view text) {
  std::size_t size = 0;
  while (size < text.size()) {
    const auto byte = static_cast<unsigned char>(text[size]);
    if (byte < 0x80 ? kIsSeparator[byte] : separator_size(text.substr(size)) > 0) break;
    size += byte < 0x80 ? 1 : first_code_point(text.substr(size)).size;
  }
  return size;
}

bool is_cell_digit(char c) { return c == '0' || c == '1'; }

Word word_of(std::string_view text) {
  if (std::ranges::all_of(text, is_cell_digit)) return {text, text.size(), text == "1"};
  const auto cell = parse_cell(text);
  return {text, cell ? 1U : 0U, cell.value_or(false)};
}

}  // namespace

std::string_view split_words(std::string_view line, std::vector<Word>& words) {
  words.clear();
  int opens = 0;
  bool is_in_quotes = false;
  while (!line.empty() && !starts_comment(line)) {
    const std::size_t size = word_size(line);
    if (size > 0) {
      words.push_back(word_of(line.substr(0, size)));
      words.back().opens = std::exchange(opens, 0);
      line.remove_prefix(size);
      continue;
    }
    const char c = line[0];
    is_in_quotes ^= c == '"';
    if (c == '[' || c == '(' || c == '{' || (c == '"' && is_in_quotes)) {
      ++opens;
    } else if (c == ']' || c == ')' || c == '}' || c == '"') {
      if (opens == 0 && !words.empty()) ++words.back().closes;
      opens = std::max(opens - 1, 0);
    }
    line.remove_prefix(separator_size(line));
  }
  return line;
}

// A spreadsheet's #N/A or #REF! is a damaged cell, and must not hide its row.
bool starts_comment(std::string_view text) {
  if (!text.starts_with('#')) return text.starts_with("//");
  constexpr std::array kErrors = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::none_of(kErrors, [&](const char* error) { return text.starts_with(error); });
}

std::optional<bool> parse_cell(std::string_view word) {
  if (word.size() == 1 && is_cell_digit(word[0])) return word[0] == '1';
  // Several such digits are several cells, though 01 is also the number 1.
  if (std::ranges::all_of(word, is_cell_digit)) return std::nullopt;
  if (const double number = parse_number<double>(word).value_or(-1); number == 0 || number == 1)
    return number == 1;
  const std::string lower = lower_cased(std::string(word.substr(0, sizeof "false")));
  return lower == "true" || lower == "false" ? std::optional(lower == "true") : std::nullopt;
}

bool is_missing_value(std::string_view word) {
  return word.empty() ||
         (word.size() <= sizeof "null" && is_listed(lower_cased(std::string(word)), "na nan null none <na>"));
}

std::size_t cells_within(std::string_view text) {
  constexpr std::size_t kCellsForEachOtherNumber = 4;
  constexpr std::ptrdiff_t kTooManyForAName = 20;
  const auto is_in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '-'; };
  std::size_t cells = 0;
  std::size_t other_numbers = 0;
  while (!text.empty()) {
    const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_in_word));
    if (const auto digits = std::ranges::count_if(word, is_cell_digit); digits >= kTooManyForAName) {
      cells += digits;
    } else if (const std::size_t count = word_of(word).cells) {
      cells += count;
    } else if (parse_number<double>(word)) {
      ++other_numbers;
    }
    // The letter of an escape such as \n is no part of the next word.
    text.remove_prefix(word.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with('\\') ? 2 : 1, text.size()));
  }
  return cells >= kCellsForEachOtherNumber * other_numbers ? cells : 0;
}

bool could_hold_puzzle(std::string_view text) {
  return text.size() >= kMostOfAPuzzle && cells_within(text) >= kMostOfAPuzzle;
}

bool could_hold_several(std::string_view text) { return 2 * cells_within(text) > 3 * kCubeCells; }

}  // namespace platemaze::internal
