#include "io/formats/json/json_puzzle.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/formats/assembler/assembler.h"
#include "io/formats/json/json_text.h"
#include "io/formats/table/columns.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

// This bounds the memory that one value can take.
constexpr std::size_t kMostValuesInAPuzzle = 100'000;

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

// Its own position would be counted from the start of the piece.
std::string cause_of(const json::exception& error) {
  std::string_view message = error.what();
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
    message.remove_prefix(dash + 3);
  return "not valid JSON: " + printable(message, 120);
}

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

// An editor's test: one puzzle as text, in any form that a file could have.
void add_test_input(const std::string& input, Tokens& tokens) {
  try {
    tokens.add_puzzle(only_puzzle_in(input));
    if (std::ranges::any_of(input, [](unsigned char c) { return c >= 'A'; }))
      tokens.unread = "the text in a test's input";
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("in the test's input, {}", error.what()));
  }
}

// A puzzle with its answer, as a table's record has them.
class PuzzleObject {
 public:
  PuzzleObject(std::string_view text, const json& object) : text_(text), object_(object) {
    for (const auto& [key, value] : object.items()) {
      keys_.push_back(key);
      names_.push_back(column_name(key));
      values_.push_back(value.is_string() ? std::string(trimmed(value.get_ref<const std::string&>()))
                                          : shown(value));
    }
  }

  void add_to(Tokens& tokens, const ScanOptions& options) const {
    const std::string& key = key_of_cells();
    refuse_other_puzzles(key);
    const auto answer = find_answer(options, key != "plates" && key != "input");
    const Claim claim = answer ? claim_in(answer->index) : std::nullopt;
    if (object_[key].is_string() && key != "plates") {
      add_test_input(object_[key].get_ref<const std::string&>(), tokens);
    } else {
      add_cells(object_[key], true, tokens);
    }
    if (claim) tokens.add_claim(*claim);
    for (std::size_t i = 0; i < keys_.size() && tokens.left_out.empty(); ++i) {
      if (keys_[i] != key && (!answer || answer->index != i)) tokens.left_out = keys_[i];
    }
  }

 private:
  [[nodiscard]] const std::string& key_of_cells() const {
    for (const bool is_usual : {true, false}) {
      for (std::size_t i = keys_.size(); i-- > 0;) {
        const json& value = object_[keys_[i]];
        if (is_usual ? keys_[i] == "plates" || (keys_[i] == "input" && value.is_string())
                     : names_the_cells(names_[i]) && (value.is_string() || value.is_array()) &&
                           is_about_a_puzzle(value.dump()))
          return keys_[i];
      }
    }
    throw BadInput(R"(an object has no "plates", "cells", "input" or "tests")");
  }

  // This goes by the text, as the parser keeps only one of two members with the same key.
  void refuse_other_puzzles(const std::string& key) const {
    if (keys_.size() == 1 && text_.find(':') == text_.rfind(':')) return;
    const std::string own = cells_within(object_[key].dump());
    for (JsonChildren members(text_); const auto member = members.next();) {
      if (const std::string cells = cells_within(member->value);
          !cells.empty() && cells != own && !own.empty())
        throw NotJson{member->value.data(), fmt::format("{} seems to hold a puzzle too; give each on its own",
                                                        printable(member->key, 40))};
    }
  }

  [[nodiscard]] std::optional<AnswerColumn> find_answer(const ScanOptions& options, bool is_record) const {
    const std::vector<std::string_view> values(values_.begin(), values_.end());
    try {
      auto answer = AnswerColumn::find(names_, values, options.column);
      if (answer && options.needs_sure_answers) answer->demand_one_reading(names_, values);
      return answer && (answer->is_plainly_named || is_record) ? answer : std::nullopt;
    } catch (const BadInput& doubt) {
      throw NotJson{text_.data(), doubt.what()};
    }
  }

  [[nodiscard]] Claim claim_in(std::size_t member) const {
    const json& value = object_[keys_[member]];
    if (const auto claim = parse_whole_number(values_[member]);
        claim || value.is_null() || values_[member].empty())
      return claim;
    throw BadInput(
        fmt::format("\"{}\" is {}, which is not a whole number", printable(keys_[member], 40), shown(value)));
  }

  std::string_view text_;
  const json& object_;
  std::vector<std::string> keys_;
  std::vector<std::string> names_;
  std::vector<std::string> values_;
};

}  // namespace

void add_json_puzzle(std::string_view text, Tokens& tokens, const ScanOptions& options) {
  const json value = parsed(text);
  if (!value.is_object()) return add_cells(value, true, tokens);
  PuzzleObject(text, value).add_to(tokens, options);
}

void add_json_rows(std::string_view text, Tokens& tokens) { add_cells(parsed(text), false, tokens); }

std::string cells_within(std::string_view value) {
  constexpr std::size_t kLongestKey = 40;
  constexpr std::size_t kMostOfAPuzzle = kCubeCells - kPlateCells;
  constexpr auto kSpellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"true", "1"}, {"false", "0"}, {".0", ""}, {"\\n", ""}, {"\\r", ""}, {"\\t", ""}});
  std::string cells;
  for (std::size_t size = 0; !value.empty(); value.remove_prefix(size)) {
    const auto* const spelling =
        std::ranges::find_if(kSpellings, [&](const auto& each) { return value.starts_with(each.first); });
    size = spelling != kSpellings.end() ? spelling->first.size() : 1;
    if (const std::size_t close = value[0] == '"' ? value.substr(0, kLongestKey).find('"', 1) : 0;
        close > 0 && value.substr(std::min(close, value.size())).starts_with("\":")) {
      size = close + 2;
    } else if (spelling != kSpellings.end()) {
      cells += spelling->second;
    } else if (std::string_view("01.#").find(value[0]) != std::string_view::npos) {
      cells += value[0];
    } else if (std::string_view("[]{},\" \t\r\n").find(value[0]) == std::string_view::npos) {
      if (cells.size() >= kMostOfAPuzzle) break;
      cells.clear();
    }
  }
  return cells.size() >= kMostOfAPuzzle ? cells : "";
}

}  // namespace platemaze::internal
