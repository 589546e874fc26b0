#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// Other people's text, made safe for a terminal, a page or a spreadsheet.
namespace platemaze::internal {

// Foreign text made safe to show: control characters, invisible direction marks and bytes that are not
// UTF-8 become backslash escapes, and whatever follows `limit` characters becomes an ellipsis.
std::string printable(std::string_view text, std::size_t limit = std::string::npos);

// The same for each line, keeping the line ends, for at most `most_lines`.
std::string printable_lines(std::string_view text, std::size_t most_lines = std::string::npos);

// The first few lines of a program's output, and its last.
std::string printable_ends(std::string_view text);

// The start of a foreign text, printable and in quotes.
std::string quoted_excerpt(std::string_view text);

// Any text, made safe as the content or the attribute value of an HTML or SVG element.
std::string as_markup(std::string_view text);

// Any text as code in Markdown, where it makes no link or mention. It cannot end that, or a table's cell.
std::string as_markdown(std::string_view text);

// Any text as one CSV field. A leading apostrophe keeps a spreadsheet from running it as a formula.
std::string csv_field(std::string_view text);

}  // namespace platemaze::internal
