#include "io/formats/lines/words.h"

#include <algorithm>
#include <array>

#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

bool is_ascii_separator(char c) {
  switch (c) {
    case ' ':
    case '\t':
    case ',':
    case ';':
    case '|':
    case '"':
    case '\'':
    case '\x1a':  // ends a file written under DOS
      return true;
    default:
      return false;
  }
}

bool is_opening(char c) { return c == '[' || c == '(' || c == '{'; }
bool is_closing(char c) { return c == ']' || c == ')' || c == '}'; }

// The size of the separator that a text starting with a non-ASCII byte starts with, or 0.
std::size_t wide_separator_size(std::string_view text) {
  const CodePoint c = first_code_point(text);
  if (!c.valid) {
    // The wide spaces of EUC and Shift JIS, and the no-break space and curly quotes of Windows-1252.
    if (text.starts_with("\xA1\xA1") || text.starts_with("\x81\x40")) return 2;
    return c.value == 0xA0 || (c.value >= 0x91 && c.value <= 0x94) ? 1 : 0;
  }
  const char32_t v = c.value;
  const bool space = v == 0xA0 || v == 0x1680 || (v >= 0x2000 && v <= 0x200F) ||
                     (v >= 0x202A && v <= 0x202F) || v == 0x205F || v == 0x2060 || v == 0x3000 || v == 0xFEFF;
  const bool punctuation = (v >= 0x2018 && v <= 0x201F) || v == 0x3001 || v == 0xFF0C || v == 0xFF1B;
  return space || punctuation ? c.size : 0;
}

}  // namespace

bool is_decimal_cell(std::string_view word) {
  if (word.ends_with("e+00") || word.ends_with("E+00")) word.remove_suffix(4);
  if (word == "0" || word == "1") return true;
  return (word.starts_with("0.") || word.starts_with("1.")) &&
         word.find_first_not_of('0', 2) == std::string_view::npos;
}

// A spreadsheet's #N/A or #REF! is a spoilt cell, and must not hide its row.
bool starts_comment(std::string_view text) {
  if (!text.starts_with('#')) return text.starts_with("//");
  constexpr std::array kErrors = {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"};
  return std::ranges::none_of(kErrors, [&](const char* error) { return text.starts_with(error); });
}

std::string with_plain_cells(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, char>, 4> kSpellings = {
      {{"false", '0'}, {"true", '1'}, {"\uff10", '0'}, {"\uff11", '1'}}};
  const std::string lower = lower_cased(std::string(line));
  std::string plain;
  for (std::size_t at = 0; at < line.size();) {
    const auto* const found = std::ranges::find_if(kSpellings, [&](const auto& spelling) {
      return lower[at] == spelling.first[0] && lower.compare(at, spelling.first.size(), spelling.first) == 0;
    });
    plain += found != kSpellings.end() ? found->second : line[at];
    at += found != kSpellings.end() ? found->first.size() : 1;
  }
  return plain;
}

void split_words(std::string_view line, std::vector<Word>& words) {
  words.clear();
  bool in_word = false;
  bool opened = false;
  bool comment = false;
  for (std::size_t at = 0, size = 0; at < line.size() && !comment; at += size) {
    const char c = line[at];
    const std::string_view rest = line.substr(at);
    const bool ascii = static_cast<unsigned char>(c) < 0x80;
    comment = !in_word && starts_comment(rest);
    if (ascii) {
      size = comment || is_ascii_separator(c) || is_opening(c) || is_closing(c) ? 1 : 0;
    } else {
      size = wide_separator_size(rest);
    }
    if (size > 0) {
      in_word = false;
      opened = opened || is_opening(c);
      if (is_closing(c) && !words.empty()) words.back().closes_bracket = true;
      continue;
    }
    size = ascii ? 1 : first_code_point(rest).size;
    if (!in_word) words.push_back({.text = rest.substr(0, 0), .opens_bracket = opened});
    in_word = true;
    opened = false;
    Word& word = words.back();
    word.text = {word.text.data(), word.text.size() + size};
    ++(c == '0' || c == '1' ? word.digits : word.others);
  }
  for (Word& word : words) {
    if (word.others > 0 && is_decimal_cell(word.text)) word.digits = 1, word.others = 0;
  }
}

}  // namespace platemaze::internal
