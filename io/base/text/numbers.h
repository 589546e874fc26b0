#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/base/text/strings.h"

namespace platemaze::internal {

constexpr std::size_t kMebibyte = std::size_t{1} << 20;

// The number that the whole text spells, in decimal, if the type can hold it.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// As people write one: also +22, 22.0, 22,0, NumPy's 2.2e+01, or with a typeset minus sign. But 0110 is a
// damaged row.
inline std::optional<std::int64_t> parse_whole_number(std::string_view word) {
  if (word.ends_with("e+00") || word.ends_with("e+01") || word.ends_with("E+00") || word.ends_with("E+01")) {
    const double number = parse_number<double>(word).value_or(0.5);
    return number == std::trunc(number) && std::abs(number) < 100
               ? std::optional(static_cast<std::int64_t>(number))
               : std::nullopt;
  }
  if (word.ends_with(".0") || word.ends_with(",0")) word.remove_suffix(2);
  for (const std::string_view minus : {"\u2212", "\u2013"}) {
    if (word.starts_with(minus))
      return parse_number<std::int64_t>('-' + std::string(word.substr(minus.size())));
  }
  if (word.starts_with('+')) word.remove_prefix(1);
  return word.size() > 1 && word[0] == '0' ? std::nullopt : parse_number<std::int64_t>(word);
}

constexpr std::string_view kDigits = "0123456789";

// The first run of digits in a text. With none, it is empty and lies at the text's end.
inline std::string_view first_digits(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_of(kDigits), text.size()));
  return text.substr(0, text.find_first_not_of(kDigits));
}

// The fast path for answers: removes -1 or two digits from the front of the text.
inline std::optional<int> take_usual_answer(std::string_view& text) {
  if (text.size() < 2) return std::nullopt;
  const bool is_digits = text[0] >= '1' && text[0] <= '9' && text[1] >= '0' && text[1] <= '9';
  if (!is_digits && !text.starts_with("-1")) return std::nullopt;
  const int answer = is_digits ? (text[0] - '0') * 10 + (text[1] - '0') : -1;
  text.remove_prefix(2);
  return answer;
}

// The same for a line that has nothing else.
inline std::optional<int> take_answer_line(std::string_view& text) {
  std::string_view rest = text;
  const auto answer = take_usual_answer(rest);
  if (!answer || !take_newline(rest)) return std::nullopt;
  text = rest;
  return answer;
}

template <class Integer>
void append_number(std::string& text, Integer number) {
  std::array<char, 32> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr - digits.data());
}

// "1 puzzle", "2,400 puzzles".
template <class Integer>
std::string counted(Integer count, std::string_view noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

}  // namespace platemaze::internal
