#include "io/cli/solver_options.h"

#include <algorithm>
#include <filesystem>

namespace platemaze::internal {
namespace {

// Tools run in a private folder, where a relative path would mean something else.
Arguments command_from(std::string_view text) {
  Arguments command = split_command(text);
  if (command[0].find('/') != std::string::npos && !command[0].starts_with('{'))
    command[0] = std::filesystem::absolute(command[0]);
  return command;
}

}  // namespace

SolverOptions::SolverOptions(CommandLine& line) {
  const auto option = [&](const std::string& name, const char* value_name, const CommandLine::Setter& set,
                          const char* help) {
    line.repeatable(name, value_name, remembered(name, set), help);
  };
  option(
      "--time-limit", "SECONDS",
      [this](const std::string& text) { run_.seconds = CommandLine::number_within(text, 0.001, 86400.0); },
      "CPU time for a puzzle (default: 2; JVM 5; Python, Node 8)");
  option(
      "--memory-limit", "MB",
      [this](const std::string& text) { run_.megabytes = CommandLine::number_within(text, 1, 1 << 24); },
      "Resident memory (default: 512; JVM 1040; Python, Node 1056)");
  line.flag("--batch", batch_, "Feed one process 100 puzzles, up to end of input");
  line.flag("--batch-count", batch_count_, "The same, with their number on a first line");
  line.flag("--pypy", pypy_, "Run Python with pypy3");
  option("--compile", "LANG=COMMAND", overriding(&Language::compile),
         "Such as 'cpp=clang++ -O2 -o {program} {sources}'");
  option("--run", "LANG=COMMAND", overriding(&Language::run),
         "Such as 'python=python3.12 {folder}/{source}'");
  option(
      "--wrapper", "COMMAND", [this](const std::string& text) { run_.wrapper = command_from(text); },
      "Compile and run inside this. Without one there is NO SANDBOX");
}

CommandLine::Setter SolverOptions::remembered(const std::string& name, const CommandLine::Setter& set) {
  return [this, name, set](const std::string& text) {
    set(text);
    given_.insert(given_.end(), {name, text});
  };
}

CommandLine::Setter SolverOptions::overriding(Arguments Language::*step) {
  return [this, step](const std::string& text) {
    const std::string name = text.substr(0, text.find('='));
    std::string known;
    for (const Language& language : built_in_languages()) {
      if (language.name == name && name != text)
        return overrides_.push_back({name, step, command_from(text.substr(name.size() + 1))});
      known += ' ' + language.name;
    }
    throw std::invalid_argument("expected LANG=COMMAND, with LANG one of" + known);
  };
}

Batching SolverOptions::batching() const {
  return batch_count_ ? Batching::kCounted : batch_ ? Batching::kOn : Batching::kOff;
}

std::vector<Language> SolverOptions::languages() const {
  std::vector<Language> languages = built_in_languages(pypy_);
  for (const Override& change : overrides_)
    (*std::ranges::find(languages, change.language, &Language::name)).*change.step = change.command;
  return languages;
}

Arguments SolverOptions::as_arguments() const {
  Arguments arguments = given_;
  if (batch_ || batch_count_) arguments.emplace_back(batch_count_ ? "--batch-count" : "--batch");
  if (pypy_) arguments.emplace_back("--pypy");
  return arguments;
}

}  // namespace platemaze::internal
