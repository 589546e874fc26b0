#include "io/cli/config_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <sstream>

#include "io/cli/commands.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// CLI11 2.1 would change some quoted text in silence: it cuts it at a #, strips inner quotes, and knows few
// escapes. It also misreads a [ that ends a line. So it gets no comments and no escapes, each quoted text is
// marked, and each array is on one line.
std::string simplified(std::string_view text) {
  std::string kept;
  int array_start = 0;  // the line of a [ that is still open
  for (int number = 1; !text.empty(); ++number) {
    char quote = 0;
    for (const char c : take_line(text)) {
      if (quote == 0 && c == '#') break;
      if (quote == '"' && c == '\\')
        throw BadInput(fmt::format("line {}: put text that has a backslash in single quotes", number));
      if (quote == 0 && (c == '[' || c == ']')) array_start = c == '[' ? number : 0;
      kept += c;
      if (c == quote) {
        quote = 0;
      } else if (quote == 0 && (c == '"' || c == '\'')) {
        quote = c;
        kept += kLiteralMark;
      }
    }
    if (quote != 0) throw BadInput(fmt::format("line {}: a quote is not closed", number));
    if (array_start == 0) kept += '\n';
  }
  if (array_start != 0) throw BadInput(fmt::format("line {}: a [ is not closed", array_start));
  return kept;
}

std::vector<CLI::ConfigItem> items_in(std::string_view text) {
  std::istringstream lines(simplified(text));
  CLI::ConfigTOML toml;
  // No line holds this character, so nothing more is taken for a comment.
  toml.comment('\n');
  return toml.from_config(lines);
}

}  // namespace

std::vector<ConfigEntry> config_for(std::string_view command, std::string_view text) {
  std::vector<ConfigEntry> entries;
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
    if (item.inputs.size() != 1 && option->get_multi_option_policy() != CLI::MultiOptionPolicy::TakeAll)
      throw BadInput(fmt::format("--{} takes one value; put it in quotes if it has a comma or a space", key));
    if (section == command) entries.push_back({option->get_name(), item.inputs});
  }
  return entries;
}

}  // namespace platemaze::internal
