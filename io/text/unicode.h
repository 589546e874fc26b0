#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace platemaze::internal {

constexpr std::string_view kByteOrderMark = "\uFEFF";

struct CodePoint {
  char32_t value;    // the byte itself if it is not valid UTF-8
  std::size_t size;  // in bytes
  bool valid;
};

// The first character of a text that is not empty.
CodePoint first_code_point(std::string_view text);

// The size in bytes of the line end that `text` starts with, or 0. These are LF, CR, CRLF, VT, FF and
// Unicode's NEL, line separator and paragraph separator.
constexpr std::size_t line_end_size(std::string_view text) {
  if (text.empty()) return 0;
  if (text[0] >= '\n' && text[0] <= '\r') return text.starts_with("\r\n") ? 2 : 1;
  if (static_cast<unsigned char>(text[0]) < 0x80) return 0;
  if (text.starts_with("\u0085")) return 2;
  return text.starts_with("\u2028") || text.starts_with("\u2029") ? 3 : 0;
}
constexpr std::size_t kLongestLineEnd = 3;

// Where the first line end at or after `from` starts, or the size of the text.
inline std::size_t find_line_end(std::string_view text, std::size_t from = 0) {
  // Eight bytes at a time, while all are ASCII and above CR.
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  for (std::uint64_t word = 0; from + sizeof word <= text.size(); from += sizeof word) {
    std::memcpy(&word, &text[from], sizeof word);
    if ((((word - kEachByte * ('\r' + 1)) | word) & kEachByte * 0x80) != 0) break;
  }
  while (from < text.size() && line_end_size(text.substr(from)) == 0) ++from;
  return from;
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

}  // namespace platemaze::internal
