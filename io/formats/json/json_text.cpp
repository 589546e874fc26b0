#include "io/formats/json/json_text.h"

#include <algorithm>

#include "engine/core/plate.h"
#include "io/formats/chunk.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kJsonSpace = " \t\r\n";

bool is_in_scalar(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || c == '-' || c == '+' || c == '.' || c == 'E';
}

// The size of the string or other scalar that the text starts with. 0 if there is none, or it is not closed.
std::size_t scalar_size(std::string_view text) {
  if (!text.starts_with('"')) return std::ranges::find_if_not(text, is_in_scalar) - text.begin();
  for (std::size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == '"') return at + 1;
  }
  return 0;
}

}  // namespace

JsonFollower::State JsonFollower::follow(std::string_view line) {
  for (std::size_t size = 0; !line.empty(); line.remove_prefix(size)) {
    const char c = line[0];
    size = 1;
    if (c == ' ' || c == '\t') continue;
    if (c == ']' || c == '}') {
      after_value_ = true;
      if (--depth_ == 0)
        return line.find_first_not_of(" \t,;", 1) == std::string_view::npos ? kClosed : kNotJson;
    } else if (c == ',' || c == ':') {
      after_value_ = false;
    } else if (c == '[' || c == '{') {
      if (after_value_ || ++depth_ > kDeepestJson) return kNotJson;
    } else {
      size = scalar_size(line);
      if (size == 0 || after_value_) return kNotJson;
      after_value_ = true;
    }
  }
  return kOpen;
}

bool JsonChildren::take(char punctuation) {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(kJsonSpace), rest_.size()));
  if (!rest_.starts_with(punctuation)) return false;
  rest_.remove_prefix(1);
  return true;
}

// Empty if no whole value comes next.
std::string_view JsonChildren::take_value() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(kJsonSpace), rest_.size()));
  std::size_t size = scalar_size(rest_);
  if (rest_.starts_with('[') || rest_.starts_with('{')) {
    int depth = 0;
    do {
      const char c = rest_[size];
      depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
      const std::size_t step = c == '"' ? scalar_size(rest_.substr(size)) : 1;
      size += step;
      if (step == 0 || (depth > 0 && size == rest_.size())) return {};
    } while (depth > 0);
  }
  const std::string_view value = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return value;
}

std::optional<JsonChildren::Child> JsonChildren::next() {
  if (take(is_object_ ? '}' : ']')) {
    closed_ = rest_.find_first_not_of(kJsonSpace) == std::string_view::npos;
    return std::nullopt;
  }
  if (!is_first_ && !take(',')) return std::nullopt;
  is_first_ = false;
  Child child;
  if (is_object_ && (!(child.key = take_value()).starts_with('"') || !take(':'))) return std::nullopt;
  child.value = take_value();
  return child.value.empty() ? std::nullopt : std::optional(child);
}

bool is_about_a_puzzle(std::string_view value) {
  std::ptrdiff_t cells = 0;
  while (!value.empty() && cells <= 2 * kPlateCells) {
    if (value[0] == '{') return true;
    const std::size_t size = scalar_size(value);
    if (value[0] == '"' && size == 0) break;
    if (size > 0)
      cells += value[0] == '"'
                   ? std::ssize(value.substr(0, size)) - 2 - std::ranges::count(value.substr(0, size), ' ')
                   : 1;
    value.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return cells > 2 * kPlateCells;
}

}  // namespace platemaze::internal
