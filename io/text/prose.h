#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

// Breaks text at spaces into lines of at most `width` bytes, where its words allow.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t width);

// The same for a terminal, with each line indented and ended.
std::string paragraph(std::string_view text, std::string_view indent = "");

}  // namespace platemaze::internal
