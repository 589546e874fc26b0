#include "io/cli/help.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "engine/kernel/kernel.h"
#include "io/base/text/strings.h"
#include "io/cli/commands.h"
#include "io/puzzles/stream/output.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kAboutThePuzzle =
    "platemaze solves the plate-stacking maze. A puzzle is five plates of 5x5 cells, each open (1) or "
    "blocked "
    "(0), written as 25 lines of five cells. An arrangement stacks the plates into a cube, in any order and "
    "with "
    "any quarter turns. The answer is the fewest moves from a corner to the opposite corner in any "
    "arrangement, "
    "or -1 if there is no path.";

constexpr std::string_view kManPageFrame =
#include "embedded/man-page.roff.inc"
    ;

// Its operands, its options group by group, and any list of values. CLI11's own page would have the groups in
// the order of definition, and its layout differs between releases.
std::vector<HelpSection> sections_of(const CommandLine& line) {
  std::vector<HelpSection> sections = {{"Arguments"}};
  for (const std::string& heading : line.headings()) sections.push_back({heading});
  for (const CLI::Option* option : line.parser().get_options()) {
    const auto group = std::ranges::find(sections, option->get_group(), &HelpSection::heading);
    std::string name = replaced_all(option->get_name(option->get_positional(), true), ",", ", ");
    if (line.takes_value(option->get_name())) name += ' ' + option->get_type_name();
    (option->get_positional() ? sections.front() : *group)
        .entries.emplace_back(name, option->get_description());
  }
  sections.push_back(line.appendix);
  std::erase_if(sections, [](const HelpSection& section) { return section.entries.empty(); });
  return sections;
}

std::string usage_of(const CommandLine& line) {
  std::string usage = fmt::format("platemaze {} [OPTIONS]", line.command().name);
  for (const CLI::Option* option : line.parser().get_options()) {
    if (option->get_positional()) usage += ' ' + CLI::Formatter().make_option_usage(option);
  }
  return usage;
}

// The meaning starts at that column, and on the next line if the name is in its way.
std::string entry(std::string_view name, std::string_view meaning, std::size_t column) {
  std::string lines = paragraph(meaning, std::string(column, ' '));
  return name.size() + 4 > column ? fmt::format("  {}\n{}", name, lines)
                                  : lines.replace(2, name.size(), name);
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
  const CommandLine line(has_command ? *command_named(*named) : kSolveCommand);
  if (line.takes_value(before)) return after_last_comma(words.back(), line.choices_for(before));
  if (words.back().starts_with('-')) candidates = line.option_names();
  if (has_command) return candidates;
  for (const Command* command : kCommands) candidates.emplace_back(command->name);
  return candidates;
}

}  // namespace

ExitStatus print(const std::string& text) {
  write_file("-", text);
  return kSuccess;
}

std::string overview() {
  std::string text = "Usage: platemaze COMMAND [OPTIONS]\n\n" + paragraph(kAboutThePuzzle);
  for (const Command* command : kCommands) {
    if (command == &kSolveCommand) text += "\nSolving large sets:\n";
    if (command == &kScaleCommand) text += "\nMeasuring speed:\n";
    if (command == &kCheckCommand) text += "\nChecking other solvers:\n";
    text += entry(command->name, command->summary, 12);
  }
  return text +
         "\n`platemaze COMMAND --help` explains a command and lists its options.\n"
         "\nExamples:\n"
         "  platemaze generate --count 1M --seed 1 -o set.pmz\n"
         "  platemaze solve set.pmz -o answers.txt\n"
         "  platemaze check solver.cpp\n";
}

std::string version() {
  std::string usable;
  for (const Kernel* kernel : usable_kernels()) usable += fmt::format(" {}", kernel->name);
  return fmt::format("platemaze {}\nkernel: {}\navailable kernels:{}\n", PLATEMAZE_VERSION,
                     best_kernel().name, usable);
}

std::string help_for(const CommandLine& line) {
  std::string text = fmt::format("Usage: {}\n", usage_of(line));
  for (std::string_view rest = line.command().description; !rest.empty();)
    text += '\n' + paragraph(take_line(rest));
  for (const auto& [heading, entries] : sections_of(line)) {
    text += fmt::format("\n{}:\n", heading);
    for (const auto& [name, meaning] : entries) text += entry(name, meaning, 26);
  }
  return fmt::format("{}\nExamples:\n{}\n", text, line.command().examples);
}

std::string man_page() {
  std::string text;
  for (const Command* command : kCommands) {
    const CommandLine line(*command);
    text += fmt::format(".SS {}\n.B\n{}.PP\n{}", command->name, as_roff(usage_of(line)),
                        replaced_all(as_roff(command->description), "\n\\&", "\n.PP\n\\&"));
    for (const auto& [heading, entries] : sections_of(line)) {
      // The frame describes these once.
      if (heading == line.general.heading()) continue;
      text += fmt::format(".PP\n{}:\n", heading);
      for (const auto& [name, meaning] : entries) text += ".TP\n.B\n" + as_roff(name) + as_roff(meaning);
    }
    text += ".PP\nExamples:\n.nf\n" + as_roff(command->examples) + ".fi\n";
  }
  return fmt::format(kManPageFrame, fmt::arg("version", PLATEMAZE_VERSION),
                     fmt::arg("puzzle", as_roff(kAboutThePuzzle)), fmt::arg("commands", text));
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
