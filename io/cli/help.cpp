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

constexpr std::string_view kManPageFrame =
#include "embedded/man-page.roff.inc"
    ;

// A command's options, or its operands if there is no heading.
std::vector<const CLI::Option*> options_under(const CommandLine& line, const std::string& heading) {
  return line.parser().get_options([&](const CLI::Option* option) {
    return heading.empty() ? option->get_positional() : option->get_group() == heading;
  });
}

std::string usage_of(const CommandLine& line) {
  std::string usage = fmt::format("platemaze {} [OPTIONS]", line.parser().get_name());
  for (const CLI::Option* operand : options_under(line, ""))
    usage += ' ' + CLI::Formatter().make_option_usage(operand);
  return usage;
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
  for (const CLI::Option* option : line.parser().get_options()) {
    if (option->nonpositional() && words.back().starts_with('-')) candidates.push_back(option->get_name());
  }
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
  CLI::Formatter formatter;
  formatter.column_width(12);
  return "Solves the plate-stacking maze, millions of puzzles a second.\n"
         "Usage: platemaze COMMAND [OPTIONS]\n" +
         formatter.make_subcommands(program_parser().get(), CLI::AppFormatMode::Normal) +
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

// CLI11's own page would have the groups in the order of definition, and newer releases rewrap the examples.
std::string help_for(const CommandLine& line) {
  const CLI::App& parser = line.parser();
  const CLI::Formatter formatter;
  std::string text = fmt::format("{}.\nUsage: {}\n{}", parser.get_description(), usage_of(line),
                                 formatter.make_positionals(&parser));
  for (const std::string& heading : line.headings()) {
    const auto options = options_under(line, heading);
    if (!options.empty()) text += formatter.make_group(heading, false, options);
  }
  return fmt::format("{}\nExamples:\n{}\n", text, parser.get_footer());
}

std::string man_page() {
  const CLI::Formatter formatter;
  std::string sections;
  for (const Command* command : kCommands) {
    const CommandLine line(*command);
    sections += fmt::format(".SS {}\n.B\n{}.PP\n{}", command->name, as_roff(usage_of(line)),
                            as_roff(std::string(command->summary) + '.'));
    const auto describe = [&](const std::string& heading) {
      for (const CLI::Option* option : options_under(line, heading)) {
        // The frame describes these once.
        if (option->get_group() == line.general.heading()) continue;
        const std::string form =
            formatter.make_option_name(option, heading.empty()) + formatter.make_option_opts(option);
        sections += ".TP\n.B\n" + as_roff(form) + as_roff(option->get_description());
      }
    };
    describe("");
    std::ranges::for_each(line.headings(), describe);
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
