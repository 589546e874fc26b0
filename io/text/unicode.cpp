#include "io/text/unicode.h"

#include <algorithm>
#include <array>
#include <bit>

namespace platemaze::internal {
namespace {

// The lowest code point that takes so many bytes.
constexpr std::array<char32_t, 5> kLowestOfSize = {0, 0, 0x80, 0x800, 0x10000};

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

std::string_view without_outer_space(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view trimmed(std::string_view text) {
  while (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return without_outer_space(text);
}

std::string lower_cased(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char c) { return std::tolower(c); });
  return text;
}

}  // namespace platemaze::internal
