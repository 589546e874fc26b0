#include "io/text/prose.h"

#include <algorithm>

namespace platemaze::internal {

bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty() || contains(word, " ")) return false;
  for (std::size_t at = 0; (at = list.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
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
