#pragma once

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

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

// Breaks text at spaces into lines of at most `width` bytes, where its words allow.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t width);

// The same for a terminal, with each line indented and ended.
std::string paragraph(std::string_view text, std::string_view indent = "");

std::string replaced_all(std::string_view text, std::string_view old, std::string_view replacement);

// Removes the first word from the text, with the ASCII white space before it, and returns it.
std::string_view take_word(std::string_view& text);

}  // namespace platemaze::internal
