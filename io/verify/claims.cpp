#include "io/verify/claims.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

#include "engine/core/function_ref.h"
#include "io/formats/chunk.h"
#include "io/formats/json/json.h"
#include "io/text/errors.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;
using reference::StatedWitness;

ClaimedResult::Details& details_of(ClaimedResult& result) {
  if (!result.details) result.details = std::make_unique<ClaimedResult::Details>();
  return *result.details;
}

StatedWitness& witness_of(ClaimedResult& result) {
  auto& witness = details_of(result).witness;
  return witness ? *witness : witness.emplace();
}

ClaimedResult claim_from(std::string_view word) {
  ClaimedResult result = {parse_whole_number(word), nullptr};
  if (!result.answer) details_of(result).text = word;
  return result;
}

// A list in a plain or CSV witness. Anything but digits and separators comes out of range.
std::vector<int> digits_in(std::string_view text) {
  std::vector<int> digits;
  for (const char c : text) {
    if (c != ',' && c != ' ') digits.push_back(c - '0');
  }
  return digits;
}

void set_witness_part(StatedWitness& witness, std::string_view name, std::string_view text) {
  std::vector<int> digits = digits_in(text);
  if (name != "path") {
    (name == "order" ? witness.order : witness.turns) = std::move(digits);
    return;
  }
  if (digits.size() % 3 != 0) throw BadInput("a path cell must be three digits");
  for (std::size_t i = 0; i < digits.size(); i += 3)
    witness.path.push_back({digits[i], digits[i + 1], digits[i + 2]});
}

// Removes the text up to any of the separators, and that separator.
std::string_view take_field(std::string_view& text, std::string_view separators) {
  const std::string_view field = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

constexpr std::array<std::string_view, 3> kWitnessParts = {"order", "turns", "path"};
constexpr std::string_view kUnknownLayout =
    "the layout of the answers is not understood; give one to a line, bare or labelled as in `Case #1: 18`, "
    "or a table with a column named answer";

// What programs print for a length that they never found, and our own mark for a damaged puzzle.
bool stands_for_an_answer(std::string_view word) {
  constexpr std::array<std::string_view, 9> kWords = {
      "error", "none", "null", "nil", "undefined", "impossible", "no", "false", "unreachable"};
  return parse_number<double>(word) || std::ranges::count(kWords, lower_cased(std::string(word))) > 0;
}

struct Labelled {
  std::optional<std::uint64_t> number;
  std::string_view answer;
};

// Takes apart `Case #1: 18`, `#1 18`, `1) 18`, `1,18` or `Answer: 18`.
std::optional<Labelled> as_labelled(std::string_view line) {
  constexpr std::string_view kMarks = " \t:=,;)]>";
  const std::size_t last_mark = line.find_last_of(kMarks);
  if (last_mark == std::string_view::npos || last_mark + 1 == line.size()) return std::nullopt;
  const std::string_view label = line.substr(0, last_mark + 1);
  const std::string_view answer = line.substr(last_mark + 1);
  if (line.starts_with('[') && label.find(']') == std::string_view::npos) return std::nullopt;
  if (!parse_whole_number(answer) && !stands_for_an_answer(answer)) return std::nullopt;
  const std::string_view number = first_digits(label);
  if (number.empty()) {
    const std::string name = column_name(trimmed(label.substr(0, label.find_first_of(":="))));
    return find_answer_column({&name, 1}) ? std::optional(Labelled{std::nullopt, answer}) : std::nullopt;
  }
  const std::string_view before(label.begin(), number.begin());
  const std::string_view after(number.end(), label.end());
  const auto value = parse_number<std::uint64_t>(number);
  if (!value || before.ends_with('-') ||
      after.find_first_not_of(std::string(kMarks) + ".-") != std::string_view::npos)
    return std::nullopt;
  return Labelled{value, answer};
}

// The library would quietly round 1.5, and wrap a big number into range.
std::vector<int> small_numbers(const json& list) {
  if (!list.is_array()) throw BadInput("a witness is made of lists");
  std::vector<int> numbers;
  for (const json& number : list)
    numbers.push_back(number.is_number_unsigned() && number < 10 ? number.get<int>() : -1);
  return numbers;
}

ClaimedResult from_json(std::string_view line, FunctionRef<void(std::string_view)> take_id) {
  if (nests_too_deeply(line)) throw BadInput("the JSON is nested too deeply");
  json object = json::parse(line, nullptr, false);
  if (object.is_discarded() || !object.contains("answer"))
    throw BadInput(R"(expected a JSON object with an "answer")");
  const auto text_at = [&](const char* key) {
    return object[key].is_string() ? object[key].get<std::string>() : object[key].dump();
  };
  ClaimedResult result = claim_from(text_at("answer"));
  for (const char* key : {"case", "test", "id", "index", "file"}) {
    if (!object.contains(key)) continue;
    take_id(text_at(key));
    break;
  }
  if (object["puzzle"].is_number_unsigned())
    details_of(result).puzzle = object["puzzle"].get<std::uint64_t>();
  if (!object["order"].is_null()) witness_of(result).order = small_numbers(object["order"]);
  if (!object["turns"].is_null()) witness_of(result).turns = small_numbers(object["turns"]);
  if (!object["path"].is_null()) witness_of(result);
  for (const json& cell : object["path"]) {
    const std::vector<int> at = small_numbers(cell);
    if (at.size() != 3) throw BadInput("a path cell must be three numbers");
    witness_of(result).path.push_back({at[0], at[1], at[2]});
  }
  return result;
}

}  // namespace

bool ClaimScanner::take_header(std::string_view line) {
  constexpr std::array<std::string_view, 3> kNumberNames = {"puzzle", "case", "test"};
  constexpr std::array<std::string_view, 10> kIdNames = {"id",   "index", "no",    "number",     "n",
                                                         "file", "name",  "input", "unnamed:_0", ""};
  for (const char delimiter : kDelimiters) {
    std::string_view rest = line;
    record_.take_from(rest, delimiter);
    std::vector<std::string> names;
    for (const std::string_view field : record_.fields) names.push_back(column_name(field));
    // pandas and R give a lone column these names.
    const bool is_series = names.size() == 2 && names[0].empty() && (names[1] == "0" || names[1] == "x");
    const auto answer = is_series ? 1 : find_answer_column(names);
    const auto is_number = [](std::string_view field) { return parse_whole_number(field).has_value(); };
    if (!answer || (!is_series && std::ranges::any_of(record_.fields, is_number))) continue;
    columns_ = {delimiter, std::string(line), names.size(), *answer, find_column(names, kNumberNames), true,
                {}};
    if (!columns_.label) {
      columns_.label = find_column(names, kIdNames);
      columns_.label_is_exact = false;
    }
    for (std::size_t i = 0; i < kWitnessParts.size(); ++i)
      columns_.witness[i] = find_column(names, {&kWitnessParts[i], 1});
    return true;
  }
  return false;
}

// Labels may count from 0 or from 1.
void ClaimScanner::set_label(ClaimedResult& result, std::uint64_t label) {
  if (!first_label_) first_label_ = label;
  details_of(result).puzzle = label + (first_label_ == 0 ? 1 : 0);
}

// Ids that differ only in a number, as 2.in and 10.in do, must not fall.
void ClaimScanner::take_id(std::string_view id) {
  const std::string_view digits = first_digits(id);
  const auto number = parse_number<std::uint64_t>(digits);
  if (!number) return;
  const std::string stem = std::string(id.begin(), digits.begin()).append(digits.end(), id.end());
  const auto last = std::exchange(last_id_, {stem, *number});
  if (last.first == stem && *number < last.second)
    throw BadInput("the id is lower than the one before, so the answers may be out of order");
}

ClaimedResult ClaimScanner::from_record(std::string_view line) {
  record_.take_from(line, columns_.delimiter);
  std::vector<std::string_view>& fields = record_.fields;
  // R gives the column of row names no name, and a witness's fields may be left off.
  if (fields.size() == columns_.count + 1 && columns_.header.starts_with('"')) fields.erase(fields.begin());
  const bool has_too_many = fields.size() > columns_.count && !fields[columns_.count].empty();
  if (record_.has_open_quote || has_too_many ||
      fields.size() < columns_.witness[0].value_or(columns_.count) || fields.size() <= columns_.answer) {
    throw BadInput("the record does not have the header's " + counted(columns_.count, "field"));
  }
  fields.resize(columns_.count);
  ClaimedResult result = claim_from(fields[columns_.answer]);
  if (columns_.label) {
    const std::string_view label = fields[*columns_.label];
    const auto number = columns_.label_is_exact ? parse_number<std::uint64_t>(label) : std::nullopt;
    if (number) {
      set_label(result, *number);
    } else {
      take_id(label);
    }
  }
  for (std::size_t i = 0; i < kWitnessParts.size(); ++i) {
    if (const auto column = columns_.witness[i]; column && !fields[*column].empty())
      set_witness_part(witness_of(result), kWitnessParts[i], fields[*column]);
  }
  return result;
}

// A word that is no number is a wrong answer only where an answer is surely meant: alone on its line and
// like one, or between two numbers.
void ClaimScanner::scan_bare(std::string_view line, std::vector<ClaimedResult>& results) {
  const std::size_t before = results.size();
  const bool has_witness = line.find('=') != std::string_view::npos;
  while (!line.empty()) {
    std::string_view word = take_field(line, has_witness ? " \t" : " \t,;[]");
    const std::string_view part = word.substr(0, word.find('='));
    if (part != word && std::ranges::count(kWitnessParts, part) > 0 && results.size() > before) {
      set_witness_part(witness_of(results.back()), part, word.substr(part.size() + 1));
    } else if (!word.empty()) {
      results.push_back(claim_from(word));
    }
  }
  const auto added = std::span(results).subspan(before);
  for (std::size_t i = 0; i < added.size(); ++i) {
    if (added[i].answer) continue;
    const std::string& word = added[i].details->text;
    const bool is_between = i > 0 && i + 1 < added.size() && added[i - 1].answer && added[i + 1].answer &&
                            word.find_first_of(":=") == std::string::npos;
    const bool is_fraction = word.find('.') != std::string::npos;
    if (added.size() == 1 ? !stands_for_an_answer(word)
                          : is_fraction || !(is_between || stands_for_an_answer(word)))
      throw BadInput(std::string(kUnknownLayout));
  }
  crowded_lines_ += added.size() > 1 ? 1 : 0;
}

void ClaimScanner::scan_line(std::string_view line, std::vector<ClaimedResult>& results) {
  if (line.size() > kLongestLine)
    throw BadInput("the line is too long; put each answer on a line of its own");
  const std::string_view text = trimmed(line);
  if (text.empty()) return;
  if (text.starts_with('{')) {
    if (form_ == Form::kNotYetKnown) form_ = Form::kJson;
    return results.push_back(from_json(text, [this](std::string_view id) { take_id(id); }));
  }
  if (form_ == Form::kTable && text == trimmed(columns_.header)) return;
  if (form_ != Form::kTable && take_header(line)) {
    form_ = Form::kTable;
    return;
  }
  if (form_ == Form::kTable) {
    if (text.find_first_not_of(",;\t|-: ") != std::string_view::npos) results.push_back(from_record(line));
    return;
  }
  const auto labelled = as_labelled(text);
  // No answer is 0 or 1, so `1 18` has a label and `22 18` has two answers.
  const bool starts_with_digit = text[0] >= '0' && text[0] <= '9';
  if (form_ == Form::kNotYetKnown)
    form_ = labelled && (!starts_with_digit || labelled->number <= 1U) ? Form::kLabelled : Form::kBare;
  if (form_ != Form::kLabelled) return scan_bare(text, results);
  if (!labelled) throw BadInput(std::string(kUnknownLayout));
  results.push_back(claim_from(labelled->answer));
  if (labelled->number) set_label(results.back(), *labelled->number);
}

void ClaimScanner::scan(std::string_view lines, std::vector<ClaimedResult>& results) {
  for (; !lines.empty(); ++line_) {
    if (const auto answer = form_ == Form::kBare ? take_answer_line(lines) : std::nullopt) {
      results.push_back({*answer, nullptr});
      continue;
    }
    const std::string_view line = take_line(lines);
    try {
      scan_line(line, results);
    } catch (const BadInput& error) {
      throw Damage{line_, 0, error.what(), std::string(line)};
    }
  }
}

}  // namespace platemaze::internal
