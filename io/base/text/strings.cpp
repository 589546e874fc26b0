#include "io/base/text/strings.h"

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

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty() || contains(word, " ")) return false;
  for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

std::string joined_with_and(const std::vector<std::string>& items) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i)
    (text += i == 0 ? "" : i + 1 < items.size() ? ", " : " and ") += items[i];
  return text;
}

std::vector<std::string_view> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::size_t end = text.size() <= width ? text.size() : text.rfind(' ', width);
    if (end == std::string_view::npos) end = std::ranges::find(text, ' ') - text.begin();
    lines.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

std::string paragraph(std::string_view text, std::string_view indent) {
  constexpr std::size_t kColumns = 79;
  std::string lines;
  for (const std::string_view line : wrapped(text, kColumns - indent.size()))
    ((lines += indent) += line) += '\n';
  return lines;
}

std::string replaced_all(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  std::size_t from = 0;
  for (std::size_t at = 0; (at = text.find(old, from)) != std::string::npos; from = at + old.size())
    result.append(text, from, at - from).append(replacement);
  return result.append(text, from);
}

std::string_view take_word(std::string_view& text) {
  constexpr std::string_view kSpace = " \t\r\n\v\f";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(kSpace));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace platemaze::internal
