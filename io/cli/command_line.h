#pragma once

#include <functional>
#include <set>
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

// An option or an operand. The parser, --help, the man page and completion are all made from these.
struct Option {
  enum class Kind { kFlag, kValue, kRepeatedValue, kOperand, kOperands };

  Kind kind;
  std::string names;  // such as "-o,--output", or FILE for an operand
  std::string value_name;
  std::string help;
  // Throws std::invalid_argument to say what the value should have been.
  std::function<void(const std::string& value)> set;
  std::vector<std::string> choices;  // to complete

  [[nodiscard]] bool is_operand() const { return kind == Kind::kOperand || kind == Kind::kOperands; }
  [[nodiscard]] bool takes_value() const { return kind == Kind::kValue || kind == Kind::kRepeatedValue; }
  [[nodiscard]] std::string long_name() const { return names.substr(names.find(',') + 1); }
  [[nodiscard]] bool is_named(std::string_view word) const;
};

// A command defines its options as it starts. This starts it, and stops it when it comes to parse them.
std::vector<Option> options_of(const Command& command);

// Thrown by parse(), for the caller to print what was asked for.
struct HelpWanted {};
struct VersionWanted {};

// A mistake on the command line, which earns a pointer to --help.
class BadUsage : public BadInput {
  using BadInput::BadInput;
};

// One command's options. CLI11 parses them, behind this class because its header is slow to compile.
class CommandLine {
 public:
  using Setter = decltype(Option::set);
  template <class Value>
  using Choices = std::vector<std::pair<std::string_view, Value>>;

  explicit CommandLine(std::vector<std::string> arguments);

  void flag(const std::string& names, bool& target, const std::string& help);
  void option(const std::string& names, const std::string& value_name, const Setter& set,
              const std::string& help, std::vector<std::string> choices = {});
  // Each occurrence is passed to `set`.
  void repeatable(const std::string& names, const std::string& value_name, const Setter& set,
                  const std::string& help, std::vector<std::string> choices = {});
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
    std::vector<std::string> words;
    for (const auto& choice : choices)
      (listed += listed.empty() ? "" : "|") += words.emplace_back(choice.first);
    const auto set = [=, &target](const std::string& text) {
      for (const auto& [name, value] : choices) {
        if (name == text) return void(target = value);
      }
      throw std::invalid_argument("expected one of " + listed);
    };
    option(names, listed, set, help, words);
  }

  // Removes `--` and returns what followed it. Call this before parse().
  std::vector<std::string> take_after_dashes();

  void parse();

  // Whether the option was on the command line.
  [[nodiscard]] bool has(const std::string& name) const { return given_.contains(name); }

 private:
  template <class Number>
  static std::string shortest_text(Number number) {
    std::string text;
    append_number(text, number);
    return text;
  }

  friend std::vector<Option> options_of(const Command& command);

  std::vector<Option> options_;
  std::vector<std::string> arguments_;
  std::set<std::string> given_;
  bool only_defining_ = false;
};

}  // namespace platemaze::internal
