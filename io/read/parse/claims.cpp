#include "io/read/parse/claims.h"

#include <nlohmann/json.hpp>

#include "io/read/parse/chunk.h"
#include "io/read/parse/json.h"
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

std::string_view take_csv_field(std::string_view& text) {
  const std::string_view field = trimmed(take_field(text, ",;\t"));
  return field.size() >= 2 && field.front() == '"' && field.back() == '"' ? field.substr(1, field.size() - 2)
                                                                          : field;
}

bool is_csv_header(std::string_view line) {
  return take_csv_field(line) == "puzzle" && take_csv_field(line) == "answer";
}

ClaimedResult from_csv(std::string_view line) {
  const auto puzzle = parse_number<std::uint64_t>(take_csv_field(line));
  if (!puzzle) throw BadInput("a CSV row must start with the puzzle's number");
  ClaimedResult result = claim_from(take_csv_field(line));
  details_of(result).puzzle = puzzle;
  for (const char* name : {"order", "turns", "path"}) {
    if (const auto field = take_csv_field(line); !field.empty())
      set_witness_part(witness_of(result), name, field);
  }
  return result;
}

// The library would quietly round 1.5, and wrap a big number into range.
std::vector<int> small_numbers(const json& list) {
  if (!list.is_array()) throw BadInput("a witness is made of lists");
  std::vector<int> numbers;
  for (const json& number : list)
    numbers.push_back(number.is_number_unsigned() && number < 10 ? number.get<int>() : -1);
  return numbers;
}

ClaimedResult from_json(std::string_view line) {
  if (nests_too_deeply(line)) throw BadInput("the JSON is nested too deeply");
  json object = json::parse(line, nullptr, false);
  if (object.is_discarded() || !object.contains("answer"))
    throw BadInput(R"(expected a JSON object with an "answer")");
  const json& answer = object["answer"];
  ClaimedResult result = claim_from(answer.is_string() ? answer.get<std::string>() : answer.dump());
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

void ClaimScanner::scan_line(std::string_view line, std::vector<ClaimedResult>& results) {
  if (line.size() > kLongestLine)
    throw BadInput("the line is too long; put each answer on a line of its own");
  line = trimmed(line);
  if (line.empty()) return;
  if (line.starts_with('{')) return results.push_back(from_json(line));
  if (is_csv_header(line)) {
    is_csv_ = true;
    return;
  }
  if (is_csv_) return results.push_back(from_csv(line));
  for (const std::size_t before = results.size(); !line.empty();) {
    std::string_view word = take_field(line, " \t");
    const bool of_witness =
        word.starts_with("order=") || word.starts_with("turns=") || word.starts_with("path=");
    if (of_witness && results.size() > before) {
      const std::string_view name = take_field(word, "=");
      set_witness_part(witness_of(results.back()), name, word);
    } else if (!word.empty()) {
      results.push_back(claim_from(word));
    }
  }
}

void ClaimScanner::scan(std::string_view lines, std::vector<ClaimedResult>& results) {
  for (; !lines.empty(); ++line_) {
    if (const auto answer = take_answer_line(lines)) {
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
