#include "io/formats/table/csv.h"

#include <algorithm>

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

bool has_row_names(const CsvRecord& header, const CsvRecord& first) {
  if (first.fields.size() != header.fields.size() + 1) return false;
  const std::string_view name = header.fields[0];
  return header.text.starts_with('"') ||
         (first.fields[0] == "1" &&
          (name == "V1" || name == "X1" || name == "X0" || name == "x" || name == "cells"));
}

}  // namespace platemaze::internal
