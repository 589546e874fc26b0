#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/text/errors.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

class CommandLine;

struct Command {
  std::string_view name;
  std::string_view summary;
  std::string_view examples;
  ExitStatus (*run)(CommandLine& line);
};

// Thrown by parse() once it has printed what was asked for.
struct HelpShown {};

// A mistake on the command line, which earns a pointer to --help.
class BadUsage : public BadInput {
  using BadInput::BadInput;
};

// One command's options. This is a thin wall around CLI11, whose header is slow to compile.
class CommandLine {
 public:
  // May throw std::invalid_argument to say what the value should have been.
  using Setter = std::function<void(const std::string&)>;
  template <class Value>
  using Choices = std::vector<std::pair<std::string_view, Value>>;

  CommandLine(const Command& command, std::vector<std::string> arguments);
  ~CommandLine();

  void flag(const std::string& names, bool& target, const std::string& help);
  void option(const std::string& names, const std::string& value_name, const Setter& set,
              const std::string& help);
  // Each occurrence is passed to `set`.
  void repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                  const std::string& help);
  void text(const std::string& names, const std::string& value_name, std::string& target,
            const std::string& help);
  void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void operand(const std::string& name, std::string& target, const std::string& help);

  template <class Number>
  static Number number_within(std::string_view text, Number lowest, Number highest) {
    const auto number = parse_number<Number>(text);
    if (number >= lowest && number <= highest) return *number;
    throw std::invalid_argument(
        std::string(std::is_integral_v<Number> ? "expected a whole number" : "expected a number") + " from " +
        shortest_text(lowest) + " to " + shortest_text(highest));
  }

  template <class Target, class Number>
  void number(const std::string& names, const std::string& value_name, Target& target, Number lowest,
              Number highest, const std::string& help) {
    option(
        names, value_name,
        [=, &target](const std::string& text) { target = number_within(text, lowest, highest); }, help);
  }

  template <class Value, class Target>
  void choice(const std::string& names, Target& target, const Choices<Value>& choices,
              const std::string& help) {
    std::string listed;
    for (const auto& choice : choices) (listed += listed.empty() ? "" : "|") += choice.first;
    const auto set = [=, &target](const std::string& text) {
      for (const auto& [name, value] : choices) {
        if (name == text) return void(target = value);
      }
      throw std::invalid_argument("expected one of " + listed);
    };
    option(names, listed, set, help);
  }

  // Removes `--` and returns what followed it. Call this before parse().
  std::vector<std::string> take_after_dashes();

  void parse();

  // Whether the option was on the command line.
  [[nodiscard]] bool has(const std::string& name) const;

 private:
  template <class Number>
  static std::string shortest_text(Number number) {
    std::string text;
    append_number(text, number);
    return text;
  }

  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::vector<std::string> arguments_;
};

}  // namespace platemaze::internal
