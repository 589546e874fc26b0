#include "io/formats/table/csv.h"

#include <algorithm>
#include <array>

#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// The position of the quote that closes the one at `at`, or the size of the text.
std::size_t closing_quote(std::string_view text, std::size_t at) {
  for (;; ++at) {
    at = std::min(text.find('"', at + 1), text.size());
    if (at + 1 >= text.size() || text[at + 1] != '"') return at;
  }
}

}  // namespace

void CsvRecord::take_from(std::string_view& rest, char delimiter) {
  fields.clear();
  has_open_quote = false;
  const auto ends_line = [&](std::size_t at) {
    return at == rest.size() || rest[at] == '\n' || rest[at] == '\r';
  };
  std::size_t at = rest.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (;; ++at) {
    while (at < rest.size() && rest[at] == ' ') ++at;
    if (delimiter == ' ' && ends_line(at) && !fields.empty()) break;
    const std::size_t begin = at;
    const bool is_quoted = at < rest.size() && rest[at] == '"';
    const std::size_t close = at = is_quoted ? closing_quote(rest, at) : at;
    has_open_quote = is_quoted && at == rest.size();
    while (!ends_line(at) && rest[at] != delimiter) ++at;
    const std::string_view field = trimmed(rest.substr(begin, at - begin));
    const bool is_code_span =
        delimiter == '|' && field.size() > 1 && field.starts_with('`') && field.ends_with('`');
    fields.push_back(is_code_span || (is_quoted && begin + field.size() == close + 1)
                         ? trimmed(field.substr(1, field.size() - 2))
                         : field);
    if (ends_line(at)) break;
  }
  text = rest.substr(0, at);
  is_ended = at < rest.size();
  rest.remove_prefix(at + line_end_size(rest.substr(at)));
}

bool CsvRecord::is_blank() const {
  return std::ranges::all_of(fields, [](std::string_view field) { return field.empty() || field == "\x1a"; });
}

std::string column_name(std::string_view field) {
  // NumPy writes its header as a comment.
  std::string name = lower_cased(std::string(field.substr(field.starts_with("# ") ? 2 : 0)));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '.' || c == '-'; }, '_');
  return name;
}

std::optional<std::size_t> find_column(std::span<const std::string> columns,
                                       std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto found = std::ranges::find(columns, name); found != columns.end())
      return found - columns.begin();
  }
  return std::nullopt;
}

std::optional<std::size_t> find_cells_name(std::span<const std::string> columns) {
  constexpr std::array<std::string_view, 8> kNames = {"cells", "plates", "puzzle", "maze",
                                                      "grid",  "cube",   "board",  "input"};
  return find_column(columns, kNames);
}

std::optional<std::size_t> find_answer_column(std::span<const std::string> columns) {
  constexpr std::array<std::string_view, 18> kNames = {
      "answer",          "answers", "ans",          "정답",   "답",
      "output",          "result",  "got",          "actual", "expected",
      "expected_output", "moves",   "distance",     "length", "shortest",
      "solution",        "steps",   "shortest_path"};
  if (const auto column = find_column(columns, kNames)) return column;
  // As in true_answer or min_moves.
  const auto found = std::ranges::find_if(columns, [](std::string_view name) {
    name.remove_prefix(name.find('_') + 1);
    return name == "answer" || name == "moves" || name == "steps" || name == "distance";
  });
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

bool is_missing_value(std::string_view field) {
  const std::string lower = lower_cased(std::string(field));
  return lower.empty() || lower == "na" || lower == "nan" || lower == "null" || lower == "none" ||
         lower == "<na>";
}

}  // namespace platemaze::internal
