#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"

// CLI11 does the work. The commands reach it through these classes, because its header is slow to compile.
namespace CLI {
class App;
class Option;
}  // namespace CLI

namespace platemaze::internal {

class CommandLine;

// A mistake on the command line, which earns a pointer to --help.
class BadUsage : public BadInput {
  using BadInput::BadInput;
};

// Takes an option's value, or throws std::invalid_argument to say what it should have been.
using Setter = std::function<void(const std::string& value)>;

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Number>
Number number_within(std::string_view text, Number lowest, Number highest) {
  const auto number = parse_number<Number>(text);
  if (number >= lowest && number <= highest) return *number;
  throw std::invalid_argument(fmt::format("expected a {} from {} to {}",
                                          std::is_integral_v<Number> ? "whole number" : "number", lowest,
                                          highest));
}

// The same for a count, which may end in k, M or G.
std::uint64_t count_within(std::string_view text, std::uint64_t lowest, std::uint64_t highest);

// The options under one heading of a command's help. Names are written as "-o,--output". Parsing, the help,
// the man page, completion and --config all follow from one call.
class OptionGroup {
 public:
  OptionGroup(CommandLine& line, std::string_view heading);

  [[nodiscard]] const std::string& heading() const { return heading_; }

  void flag(const std::string& names, bool& target, const std::string& help);
  // If it is repeated, the last value counts. The choices are for completion.
  void option(const std::string& names, const std::string& value_name, const Setter& set,
              const std::string& help, std::vector<std::string> choices = {});
  // Each value is passed to `set`.
  void repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                  const std::string& help, std::vector<std::string> choices = {});
  void text(const std::string& names, const std::string& value_name, std::string& target,
            const std::string& help);
  // The name of a file to write, which may not be that of --config.
  void file(const std::string& names, std::string& target, const std::string& help);

  template <class Target, class Number>
  void number(const std::string& names, const std::string& value_name, Target& target, Number lowest,
              Number highest, const std::string& help) {
    const auto set = [=, &target](const std::string& value) {
      target = number_within(value, lowest, highest);
    };
    option(names, value_name, set, help);
  }

  template <class Target>
  void count(const std::string& names, const std::string& value_name, Target& target, std::uint64_t lowest,
             std::uint64_t highest, const std::string& help) {
    const auto set = [=, &target](const std::string& value) {
      target = count_within(value, lowest, highest);
    };
    option(names, value_name, set, help);
  }

  template <class Value, class Target>
  void choice(const std::string& names, Target& target, const Choices<Value>& choices,
              const std::string& help) {
    std::string listed;
    std::vector<std::string> words;
    for (const auto& choice : choices)
      (listed += listed.empty() ? "" : "|") += words.emplace_back(choice.first);
    const auto set = [=, &target](const std::string& value) {
      const auto found = std::ranges::find(choices, value, &Choices<Value>::value_type::first);
      if (found == choices.end()) throw std::invalid_argument("expected one of " + listed);
      target = found->second;
    };
    option(names, listed, set, help, words);
  }

 private:
  CommandLine& line_;
  std::string heading_;
};

struct HelpSection {
  std::string heading;
  std::vector<std::pair<std::string, std::string>> entries;  // each a name and what it means
};

using Action = std::function<ExitStatus()>;

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view description;  // a paragraph to a line
  std::string_view examples;
  // Adds the command's options, and returns what to do once they are parsed.
  Action (*define)(CommandLine& line);
};

// A command is written as a class whose constructor adds the options, and whose `run` does the work.
template <class Class>
Action defined_by(CommandLine& line) {
  return [&line, command = std::make_shared<Class>(line)] { return command->run(line); };
}

// One command and its options. No other command is defined, which keeps start-up quick.
class CommandLine {
  friend OptionGroup;
  std::vector<std::string> headings_;  // the groups add themselves, so this comes first

 public:
  explicit CommandLine(const Command& command);
  CommandLine(const CommandLine&) = delete;
  ~CommandLine();

  // The help has the groups in this order.
  OptionGroup puzzles{*this, "Which puzzles"};
  OptionGroup claims{*this, "Claimed answers"};
  OptionGroup timing{*this, "Timing"};
  OptionGroup solvers{*this, "Running solvers"};
  OptionGroup output{*this, "Output"};
  OptionGroup input{*this, "Input"};
  OptionGroup marking{*this, "Grading students' solvers"};
  OptionGroup diagnosis{*this, "Finding bugs"};
  OptionGroup confinement{*this, "Confinement"};
  OptionGroup tools{*this, "Other languages and compilers"};
  OptionGroup parallelism{*this, "Parallelism"};
  OptionGroup search{*this, "Search"};
  OptionGroup general{*this, "General"};
  HelpSection appendix;  // follows them, to explain an option's choices

  void operand(const std::string& name, std::string& target, const std::string& help);
  void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);
  // The words after `--` go here, and are not operands.
  void words_after_dashes(std::vector<std::string>& target) { after_dashes_ = &target; }
  void keep_out_of_config(const std::string& name);

  // Parses the arguments, which lack the command's name, and runs the command or prints its help.
  ExitStatus run(std::vector<std::string> arguments);

  // Whether the option was given, here or by --config. A flag that is set to false was not.
  [[nodiscard]] bool has(const std::string& name) const;
  [[nodiscard]] bool takes_value(const std::string& word) const;

  // The whole command, as it was typed.
  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

  // These are for the help and for completion.
  [[nodiscard]] const Command& command() const { return command_; }
  [[nodiscard]] std::vector<std::string> option_names() const;
  [[nodiscard]] const CLI::App& parser() const { return *parser_; }
  [[nodiscard]] std::span<const std::string> headings() const { return headings_; }
  [[nodiscard]] std::vector<std::string> choices_for(const std::string& name) const;

 private:
  CLI::Option* add(const std::string& names, const Setter& set, const std::string& help);
  void parse(std::vector<std::string> arguments);
  void apply_config();

  const Command& command_;
  std::unique_ptr<CLI::App> parser_;
  std::map<const CLI::Option*, std::vector<std::string>> choices_;
  std::vector<std::string>* after_dashes_ = nullptr;
  std::vector<std::string> words_;
  std::vector<std::string> operands_;
  std::string config_path_;
  std::string from_config_;                                 // the names of the options that it gave
  std::map<std::string, const std::string*> output_paths_;  // by option
  Action action_;
};

}  // namespace platemaze::internal
