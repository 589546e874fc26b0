#include "io/cli/suggestions.h"

#include <filesystem>
#include <numeric>

#include "io/base/os/files/input_file.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/cli/commands.h"
#include "io/puzzles/stream/endings.h"
#include "io/puzzles/stream/overwriting.h"
#include "io/runner/command_text.h"

namespace platemaze::internal {
namespace {

// Each name, and the words that people type for it.
constexpr auto kSynonyms = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"check", "test judge grade"},
    {"bench", "time"},
    {"--version", "version -v -V"},
    {"--to", "--format --as --csv --json"},
    {"--workload", "--suite --family"},
    {"--thread-counts", "--threads -j"},
    {"--time-limit", "--timeout"},
    {"--count", "--sample"},
    {"--sample", "--count -n"},
});

// The fewest letters to add, remove or change.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i)
      diagonal = std::exchange(
          row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != to[i - 1] ? 1 : 0)}));
  }
  return row.back();
}

std::string did_you_mean(std::string_view word, const std::vector<std::string>& names) {
  std::string_view best;
  std::size_t least = word.size() - std::ranges::count(word, '-') > 4 ? 3 : 2;
  for (const std::string& name : names) {
    const auto* const entry = std::ranges::find(kSynonyms, name, &decltype(kSynonyms)::value_type::first);
    const bool is_synonym = entry != kSynonyms.end() && is_listed(word, entry->second);
    const bool is_start = word.size() > 2 && (name.starts_with(word) || word.starts_with(name));
    const std::size_t distance = is_synonym ? 0 : is_start ? 1 : edit_distance(word, name);
    // Nobody should leave confinement by a slip.
    if (distance >= least || name == "--unconfined") continue;
    least = distance;
    best = name;
  }
  return best.empty() ? "" : fmt::format("; did you mean `{}`?", best);
}

}  // namespace

std::string suggestion_for_command(const std::string& word) {
  if (holds_code(word)) return "; to test that solver, put `check` before it";
  if (is_readable_file(word)) return "; to solve that file, put `solve` before it";
  std::vector<std::string> names = {"--version"};
  for (const Command* command : kCommands) names.emplace_back(command->name);
  return did_you_mean(word, names);
}

std::string suggestion_for_word(const CommandLine& line, const std::string& word) {
  if (word.starts_with('-')) {
    return did_you_mean(word.substr(0, word.starts_with("--") ? word.find('=') : 2), line.option_names());
  }
  if (&line.command() != &kGenerateCommand) return "";
  const auto is_choice_of = [&](const char* option) {
    return std::ranges::count(line.choices_for(option), word) > 0;
  };
  const std::string_view option = is_choice_of("--workload")                         ? "--workload"
                                  : is_choice_of("--to")                             ? "--to"
                                  : has_known_ending(word) || word.ends_with(".txt") ? "-o"
                                  : is_made_of(word, "0123456789kMG")                ? "--count"
                                                                                     : "";
  return option.empty() ? "" : fmt::format("; did you mean `{} {}`?", option, shell_quoted({word}));
}

std::string with_suggestion(const std::string& error, const CommandLine& line,
                            std::span<const std::string> operands) {
  const Command* const command = &line.command();
  for (const std::string& operand : operands) {
    const std::string word = shell_quoted({operand});
    const bool is_last_of_several = &operand == &operands.back() && operands.size() > 1;
    if (is_last_of_several && error.starts_with("cannot open " + printable(operand) + ": No such") &&
        command != &kMergeCommand && command != &kVerifyCommand && !line.has("--output"))
      return fmt::format("{}\nIf you meant that as the output, give `-o {}`.", error, word);
    if (!error.starts_with(printable(operand) + ':') && !error.starts_with(printable(operand) + " is not"))
      continue;
    if (command == &kCheckCommand || command == &kBenchCommand) {
      if (holds_a_set(operand))
        return fmt::format(
            "{0} has puzzles, and is not a solver. To run a solver on them, give `--tests {0}`.", word);
    } else if (holds_code(operand)) {
      if (command != &kScaleCommand)
        return fmt::format("{}\nIf that file is a solver, test it with `platemaze check {}`.", error, word);
      return fmt::format(
          "`scale` measures platemaze itself, and its FILE is for puzzles.\nTo measure your solver, run "
          "`platemaze bench {} --batch --thread-counts 1,2`.",
          word);
    } else if (command == &kVerifyCommand && is_last_of_several && !holds_a_set(operand)) {
      return fmt::format("{}\nIf that file has the answers, give `--answers {}`.", error, word);
    }
  }
  return error;
}

void tell_if_repository(std::span<const std::string> folders, std::span<const Submission> submissions) {
  namespace fs = std::filesystem;
  if (std::error_code unknown; folders.size() != 1 || !fs::exists(fs::path(folders[0]) / ".git", unknown))
    return;
  // A project that its own tool builds is already taken as one solver.
  if (std::ranges::all_of(submissions, &fs::path::empty, &Submission::class_entry)) return;
  std::string example = "solver.cpp";
  for (const Submission& submission : submissions) {
    const auto* const code = std::get_if<SourceCode>(&submission.kind);
    if (code != nullptr && (example == "solver.cpp" || submission.person == "src"))
      example = code->entry.lexically_normal();
  }
  tell_user(
      fmt::format("{} is a Git repository, but a folder is taken as a class, with an entry for each person. "
                  "If you meant one solver, name its source instead, such as {}",
                  printable(folders[0]), shell_quoted({example})));
}

}  // namespace platemaze::internal
