// JSON Lines, which are read as any other lines are, and JSON that runs over lines.

#include <algorithm>

#include "io/formats/json/json.h"
#include "io/formats/row_texts.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr std::size_t kMissing = std::string_view::npos;

Recognised recognise_object(std::string_view text) {
  const std::size_t key = text.find_first_not_of(kSpace, 1);
  if (key == kMissing) return Recognised::kNeedsMore;
  if (text[key] != '"') return Recognised::kNo;  // a C initialiser
  const std::size_t line_end = text.find_first_of("\r\n");
  if (line_end == kMissing) return Recognised::kNeedsMore;
  const std::string_view line = trimmed(text.substr(0, line_end));
  return line.ends_with('}') && line.find("\"plates\"") != kMissing ? Recognised::kNo : Recognised::kYes;
}

// Not JSON: a title such as [Test 1], a bracketed row on each line, and NumPy's arrays without commas.
Recognised recognise_array(std::string_view text) {
  const std::size_t first = text.find_first_not_of("[ \t\r\n");
  if (first == kMissing) return Recognised::kNeedsMore;
  if (text[first] == '{') return Recognised::kYes;
  const bool flat = text.substr(1, first - 1).find_first_of("[\n") == kMissing;
  if (text[first] == '"') {
    if (text.size() < first + 3) return Recognised::kNeedsMore;
    return flat && text[first + 2] == '"' ? Recognised::kNo : Recognised::kYes;
  }
  const std::size_t after = text.find_first_of(",]\r\n", first);
  if (after == kMissing) return Recognised::kNeedsMore;
  return !flat && text[after] == ',' ? Recognised::kYes : Recognised::kNo;
}

Recognised recognise_json(std::string_view start, bool is_all) {
  constexpr std::size_t kWindow = 4096;
  is_all = is_all || start.size() >= kWindow;
  start = start.substr(0, kWindow);
  if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
  start.remove_prefix(std::min(start.find_first_not_of(kSpace), start.size()));
  if (start.empty()) return is_all ? Recognised::kNo : Recognised::kNeedsMore;
  const Recognised found = start[0] == '{'   ? recognise_object(start)
                           : start[0] == '[' ? recognise_array(start)
                                             : Recognised::kNo;
  return found == Recognised::kNeedsMore && is_all ? Recognised::kYes : found;
}

void append_json_line(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("[#,#,#,#,#],");
  out += R"({"plates":[)";
  for (const Plate& plate : puzzle.plates) {
    out += '[';
    kRows.append(out, {&plate, 1});
    out.back() = ']';
    out += ',';
  }
  out.back() = ']';
  if (answer) append_number(out += R"(,"answer":)", *answer);
  out += "}\n";
}

}  // namespace

constexpr Format kJsonlFormat = lines_format("jsonl", append_json_line);
constexpr Format kJsonFormat = {
    .name = "json", .recognise = recognise_json, .make_splitter = make_new<JsonSplitter>};

}  // namespace platemaze::internal
