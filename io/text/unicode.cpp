#include "io/text/unicode.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>

namespace platemaze::internal {
namespace {

// The lowest code point that takes so many bytes.
constexpr std::array<char32_t, 5> kLowestOfSize = {0, 0, 0x80, 0x800, 0x10000};

bool is_unsafe_to_show(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
  const bool layout = c == 0x61C || (c >= 0x200B && c <= 0x200F) || (c >= 0x2028 && c <= 0x202E) ||
                      (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF;
  return control || layout || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

CodePoint first_code_point(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));
  if (size == 0) return {lead, 1, true};
  const CodePoint stray = {lead, 1, false};
  if (size == 1 || size > 4 || size > text.size()) return stray;
  char32_t value = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if (std::countl_one(byte) != 1) return stray;
    value = value << 6 | (byte & 0x3FU);
  }
  if (value < kLowestOfSize[size] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000)) return stray;
  return {value, size, true};
}

void append_utf8(std::string& text, char32_t code_point) {
  int size = 4;
  while (code_point < kLowestOfSize[size]) --size;
  const unsigned lead_mark = size == 1 ? 0 : 0xFF00U >> size;
  text += static_cast<char>(lead_mark | code_point >> 6 * (size - 1));
  for (int i = size - 2; i >= 0; --i) text += static_cast<char>(0x80U | (code_point >> 6 * i & 0x3FU));
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_cased(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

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
  text = trimmed(text);
  for (std::size_t count = 0; !text.empty(); ++count) {
    if (count > 0) shown += '\n';
    if (count == most_lines) return shown + "...";
    std::string line(take_line(text));
    std::ranges::replace(line, '\t', ' ');
    shown += printable(line, kLongestShown);
  }
  return shown;
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t kEnoughForAPuzzleLine = 140;
  return '"' + printable(text, kEnoughForAPuzzleLine) + '"';
}

}  // namespace platemaze::internal
