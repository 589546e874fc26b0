#include "io/runner/command_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "io/base/text/escaping.h"

namespace platemaze::internal {
namespace {

std::string quoted_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./=:,+@").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  const bool in_hex = printable(word) != word;
  std::string quoted = in_hex ? "$'" : "'";
  for (const char c : word) {
    if (in_hex && !is_plain(c)) {
      quoted += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    } else {
      quoted += c == '\'' ? "'\\''" : std::string(1, c);
    }
  }
  return quoted + '\'';
}

}  // namespace

Arguments split_command(std::string_view text) {
  Arguments words;
  bool in_word = false;
  char quote = 0;
  for (const char c : text) {
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c)) != 0) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw std::invalid_argument("a quote is not closed");
  if (words.empty()) throw std::invalid_argument("the command is empty");
  return words;
}

Arguments filled_in(const Arguments& command, const Placeholders& placeholders) {
  Arguments filled;
  for (std::string_view word : command) {
    filled.emplace_back();
    while (!word.empty()) {
      const std::size_t close = word[0] == '{' ? word.find('}') : std::string_view::npos;
      const auto found =
          close == std::string_view::npos ? placeholders.end() : placeholders.find(word.substr(1, close - 1));
      if (found == placeholders.end()) {
        filled.back() += word[0];
        word.remove_prefix(1);
      } else if (found->second.empty()) {
        word.remove_prefix(close + 1);
        if (word.empty() && filled.back().empty()) filled.pop_back();
      } else {
        filled.back() += found->second.front();
        filled.insert(filled.end(), found->second.begin() + 1, found->second.end());
        word.remove_prefix(close + 1);
      }
    }
  }
  return filled;
}

std::string shell_quoted(const Arguments& command) {
  std::string text;
  for (const std::string& word : command) (text += text.empty() ? "" : " ") += quoted_word(word);
  return text;
}

}  // namespace platemaze::internal
