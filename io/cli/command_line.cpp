#include "io/cli/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>

#include "io/system/output.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

void set_or_explain(const std::string& names, const CommandLine::Setter& set, const std::string& value) {
  try {
    set(value);
  } catch (const std::invalid_argument& error) {
    throw BadUsage(fmt::format("{} {}: {}", names.substr(names.find("--")), quoted_excerpt(value),
                               printable(error.what())));
  }
}

}  // namespace

struct CommandLine::Parser : CLI::App {
  using App::App;
};

CommandLine::CommandLine(const Command& command, std::vector<std::string> arguments)
    : parser_(std::make_unique<Parser>(std::string(command.summary) + '.',
                                       fmt::format("platemaze {}", command.name))),
      arguments_(std::move(arguments)) {
  parser_->footer(fmt::format("Examples:\n{}", command.examples));
  parser_->set_help_flag("-h,--help", "Show this help");
}

CommandLine::~CommandLine() = default;

void CommandLine::flag(const std::string& names, bool& target, const std::string& help) {
  parser_
      ->add_flag_callback(
          names, [&target] { target = true; }, help)
      ->disable_flag_override();
}

void CommandLine::option(const std::string& names, const std::string& value_name, const Setter& set,
                         const std::string& help) {
  parser_
      ->add_option_function<std::string>(
          names, [=](const std::string& value) { set_or_explain(names, set, value); }, help)
      ->option_text(value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
}

void CommandLine::repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                             const std::string& help) {
  const auto set_each = [=](const CLI::results_t& values) {
    for (const std::string& value : values) set_or_explain(names, set, value);
    return true;
  };
  parser_->add_option(names, set_each, help)
      ->option_text(value_name)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

void CommandLine::text(const std::string& names, const std::string& value_name, std::string& target,
                       const std::string& help) {
  const auto set = [&target](const std::string& value) {
    if (value.empty()) throw std::invalid_argument("it cannot be empty");
    target = value;
  };
  option(names, value_name, set, help);
}

void CommandLine::operands(const std::string& name, std::vector<std::string>& target,
                           const std::string& help) {
  parser_->add_option(name, target, help)->option_text("...");
}

void CommandLine::operand(const std::string& name, std::string& target, const std::string& help) {
  parser_->add_option(name, target, help)->option_text(" ");
}

std::vector<std::string> CommandLine::take_after_dashes() {
  const auto dashes = std::ranges::find(arguments_, "--");
  if (dashes == arguments_.end()) return {};
  std::vector<std::string> after(dashes + 1, arguments_.end());
  arguments_.erase(dashes, arguments_.end());
  return after;
}

void CommandLine::parse() {
  for (std::string& argument : arguments_) {
    // CLI11 would read a file named [a,b] as a list of two.
    if (argument.starts_with('[') && argument.ends_with(']')) argument.insert(0, "./");
  }
  try {
    parser_->parse(std::vector<std::string>(arguments_.rbegin(), arguments_.rend()));
  } catch (const CLI::CallForHelp&) {
    write_file("-", parser_->help());
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw BadUsage(printable(error.what()));
  }
}

bool CommandLine::has(const std::string& name) const { return parser_->count(name) > 0; }

}  // namespace platemaze::internal
