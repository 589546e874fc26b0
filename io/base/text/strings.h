#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

constexpr std::string_view kByteOrderMark = "\uFEFF";

struct CodePoint {
  char32_t value;    // the byte itself if it is not valid UTF-8
  std::size_t size;  // in bytes
  bool valid;
};

// The first character of a text that is not empty.
CodePoint first_code_point(std::string_view text);

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

// The size of the LF, CRLF or CR that the text starts with, or 0.
constexpr std::size_t line_end_size(std::string_view text) {
  if (text.starts_with("\r\n")) return 2;
  return !text.empty() && is_line_end(text[0]) ? 1 : 0;
}

// Where the first line end at or after `from` starts, or the size of the text.
inline std::size_t find_line_end(std::string_view text, std::size_t from = 0) {
  return std::find_if(text.begin() + from, text.end(), is_line_end) - text.begin();
}

// Removes the first line from the text and returns it, without its line end.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, find_line_end(text));
  text.remove_prefix(line.size());
  text.remove_prefix(line_end_size(text));
  return line;
}

// Removes a plain LF or CRLF, if the text starts with one.
constexpr bool take_newline(std::string_view& text) {
  const std::size_t size = text.starts_with('\n') ? 1 : text.starts_with("\r\n") ? 2 : 0;
  text.remove_prefix(size);
  return size > 0;
}

// Without ASCII white space at either end.
std::string_view without_outer_space(std::string_view text);
// Nor a byte-order mark in front.
std::string_view trimmed(std::string_view text);

// Only ASCII letters change, which is enough for a file's extension.
std::string lower_cased(std::string text);

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <class Texts = std::initializer_list<std::string_view>>
constexpr bool contains_any(std::string_view text, const Texts& parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}

constexpr bool is_made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// Whether it is one of the words of a list such as "id name".
bool is_listed(std::string_view word, std::string_view list);

// Such as "a, b and c".
std::string joined_with_and(const std::vector<std::string>& items);

// Breaks text at spaces into lines of at most `width` bytes, where its words allow.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t width);

// The same for a terminal, with each line indented and ended.
std::string paragraph(std::string_view text, std::string_view indent = "");

std::string replaced_all(std::string_view text, std::string_view old, std::string_view replacement);

// Removes the first word from the text, with the ASCII white space before it, and returns it.
std::string_view take_word(std::string_view& text);

}  // namespace platemaze::internal
