#include "io/base/text/escaping.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

bool is_unsafe_to_show(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
  const bool layout = c == 0x61C || (c >= 0x200B && c <= 0x200F) || (c >= 0x2028 && c <= 0x202E) ||
                      (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF;
  return control || layout || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text, std::size_t limit) {
  std::string shown;
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count == limit) return shown + "...";
    const CodePoint c = first_code_point(text);
    if (c.valid && !is_unsafe_to_show(c.value)) {
      shown += text.substr(0, c.size);
    } else if (c.value == '\n' || c.value == '\t' || c.value == '\r') {
      shown += c.value == '\n' ? "\\n" : c.value == '\t' ? "\\t" : "\\r";
    } else if (c.size == 1) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned>(c.value));
    } else {
      shown += fmt::format("\\u{:04x}", static_cast<unsigned>(c.value));
    }
    text.remove_prefix(c.size);
  }
  return shown;
}

std::string printable_lines(std::string_view text, std::size_t most_lines) {
  constexpr std::size_t kLongestShown = 240;
  std::string shown;
  text = without_outer_space(text);
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count > 0) shown += '\n';
    if (count == most_lines) return shown + "...";
    std::string line(take_line(text));
    std::ranges::replace(line, '\t', ' ');
    shown += printable(line, kLongestShown);
  }
  return shown;
}

// Python says what went wrong last, and most others say it first.
std::string printable_ends(std::string_view text) {
  constexpr std::size_t kLinesShown = 8;
  text = without_outer_space(text);
  std::string start = printable_lines(text, kLinesShown);
  if (!start.ends_with("\n...")) return start;
  return start + '\n' + printable_lines(text.substr(text.find_last_of("\r\n") + 1), 1);
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t kEnoughForAPuzzleLine = 140;
  return '"' + printable(text, kEnoughForAPuzzleLine) + '"';
}

std::string as_markup(std::string_view text) {
  std::string markup;
  for (const char c : printable(text)) {
    if (std::string_view("&<>\"'").find(c) == std::string_view::npos) {
      markup += c;
    } else {
      markup.append("&#").append(std::to_string(int{c})) += ';';
    }
  }
  return markup;
}

std::string as_markdown(std::string_view text) {
  if (text.empty()) return "";
  return '`' + replaced_all(replaced_all(printable(text), "`", "\\x60"), "|", "\\x7c") + '`';
}

std::string csv_field(std::string_view text) {
  if (text.empty() || parse_number<int>(text)) return std::string(text);
  std::string field = trimmed(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : printable(text)) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace platemaze::internal
