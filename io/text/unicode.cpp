#include "io/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>

namespace platemaze::internal {

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t value = 0;
  const auto size =
      utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &value);
  if (size < 0) return {static_cast<unsigned char>(text[0]), 1, false};
  return {static_cast<char32_t>(value), static_cast<std::size_t>(size), true};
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
