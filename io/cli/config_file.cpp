#include "io/cli/config_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <set>
#include <sstream>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/cli/commands.h"

namespace platemaze::internal {
namespace {

// CLI11 2.1 would change some quoted text in silence: it cuts it at a #, strips inner quotes, and knows few
// escapes. It also misreads blanks and line ends in an array. So this removes the next statement from the
// text, and returns it on one line, with no comment and with each quoted text marked.
std::string take_statement(std::string_view& text) {
  std::string kept;
  bool in_array = false;
  if (contains_any(text.substr(0, text.find_first_of("#\r\n")), {R"(""")", "'''", "\u201C", "\u2018"}))
    throw BadInput("put text between plain quotes, with one at each end");
  do {
    char quote = 0;
    for (const char c : take_line(text)) {
      if (quote != 0) {
        if (quote == '"' && c == '\\') throw BadInput("put text that has a backslash in single quotes");
        if (c == quote) quote = 0;
        kept += c;
      } else if (c == '#') {
        break;
      } else if (c == '"' || c == '\'') {
        quote = c;
        kept += {c, kLiteralMark};
      } else {
        if (c == '[' || c == ']') in_array = c == '[';
        if (!in_array || (c != ' ' && c != '\t')) kept += c;
      }
    }
    if (quote != 0) throw BadInput("a quote is not closed");
  } while (in_array && !text.empty());
  if (in_array) throw BadInput("a [ is not closed");
  // CLI11 would take a bare key for `true`, even as the name of an output.
  const std::string_view statement = trimmed(kept);
  if (!statement.empty() && !statement.starts_with('[') && statement.find('=', 1) == std::string_view::npos)
    throw BadInput("expected KEY = VALUE");
  return kept;
}

std::vector<CLI::ConfigItem> items_in(std::string_view text) {
  std::stringstream lines;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view before = text.substr(0, text.size() - rest.size());
    try {
      lines << take_statement(rest) << '\n';
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("line {}: {}", std::ranges::count(before, '\n') + 1, error.what()));
    }
  }
  CLI::ConfigTOML toml;
  // No line holds this character, so nothing more is taken for a comment.
  toml.comment('\n');
  return toml.from_config(lines);
}

}  // namespace

std::vector<ConfigEntry> config_for(std::string_view command, std::string_view text) {
  std::vector<ConfigEntry> entries;
  std::set<std::pair<std::string, std::string>> seen;
  for (const CLI::ConfigItem& item : items_in(text)) {
    const std::string key = unmarked(item.name);
    const std::string section = unmarked(fmt::format("{}", fmt::join(item.parents, ".")));
    if (section.empty())
      throw BadInput(
          fmt::format("{} must be in a command's section, such as [{}]", quoted_excerpt(key), command));
    const Command* const owner = command_named(section);
    if (owner == nullptr) throw BadInput("there is no command " + quoted_excerpt(section));
    // These stand for the start and the end of a section.
    if (key == "++" || key == "--") continue;

    const CommandLine line(*owner);
    const CLI::Option* const option = line.parser().get_option_no_throw("--" + key);
    if (option == nullptr) throw BadInput(fmt::format("[{}] has no option {}", section, quoted_excerpt(key)));
    if (!option->get_configurable())
      throw BadInput(fmt::format("--{} can be given only on the command line", key));
    if (!seen.emplace(section, key).second) throw BadInput(fmt::format("[{}] has {} twice", section, key));
    if (item.inputs.size() != 1 && option->get_multi_option_policy() != CLI::MultiOptionPolicy::TakeAll)
      throw BadInput(fmt::format(
          "--{} takes one value, on one line; put it in quotes if it has a comma or a space", key));
    if (section == command) entries.push_back({option->get_name(), item.inputs});
  }
  return entries;
}

}  // namespace platemaze::internal
