#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace platemaze::internal {

// CLI11 reads [a,b] as a list, has meanings for {} and %%, and passes over the empty value in `--output=`. A
// mark in front, which no argument can hold, makes it leave such a value alone.
constexpr char kLiteralMark = '\0';

inline std::string unmarked(std::string text) {
  std::erase(text, kLiteralMark);
  return text;
}

struct ConfigEntry {
  std::string option;  // its long name
  std::vector<std::string> values;
};

// What the TOML text has for one command. Throws BadInput if any section has a key that is not an option.
std::vector<ConfigEntry> config_for(std::string_view command, std::string_view text);

}  // namespace platemaze::internal
