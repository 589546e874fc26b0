#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "io/formats/assembler/assembler.h"
#include "io/formats/json/json.h"
#include "io/formats/lines/lines.h"
#include "io/formats/lines/looks.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

// These bound the memory and the time that one value can take.
constexpr std::size_t kMostValuesInAPuzzle = 100'000;
constexpr std::size_t kMostSpoiltInAValue = 10'000;

std::string shown(const json& value) {
  return value.is_structured() ? fmt::format("an {}", value.type_name()) : printable(value.dump(), 30);
}

// Appends the cells of a cell, row, plate or puzzle, and returns how many there were.
std::size_t append_cells(const json& value, std::vector<Row>& cells) {
  const std::size_t before = cells.size();
  if (value.is_array()) {
    std::size_t each = 0;
    for (const json& element : value) {
      const std::size_t size = append_cells(element, cells);
      if (each != 0 && size != each) throw BadInput("an array mixes cells, rows and plates");
      each = size;
    }
  } else if (value.is_string()) {
    for (const char c : value.get_ref<const std::string&>()) {
      if (c == '0' || c == '1') {
        cells.push_back(c - '0');
      } else if (c != ' ') {
        throw BadInput(fmt::format("{} is not made of cells; a cell is 0 or 1", shown(value)));
      }
    }
  } else if (value.is_boolean()) {
    cells.push_back(value.get<bool>() ? 1 : 0);
  } else if (const double number = value.is_number() ? value.get<double>() : -1; number == 0 || number == 1) {
    cells.push_back(static_cast<Row>(number));
  } else {
    throw BadInput(fmt::format("{} is not a cell; a cell is 0 or 1", shown(value)));
  }
  const std::size_t size = cells.size() - before;
  if ((size != 1 || value.is_array()) && size != kSide && size != kPlateCells && size != kCubeCells) {
    throw BadInput(fmt::format("{} has {}; a row has 5, a plate 25 and a puzzle 125", shown(value),
                               counted(size, "cell")));
  }
  return size;
}

void add_cells(const json& value, bool whole_puzzle, Tokens& tokens) {
  std::vector<Row> cells;
  const std::size_t size = append_cells(value, cells);
  if (size == 1 || (whole_puzzle && size != kCubeCells)) {
    throw BadInput(fmt::format("found {} where a puzzle needs 125", counted(size, "cell")));
  }
  std::vector<Row> rows(size / kSide);
  for (std::size_t i = 0; i < size; ++i) rows[i / kSide] |= cells[i] << i % kSide;
  tokens.add_rows(rows, {.rows_per_line = static_cast<std::uint8_t>(rows.size())});
}

std::optional<std::int64_t> claim_at(const json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return std::nullopt;
  const std::string text = found->is_string() ? found->get<std::string>() : shown(*found);
  if (trimmed(text).empty()) return std::nullopt;
  if (const auto claim = parse_whole_number(trimmed(text))) return claim;
  throw BadInput(fmt::format("\"{}\" is {}, which is not a whole number", key, shown(*found)));
}

// An editor's test: one puzzle as text, in any form that a file could have.
void add_test_input(const std::string& input, Tokens& tokens) {
  try {
    tokens.add_puzzle(only_puzzle_in(input));
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("in the test's input, {}", error.what()));
  }
}

void add_puzzle(const json& value, Tokens& tokens) {
  if (!value.is_object()) return add_cells(value, true, tokens);
  std::optional<std::int64_t> claim;
  if (value.contains("plates")) {
    claim = claim_at(value, "answer");
    add_cells(value["plates"], true, tokens);
  } else if (value.contains("input") && value["input"].is_string()) {
    claim = claim_at(value, "output");
    add_test_input(value["input"].get_ref<const std::string&>(), tokens);
  } else {
    throw BadInput(R"(an object has no "plates", "input" or "tests")");
  }
  if (claim) tokens.add_claim(*claim);
}

std::uint32_t count_newlines(std::string_view text) { return std::ranges::count(text, '\n'); }

// Its own position would be counted from the start of the piece.
std::string cause_of(const json::exception& error) {
  std::string_view message = error.what();
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
    message.remove_prefix(dash + 3);
  return "not valid JSON: " + printable(message, 120);
}

// Where in the text it stops being JSON, and why.
struct NotJson {
  const char* at;
  std::string cause;
};

// Throws NotJson, or BadInput if the value is too big to be one puzzle.
json parsed(std::string_view text) {
  const auto starts_a_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (text.size() > kMostValuesInAPuzzle &&
      std::cmp_greater(std::ranges::count_if(text, starts_a_value), kMostValuesInAPuzzle)) {
    throw BadInput(
        fmt::format("the JSON has more than the limit of {} values for one puzzle", kMostValuesInAPuzzle));
  }
  try {
    return json::parse(text);
  } catch (const json::parse_error& error) {
    // The count starts at 1, and passes the end of a text that stops short or is empty.
    const std::size_t bytes_read = std::min(error.byte, text.size());
    throw NotJson{text.data() + (bytes_read == 0 ? 0 : bytes_read - 1), cause_of(error)};
  } catch (const json::exception& error) {
    throw NotJson{text.data(), cause_of(error)};
  }
}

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
  ValueScanner(std::string_view text, Tokens& tokens)
      : text_(text), counted_to_(text.data()), tokens_(tokens) {}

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
      throw NotJson{text_.data(), "several members of the object hold puzzles; give each on its own"};
    }
    if (!list) return list;
    throw_if_malformed(members);
    for (JsonChildren again(text_); const auto member = again.next();) {
      if (member->value.data() != list->data() && !json::accept(member->value))
        throw NotJson{member->value.data(), "not valid JSON"};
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
      add_puzzle(parsed(value), tokens_);
      return true;
    } catch (const BadInput& error) {
      tokens_.add_spoilt_puzzle(error.what(), shown_line);
      return false;
    }
  }

  void add_rows() {
    try {
      add_cells(parsed(text_), false, tokens_);
    } catch (const BadInput& error) {
      tokens_.add_broken(error.what(), text_.substr(0, find_line_end(text_)));
    }
  }

  std::string_view text_;
  const char* counted_to_;
  Tokens& tokens_;
};

}  // namespace

void scan_json_value(std::string_view text, Tokens& tokens, const ScanOptions& /*options*/) {
  ValueScanner scanner(trimmed(text), tokens);
  tokens.line += count_newlines(text.substr(0, text.find_first_not_of(" \t\r\n")));
  try {
    scanner.scan();
    scanner.move_to(text.data() + text.size());
  } catch (const NotJson& error) {
    scanner.move_to(error.at);
    const std::size_t at = error.at - text.data();
    text.remove_prefix(at == 0 ? 0 : text.rfind('\n', at - 1) + 1);
    tokens.add_broken(error.cause + " (if it is not meant as JSON, use --from judge)", take_line(text));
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
  scan_json_value(value, tokens);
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

void scan_json_line(std::string_view line, Tokens& tokens) {
  line = trimmed(line);
  if (line.ends_with(',')) line.remove_suffix(1);
  if (nests_too_deeply(line)) {
    return tokens.add_broken(fmt::format("JSON is nested deeper than the limit of {}", kDeepestJson), line);
  }
  try {
    ValueScanner(line, tokens).scan();
  } catch (const NotJson& error) {
    // With a second object or a list of puzzles on the line, the next puzzle's number is in doubt.
    const bool is_one_puzzle = std::ranges::count(line, '{') == 1 &&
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
