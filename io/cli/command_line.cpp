#include "io/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <span>

#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

using enum Option::Kind;

struct OptionsDefined {};

// CLI11 reads [a,b] as a list, has meanings for {} and %%, and passes over the empty value in `--output=`. A
// mark in front, which no argument can hold, makes it leave such a value alone.
constexpr char kLiteralMark = '\0';

std::string marked_literal(std::string argument) {
  const std::size_t value = argument.starts_with("--") ? argument.find('=') + 1 : 0;
  if (value == argument.size() || argument.find_first_of("[{%", value) == value)
    argument.insert(value, 1, kLiteralMark);
  return argument;
}

std::string unmarked(std::string text) {
  std::erase(text, kLiteralMark);
  return text;
}

void set_or_explain(const Option& option, const std::string& value) {
  try {
    option.set(value);
  } catch (const std::invalid_argument& error) {
    throw BadUsage(
        fmt::format("{} {}: {}", option.long_name(), quoted_excerpt(value), printable(error.what())));
  }
}

CLI::Option* add_to(CLI::App& parser, const Option& option) {
  if (option.kind == kFlag) return parser.add_flag(option.names)->disable_flag_override();
  CLI::Option* added = parser.add_option(option.names)->type_name(option.value_name);
  if (option.kind == kOperands) added->expected(1, -1)->allow_extra_args();
  return option.kind == kOperand ? added : added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

}  // namespace

bool Option::is_named(std::string_view word) const {
  return word == long_name() || word == names.substr(0, names.find(','));
}

std::vector<Option> options_of(const Command& command) {
  CommandLine line({});
  line.only_defining_ = true;
  try {
    command.run(line);
  } catch (const OptionsDefined&) {
    return std::move(line.options_);
  }
  throw std::logic_error("a command did not parse its options");
}

CommandLine::CommandLine(std::vector<std::string> arguments) : arguments_(std::move(arguments)) {
  options_.push_back(
      {kFlag, "-h,--help", "", "Show this help", [](const std::string& /*value*/) { throw HelpWanted(); }});
  options_.push_back({kFlag, "--version", "", "Show the version and the kernels",
                      [](const std::string& /*value*/) { throw VersionWanted(); }});
}

void CommandLine::flag(const std::string& names, bool& target, const std::string& help) {
  options_.push_back({kFlag, names, "", help, [&target](const std::string& /*value*/) { target = true; }});
}

void CommandLine::option(const std::string& names, const std::string& value_name, const Setter& set,
                         const std::string& help, std::vector<std::string> choices) {
  options_.push_back({kValue, names, value_name, help, set, std::move(choices)});
}

void CommandLine::repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                             const std::string& help, std::vector<std::string> choices) {
  options_.push_back({kRepeatedValue, names, value_name, help, set, std::move(choices)});
}

void CommandLine::text(const std::string& names, const std::string& value_name, std::string& target,
                       const std::string& help) {
  const bool is_path = value_name == "FILE" || value_name == "DIR";
  const auto set = [&target, is_path](const std::string& value) {
    if (value.empty()) throw std::invalid_argument("it cannot be empty");
    if (is_path && value.size() > 1 && value[0] == '-')
      throw std::invalid_argument(
          "a name is missing before that option; if that is the name, put ./ before it");
    target = value;
  };
  option(names, value_name, set, help);
}

void CommandLine::operands(const std::string& name, std::vector<std::string>& target,
                           const std::string& help) {
  options_.push_back(
      {kOperands, name, "...", help, [&target](const std::string& value) { target.push_back(value); }});
}

void CommandLine::operand(const std::string& name, std::string& target, const std::string& help) {
  options_.push_back({kOperand, name, "", help, [&target](const std::string& value) { target = value; }});
}

std::vector<std::string> CommandLine::take_after_dashes() {
  const auto dashes = std::ranges::find(arguments_, "--");
  if (dashes == arguments_.end()) return {};
  std::vector<std::string> after(dashes + 1, arguments_.end());
  arguments_.erase(dashes, arguments_.end());
  return after;
}

// CLI11 sorts the arguments by option. The options then take their values in the order of definition, so
// that --help comes before any complaint.
void CommandLine::parse() {
  if (only_defining_) throw OptionsDefined();
  CLI::App parser;
  parser.set_help_flag();
  parser.allow_extras();
  for (const Option& option : options_) add_to(parser, option);
  std::vector<std::string> reversed(arguments_.size());
  std::transform(arguments_.rbegin(), arguments_.rend(), reversed.begin(), marked_literal);
  try {
    parser.parse(reversed);
  } catch (const CLI::ParseError& error) {
    throw BadUsage(printable(error.what()));
  }
  for (const Option& option : options_) {
    std::span<const std::string> values = parser.get_option(option.long_name())->results();
    if (values.empty()) continue;
    given_.insert(option.long_name());
    if (option.kind == kValue) values = values.last(1);
    for (const std::string& value : values) set_or_explain(option, unmarked(value));
  }
  for (const std::string& extra : parser.remaining()) {
    if (extra != "--") throw BadUsage(fmt::format("{} was not expected", quoted_excerpt(unmarked(extra))));
  }
}

}  // namespace platemaze::internal
