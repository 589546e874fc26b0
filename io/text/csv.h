#pragma once

#include <string>
#include <string_view>

#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

// Any text as one field. A leading apostrophe keeps a spreadsheet from running it as a formula.
inline std::string csv_field(std::string_view text) {
  if (text.empty() || parse_number<int>(text)) return std::string(text);
  std::string field = trimmed(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : printable(text)) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace platemaze::internal
