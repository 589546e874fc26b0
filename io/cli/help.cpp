#include "io/cli/help.h"

#include <fmt/format.h>

#include <utility>

#include "engine/kernel/kernel.h"
#include "io/cli/commands.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kManPageFrame =
#include "embedded/man-page.roff.inc"
    ;

std::string usage_of(const Command& command, std::span<const Option> options) {
  std::string usage = fmt::format("platemaze {} [OPTIONS]", command.name);
  for (const Option& option : options) {
    if (option.is_operand()) usage += fmt::format(" [{}{}]", option.names, option.value_name);
  }
  return usage;
}

std::string form_of(const Option& option) {
  return option.names + (option.value_name.empty() ? "" : ' ' + option.value_name);
}

std::string help_lines(std::span<const Option> options, bool operands) {
  constexpr std::size_t kHelpColumn = 30;
  std::string text;
  for (const Option& option : options) {
    if (option.is_operand() != operands) continue;
    std::string line = "  " + form_of(option);
    if (line.size() >= kHelpColumn) text += std::exchange(line, "") + '\n';
    text += fmt::format("{:{}}{}\n", line, kHelpColumn, option.help);
  }
  return text;
}

// Lines of text, with nothing that roff would take for a request or typeset.
std::string as_roff(std::string_view text) {
  std::string roff;
  while (!text.empty()) {
    roff += "\\&";
    for (const char c : take_line(text))
      roff += c == '\\'   ? "\\e"
              : c == '-'  ? "\\-"
              : c == '\'' ? "\\(aq"
              : c == '`'  ? "\\(ga"
                          : std::string(1, c);
    roff += '\n';
  }
  return roff;
}

// In a list, the choices follow what has been typed so far.
std::vector<std::string> after_last_comma(const std::string& word, std::vector<std::string> choices) {
  for (std::string& choice : choices) choice.insert(0, word, 0, word.rfind(',') + 1);
  return choices;
}

std::vector<std::string> candidates_for(std::span<const std::string> words) {
  std::vector<std::string> candidates;
  if (std::ranges::count(words.first(words.size() - 1), "--") > 0) return candidates;
  const auto named = std::find_if(words.begin(), words.end() - 1, command_named);
  const bool has_command = named != words.end() - 1;
  const std::string before = words.size() > 1 ? words[words.size() - 2] : "";
  for (const Option& option : options_of(has_command ? *command_named(*named) : kSolveCommand)) {
    if (option.takes_value() && option.is_named(before))
      return after_last_comma(words.back(), option.choices);
    if (!option.is_operand() && words.back().starts_with('-')) candidates.push_back(option.long_name());
  }
  if (has_command) return candidates;
  for (const Command* command : kCommands) candidates.emplace_back(command->name);
  return candidates;
}

}  // namespace

std::string overview() {
  std::string text =
      "Solves the plate-stacking maze, millions of puzzles a second.\n"
      "Usage: platemaze COMMAND [OPTIONS]\n";
  for (const Command* command : kCommands) {
    for (const auto& [first, job] : kCommandGroups) {
      if (command == first) text += fmt::format("\n{}:\n", job);
    }
    text += fmt::format("  {:10}{}\n", command->name, command->summary);
  }
  return text +
         "\n`platemaze COMMAND --help` lists a command's options; `platemaze --version` names the kernel.\n"
         "\nExamples:\n"
         "  platemaze solve puzzles.txt\n"
         "  platemaze < puzzle.txt\n";
}

std::string version() {
  std::string usable;
  for (const Kernel* kernel : usable_kernels()) usable += fmt::format(" {}", kernel->name);
  return fmt::format("platemaze {}\nkernel: {}\navailable kernels:{}\n", PLATEMAZE_VERSION,
                     best_kernel().name, usable);
}

std::string help_for(const Command& command) {
  const std::vector<Option> options = options_of(command);
  const std::string operands = help_lines(options, true);
  return fmt::format("{}.\nUsage: {}\n\n{}Options:\n{}\nExamples:\n{}\n", command.summary,
                     usage_of(command, options), operands.empty() ? "" : "Positionals:\n" + operands + '\n',
                     help_lines(options, false), command.examples);
}

std::string man_page() {
  std::string sections;
  for (const Command* command : kCommands) {
    const std::vector<Option> options = options_of(*command);
    sections += fmt::format(".SS {}\n.B\n{}.PP\n{}", command->name, as_roff(usage_of(*command, options)),
                            as_roff(std::string(command->summary) + '.'));
    for (const Option& option : options) {
      if (option.is_named("--help") || option.is_named("--version")) continue;
      sections += ".TP\n.B\n" + as_roff(form_of(option)) + as_roff(option.help);
    }
    sections += ".PP\nExamples:\n.nf\n" + as_roff(command->examples) + ".fi\n";
  }
  return fmt::format(kManPageFrame, fmt::arg("version", PLATEMAZE_VERSION), fmt::arg("commands", sections));
}

std::string completions_for(std::span<const std::string> typed) {
  // bash makes three words of --to=pairs.
  std::vector<std::string> words(typed.begin(), typed.end());
  if (!words.empty() && words.back() == "=") words.emplace_back();
  std::erase(words, "=");
  std::string text;
  if (words.empty()) return text;
  for (const std::string& candidate : candidates_for(words)) {
    if (candidate.starts_with(words.back())) text += candidate + '\n';
  }
  return text;
}

}  // namespace platemaze::internal
