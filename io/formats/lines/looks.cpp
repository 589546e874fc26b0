#include "io/formats/lines/looks.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

#include "io/formats/table/columns.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kRuleCharacters = "-=+*~/|:";

bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0 || c == '_'; }
bool is_made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == kNowhere;
}

// Counts the symbols of a line, for as long as they are few enough kinds to be cells.
class Alphabet {
 public:
  // Two for open and blocked, and one to mark a path or a corner.
  static constexpr std::size_t kMostKinds = 3;

  void add(std::string_view symbol) {
    ++count_;
    if (is_too_varied() ||
        std::find(kinds_.begin(), kinds_.begin() + size_, symbol) != kinds_.begin() + size_)
      return;
    kinds_[size_++] = symbol;
  }
  [[nodiscard]] bool is_too_varied() const { return size_ > kMostKinds; }

  [[nodiscard]] int cells() const {
    const bool is_rule = std::all_of(kinds_.begin(), kinds_.begin() + size_, [](std::string_view symbol) {
      return is_made_of(symbol, kRuleCharacters);
    });
    if (is_too_varied() || (is_rule && (size_ == 1 || count_ > kSide))) return 0;
    if (count_ >= kCubeCells) return size_ > 1 && (count_ % kCubeCells == 0 || size_ == 2) ? kCubeCells : 0;
    return count_ == 1 || (count_ == kSide && size_ <= 2) || (count_ == kPlateCells && size_ > 1)
               ? static_cast<int>(count_)
               : 0;
  }

 private:
  std::array<std::string_view, kMostKinds + 1> kinds_{};
  std::size_t size_ = 0;
  std::size_t count_ = 0;
};

}  // namespace

Unprefixed without_prefix(std::string_view line) {
  constexpr std::array<std::string_view, 6> kMarks = {"<!--", "/*", "--", "*", ">", "%"};
  Unprefixed result = {Prefix::kNone, line};
  for (;;) {
    std::string_view rest = trimmed(result.content);
    const auto* const mark =
        std::ranges::find_if(kMarks, [&](std::string_view each) { return rest.starts_with(each); });
    if (!rest.empty() && starts_comment(rest)) {
      result.prefix = Prefix::kComment;
      rest.remove_prefix(std::min(rest.find_first_not_of(rest[0]), rest.size()));
    } else if (mark != kMarks.end() && !rest.starts_with("*/") && !rest.starts_with("---") &&
               !rest.starts_with("-->")) {
      result.prefix = std::max(result.prefix, Prefix::kQuote);
      rest.remove_prefix(mark->size());
    } else {
      break;
    }
    result.content = rest;
  }
  for (const std::string_view end : {"*/", "-->"}) {
    const std::string_view content = trimmed(result.content);
    if (content.size() > end.size() && content.ends_with(end))
      result.content = content.substr(0, content.size() - end.size());
  }
  return result;
}

bool is_code(std::string_view content) {
  content = trimmed(content);
  const std::size_t start = content.find_first_not_of(" \t{}().&|!+-<");
  if (start == kNowhere || !is_letter(content[start])) return false;
  if (content.find('=') != kNowhere || content.ends_with('{')) return true;
  const auto calls = [](char a, char b) {
    return (is_letter(a) || (a >= '2' && a <= '9')) && (b == '(' || b == '[');
  };
  if (std::ranges::adjacent_find(content, calls) != content.end()) return true;
  // But not a row of a table with semicolons, whose first cell is spoilt.
  const bool ends_statement = content.ends_with(';') && std::ranges::count(content, ';') < kSide - 1;
  return ends_statement ||
         (content.ends_with(':') &&
          (content.starts_with("if ") || content.starts_with("for ") || content.starts_with("while ")));
}

bool is_markup(std::string_view content) {
  content = trimmed(content);
  return content.starts_with("```") || content.starts_with("~~~") ||
         (content.starts_with("</") && content.ends_with('>')) || is_made_of(content, "-=+*~/|:_`'\"> ");
}

bool is_elision(std::string_view content) {
  content = trimmed(content);
  const std::size_t start = content.find_first_not_of(" [(<,");
  if (start == kNowhere) return false;
  const std::string_view text = content.substr(start);
  if (text.starts_with("\u2026") || text.starts_with("\u22ee") || text.starts_with("\u22ef")) return true;
  // Five dots or more are a rule, or a row of a grid.
  if (text.starts_with("..") || text.starts_with(". . ."))
    return !text.starts_with(".....") && !text.starts_with("../") && cells_in_other_symbols(text) < kSide;
  const std::string lower = start > 0 ? lower_cased(std::string(text)) : "";
  return lower.find("truncated") != kNowhere || lower.find("omitted") != kNowhere ||
         lower.starts_with("snip");
}

bool is_start_of_spelt_row(std::string_view content) {
  std::vector<Word> words;
  split_words(content, words);
  return !words.empty() && std::ranges::all_of(words, [](const Word& word) {
    const std::string lower = lower_cased(std::string(word.text));
    return std::string_view("true").starts_with(lower) || std::string_view("false").starts_with(lower);
  });
}

bool is_plate_labels(std::span<const Word> words) {
  std::string_view first;
  int labels = 0;
  for (const Word& word : words) {
    const std::string_view stem = word.text.substr(0, word.text.find_first_of("0123456789#:"));
    if (stem.size() <= (word.text.size() == 1 ? 1U : 0U)) continue;
    if (labels++ == 0) first = stem;
    if (stem != first) return false;
  }
  // Rows and columns have labels too.
  return labels == kSide && std::string_view("rRcC").find(first[0]) == kNowhere;
}

bool is_plain_header(std::span<const Word> words) {
  if (words.size() == kCubeCells || words.size() == kCubeCells + 1) {
    std::set<std::string_view> names;
    for (const Word& word : words) names.insert(word.text);
    return names.size() == words.size() &&
           std::ranges::all_of(names, [](std::string_view name) { return name.size() < kPlateCells; });
  }
  if (words.size() == 1) return column_name(words[0].text) == "cells";
  if (words.size() != 2) return false;
  const std::string first = column_name(words[0].text);
  const std::string second = column_name(words[1].text);
  return names_the_cells(first) && names_answers(second);
}

// A symbol may be a word, such as "wall", or a single character. Whichever makes a grid counts.
int cells_in_other_symbols(std::string_view content) {
  constexpr std::string_view kSeparators = " \t,;|\"'[](){}";
  Alphabet words;
  Alphabet characters;
  for (;;) {
    content.remove_prefix(std::min(content.find_first_not_of(kSeparators), content.size()));
    std::string_view word = content.substr(0, content.find_first_of(kSeparators));
    content.remove_prefix(word.size());
    if (word.empty() || (words.is_too_varied() && characters.is_too_varied())) break;
    words.add(word);
    for (std::size_t size = 0; !word.empty() && !characters.is_too_varied(); word.remove_prefix(size))
      characters.add(word.substr(0, size = first_code_point(word).size));
  }
  return std::max(words.cells() > 1 ? words.cells() : 0, characters.cells());
}

bool has_cells_for_a_puzzle(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return c == '0' || c == '1'; }) >= kCubeCells - kPlateCells;
}

bool is_rounded_number(std::string_view word) {
  constexpr int kLeastExponent = 19;
  const std::size_t mark = word.find_first_of("eE");
  if (mark == kNowhere || mark == 0 || !is_made_of(word.substr(0, mark), "01.")) return false;
  return parse_whole_number(word.substr(mark + 1)).value_or(0) >= kLeastExponent;
}

bool has_control_codes(std::string_view line) {
  constexpr std::ptrdiff_t kMostControls = 2;
  // Terminal logs have escapes, bells and backspaces.
  const auto is_control = [](unsigned char c) {
    return c < ' ' && (c < '\a' || c > '\r') && c != '\x1b' && c != '\x1a';
  };
  return line.find('\0') != kNowhere || line.find("\x28\xB5\x2F\xFD") != kNowhere ||
         std::ranges::count_if(line, is_control) > kMostControls;
}

}  // namespace platemaze::internal
