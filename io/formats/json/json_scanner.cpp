#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/formats/json/json.h"
#include "io/formats/json/json_puzzle.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

// This bounds the time that one value can take.
constexpr std::size_t kMostSpoiltInAValue = 10'000;

constexpr const char* kSeveral = "several members of the object hold puzzles; give each on its own";

std::uint32_t count_newlines(std::string_view text) { return std::ranges::count(text, '\n'); }

void throw_if_malformed(const JsonChildren& children) {
  if (const auto rest = children.malformed())
    throw NotJson{rest->data(), "not valid JSON: a comma, a colon, a value or a closing bracket is missing"};
}

bool is_list_with_puzzles(std::string_view value) {
  if (!value.starts_with('[')) return false;
  const auto first = JsonChildren(value).next();
  return first && is_about_a_puzzle(first->value);
}

// Reads one value: a puzzle, some rows, a number, or a list of puzzles that may be inside an object.
class ValueScanner {
 public:
  ValueScanner(std::string_view text, Tokens& tokens, const ScanOptions& options)
      : text_(text), counted_to_(text.data()), tokens_(tokens), options_(options) {}

  // Throws NotJson.
  void scan() {
    if (const auto list = find_list()) {
      add_list(*list);
    } else if (is_about_a_puzzle(text_)) {
      add_puzzle_or_damage(text_, text_.find('\n') == std::string_view::npos ? text_ : "");
    } else if (const auto number = parse_number<std::int64_t>(text_)) {
      tokens_.add_number(*number);
    } else {
      add_rows();
    }
  }

  // Brings the tokens' line up to that place in the text.
  void move_to(const char* place) {
    if (place > counted_to_) tokens_.line += count_newlines({std::exchange(counted_to_, place), place});
  }

 private:
  // An object must have just one member that holds puzzles, or the others would be lost.
  std::optional<std::string_view> find_list() {
    if (text_.starts_with('['))
      return is_list_with_puzzles(text_) || trimmed(text_.substr(1)) == "]" ? std::optional(text_)
                                                                            : std::nullopt;
    if (!text_.starts_with('{')) return std::nullopt;
    std::optional<std::string_view> list;
    int plates = 0;
    int lists = 0;
    JsonChildren members(text_);
    while (const auto member = members.next()) {
      const auto [key, value] = *member;
      const bool is_named = (key == R"("tests")" || key == R"("puzzles")") && value.starts_with('[');
      const bool has_puzzles = is_list_with_puzzles(value) && (is_named || has_cells_for_a_puzzle(value));
      if (is_named && (!list || has_puzzles)) list = value;
      if (key == R"("plates")") {
        ++plates;
      } else if (has_puzzles) {
        ++lists;
      }
    }
    if (plates > 1 || (list && plates + lists > (is_list_with_puzzles(*list) ? 1 : 0))) {
      throw NotJson{text_.data(), kSeveral};
    }
    if (!list) return list;
    throw_if_malformed(members);
    for (JsonChildren again(text_); const auto member = again.next();) {
      if (member->value.data() == list->data()) continue;
      tokens_.unread = "what its JSON has beside the puzzles";
      if (!json::accept(member->value)) throw NotJson{member->value.data(), "not valid JSON"};
      if (!cells_within(member->value).empty()) throw NotJson{member->value.data(), kSeveral};
    }
    return list;
  }

  void add_list(std::string_view list) {
    JsonChildren elements(list);
    for (std::size_t spoilt = 0; const auto element = elements.next();) {
      move_to(element->value.data());
      if (!add_puzzle_or_damage(element->value, {}) && ++spoilt == kMostSpoiltInAValue) {
        return tokens_.add_broken(
            fmt::format("one JSON value has {} spoilt puzzles, which is the limit", spoilt));
      }
    }
    throw_if_malformed(elements);
  }

  // However the puzzle is spoilt, the brackets show where the next one starts.
  bool add_puzzle_or_damage(std::string_view value, std::string_view shown_line) {
    try {
      add_json_puzzle(value, tokens_, options_);
      return true;
    } catch (const BadInput& error) {
      tokens_.add_spoilt_puzzle(error.what(), shown_line);
      return false;
    }
  }

  void add_rows() {
    try {
      add_json_rows(text_, tokens_);
    } catch (const BadInput& error) {
      tokens_.add_broken(error.what(), text_.substr(0, find_line_end(text_)));
    }
  }

  std::string_view text_;
  const char* counted_to_;
  Tokens& tokens_;
  const ScanOptions& options_;
};

}  // namespace

void scan_json_value(std::string_view text, Tokens& tokens, const ScanOptions& options) {
  ValueScanner scanner(trimmed(text), tokens, options);
  tokens.line += count_newlines(text.substr(0, text.find_first_not_of(" \t\r\n")));
  try {
    scanner.scan();
    scanner.move_to(text.data() + text.size());
  } catch (const NotJson& error) {
    scanner.move_to(error.at);
    const std::size_t at = error.at - text.data();
    text.remove_prefix(at == 0 ? 0 : text.rfind('\n', at - 1) + 1);
    tokens.add_broken(
        error.cause +
            (error.cause.starts_with("not valid") ? " (if it is not meant as JSON, use --from judge)" : ""),
        take_line(text));
  }
}

// Text may hold JSON that is no set of puzzles, such as settings, or rows with brackets that are not JSON.
// So the JSON reading is taken if it is clean, or if reading it as lines would find cells but no rows.
void scan_json_in_text(std::string_view lines, Tokens& tokens, const ScanOptions& options) {
  std::string_view value = trimmed(lines);
  value = value.substr(0, value.find_last_of("]}") + 1);
  Tokens trial;
  scan_json_value(value, trial);
  const bool is_clean = trial.has(Token::kRows) && !trial.has(Token::kDamaged) && !trial.is_broken();
  ScanOptions as_lines = options;
  as_lines.takes_json = options.takes_json && find_line_end(value) < value.size();
  if (!is_clean) {
    trial.clear();
    scan_lines(lines, trial, as_lines);
    if (trial.has(Token::kRows) || !has_cells_for_a_puzzle(value)) return scan_lines(lines, tokens, as_lines);
  }
  std::uint32_t line_after = tokens.line;
  for (std::string_view rest = lines; find_line_end(rest) < rest.size(); take_line(rest)) ++line_after;
  scan_json_value(value, tokens, options);
  tokens.line = line_after;
}

bool is_list_of_puzzles(std::string_view line) {
  line = trimmed(line);
  return line.size() > kCubeCells && is_list_with_puzzles(line) &&
         JsonFollower().follow(line) == JsonFollower::kClosed;
}

bool is_json_line(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('{')) return false;
  line = trimmed(line.substr(1));
  return line.starts_with('"') && !line.starts_with("\"0") && !line.starts_with("\"1");
}

bool runs_on_in_json(std::string_view text, std::string_view rest) {
  if (line_end_size(rest) == 0 || static_cast<unsigned char>(rest[0]) <= '\r') return false;
  text = trimmed(text.substr(text.find_last_of("\r\n") + 1));
  return is_json_line(text) && !text.ends_with('}') && !text.ends_with("},");
}

void scan_json_line(std::string_view line, Tokens& tokens, const ScanOptions& options) {
  line = trimmed(line);
  if (line.ends_with(',')) line.remove_suffix(1);
  if (nests_too_deeply(line)) {
    return tokens.add_broken(fmt::format("JSON is nested deeper than the limit of {}", kDeepestJson), line);
  }
  try {
    ValueScanner(line, tokens, options).scan();
  } catch (const NotJson& error) {
    // With a second object or a list of puzzles on the line, the next puzzle's number is in doubt.
    const bool is_one_puzzle = error.cause.starts_with("not valid") && std::ranges::count(line, '{') == 1 &&
                               line.find(R"("puzzles")") == std::string_view::npos &&
                               line.find(R"("tests")") == std::string_view::npos &&
                               line.find(R"("plates")") == line.rfind(R"("plates")");
    if (is_one_puzzle) {
      tokens.add_spoilt_puzzle(error.cause, line);
    } else {
      tokens.add_broken(error.cause, line);
    }
  }
}

}  // namespace platemaze::internal
