#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/read/parse/assembler.h"
#include "io/read/parse/json.h"
#include "io/read/parse/lines.h"
#include "io/read/parse/row_pattern.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

using nlohmann::json;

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
    tokens.add_rows(rows_of_one_puzzle(input), kWholePuzzle);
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

// However the puzzle is spoilt, the brackets show where the next one starts.
void add_puzzle_or_damage(const json& value, std::string_view source, Tokens& tokens) {
  try {
    add_puzzle(value, tokens);
  } catch (const BadInput& error) {
    tokens.add_noted({.kind = Token::kDamaged, .layout = kWholePuzzle, .value = kPuzzleRows}, error.what(),
                     source);
  }
}

std::size_t count_cells(const json& value) {
  if (value.is_string())
    return std::ranges::count_if(value.get_ref<const std::string&>(), [](char c) { return c != ' '; });
  if (!value.is_array()) return value.is_object() ? kCubeCells : 1;
  std::size_t count = 0;
  for (const json& element : value) count += count_cells(element);
  return count;
}

// Spoilt or not, a value is taken for whichever it is nearest in size.
bool is_about_a_puzzle(const json& value) { return count_cells(value) > std::size_t{2} * kPlateCells; }

const json* list_of_puzzles(const json& value) {
  for (const char* key : {"tests", "puzzles"}) {
    if (value.contains(key) && value[key].is_array()) return &value[key];
  }
  return value.is_array() && (value.empty() || is_about_a_puzzle(value[0])) ? &value : nullptr;
}

void add_value(const json& value, std::string_view source, Tokens& tokens) {
  if (const json* list = list_of_puzzles(value)) {
    for (const json& puzzle : *list) add_puzzle_or_damage(puzzle, {}, tokens);
  } else if (value.is_number_integer() && parse_number<std::int64_t>(value.dump())) {
    tokens.add_number(value.get<std::int64_t>());
  } else if (is_about_a_puzzle(value)) {
    add_puzzle_or_damage(value, source.find('\n') == std::string_view::npos ? source : "", tokens);
  } else {
    try {
      add_cells(value, false, tokens);
    } catch (const BadInput& error) {
      tokens.add_broken(error.what(), take_line(source));
    }
  }
}

std::uint32_t count_newlines(std::string_view text) { return std::ranges::count(text, '\n'); }

// Its own position would be counted from the start of the piece.
std::string cause_of(const json::exception& error) {
  std::string_view message = error.what();
  if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
    message.remove_prefix(dash + 3);
  return "not valid JSON: " + printable(message, 120);
}

void scan_value(std::string_view text, Tokens& tokens) {
  try {
    add_value(json::parse(text), text, tokens);
  } catch (const json::parse_error& error) {
    const std::size_t at = std::clamp<std::size_t>(error.byte, 1, text.size()) - 1;
    const std::size_t line_start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    const std::uint32_t first_line = tokens.line;
    tokens.line += count_newlines(text.substr(0, at));
    text.remove_prefix(line_start);
    tokens.add_broken(cause_of(error) + " (if it is not meant as JSON, use --from judge)", take_line(text));
    tokens.line = first_line;
  } catch (const json::exception& error) {
    tokens.add_broken(cause_of(error));
  }
}

// The fast path for lines exactly as we write them.
bool scan_our_own_line(std::string_view line, Tokens& tokens) {
  constexpr std::string_view kOpening = R"({"plates":)";
  constexpr std::string_view kAnswerKey = R"(,"answer":)";
  static const LinePattern pattern = [&] {
    std::string sample = "0";
    for (int depth = 0; depth < 3; ++depth) sample = fmt::format("[{0},{0},{0},{0},{0}]", sample);
    std::vector<std::size_t> cell_offsets;
    for (std::size_t at = 0; (at = sample.find('0', at)) != std::string::npos;) cell_offsets.push_back(at++);
    LinePattern learnt;
    learnt.learn(sample, cell_offsets);
    return learnt;
  }();
  std::array<char, 512> padded{};
  if (!line.starts_with(kOpening) || !line.ends_with('}') || line.size() > padded.size()) return false;
  line = line.substr(kOpening.size(), line.size() - kOpening.size() - 1);
  std::ranges::copy(line, padded.begin());
  if (!pattern.match({padded.data(), padded.size()}, tokens.room_for(kPuzzleRows))) return false;

  const std::string_view tail = line.substr(pattern.size());
  const std::string_view digits = tail.starts_with(kAnswerKey) ? tail.substr(kAnswerKey.size()) : "";
  const auto claim = parse_number<int>(digits);
  if (!tail.empty() && (!claim || digits != std::to_string(*claim))) return false;
  tokens.add_rows(kPuzzleRows, kWholePuzzle);
  if (claim) tokens.add_claim(*claim);
  return true;
}

}  // namespace

void scan_json(const Chunk& chunk, Tokens& tokens) {
  std::size_t counted_to = 0;
  for (Chunk::Piece piece : chunk.pieces) {
    piece.begin = chunk.bytes.find_first_not_of(" \t\r\n", piece.begin);
    tokens.line += count_newlines(chunk.at({counted_to, piece.begin}));
    counted_to = piece.begin;
    scan_value(chunk.at(piece), tokens);
  }
  tokens.line += count_newlines(chunk.bytes.substr(counted_to));
}

bool is_json_line(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with('{')) return false;
  line = trimmed(line.substr(1));
  return line.starts_with('"') && !line.starts_with("\"0") && !line.starts_with("\"1");
}

void scan_json_line(std::string_view line, Tokens& tokens, const ScanOptions& options) {
  if (options.fast_paths && scan_our_own_line(line, tokens)) return;
  line = trimmed(line);
  if (line.ends_with(',')) line.remove_suffix(1);
  if (nests_too_deeply(line)) {
    return tokens.add_broken(fmt::format("JSON is nested deeper than the limit of {}", kDeepestJson), line);
  }
  try {
    add_value(json::parse(line), line, tokens);
  } catch (const json::exception& error) {
    // With a second object on the line, or its end on the next, the next puzzle's number is in doubt.
    const bool one_puzzle = std::ranges::count(line, '{') == 1;
    tokens.add_noted(
        {.kind = one_puzzle ? Token::kDamaged : Token::kBroken, .layout = kWholePuzzle, .value = kPuzzleRows},
        cause_of(error), line);
  }
}

}  // namespace platemaze::internal
