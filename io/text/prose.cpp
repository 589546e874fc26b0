#include "io/text/prose.h"

#include <algorithm>

namespace platemaze::internal {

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

}  // namespace platemaze::internal
