#include "io/cli/solver_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "io/base/os/files/paths.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

// Tools run in a private folder, where a relative path would mean something else.
Arguments command_from(std::string_view text) {
  Arguments command = split_command(text);
  if (command[0].find('/') != std::string::npos && !command[0].starts_with('{'))
    command[0] = std::filesystem::absolute(command[0]);
  return command;
}

// The same goes for a file among the flags, or a folder after -I or -L.
Arguments flags_from(std::string_view text) {
  Arguments flags = split_command(text);
  for (std::string& flag : flags) {
    const std::size_t start = flag.starts_with("-I") || flag.starts_with("-L") ? 2 : 0;
    if (std::error_code error; std::filesystem::exists(flag.substr(start), error))
      flag = flag.substr(0, start) + std::filesystem::absolute(flag.substr(start)).native();
  }
  return flags;
}

// NAME=.EXT[,.EXT]
Language language_from(std::string_view text) {
  const std::string name(text.substr(0, text.find('=')));
  Language language = {.name = name, .title = name, .outline = outline_of_any_script, .is_script = true};
  for (std::string_view rest = text.substr(name.size()); !rest.empty();) {
    const std::string_view extension = rest.substr(1, rest.find(',', 1) - 1);
    rest.remove_prefix(1 + extension.size());
    language.extensions.push_back(lower_cased(std::string(extension)));
  }
  const auto is_extension = [](const std::string& each) {
    return each.size() > 1 && each.find_last_of("./") == 0;
  };
  if (name.empty() || printable(name) != name || language.extensions.empty() ||
      !std::ranges::all_of(language.extensions, is_extension)) {
    throw std::invalid_argument("expected NAME=.EXT, such as ruby=.rb");
  }
  return language;
}

}  // namespace

SolverOptions::SolverOptions(CommandLine& line, std::string_view usual_batch_size) {
  const auto option = [this](OptionGroup& group, const std::string& name, const char* value_name,
                             const Setter& set, const std::string& help) {
    group.repeatable(name, value_name, remembered(name, set), help);
  };
  line.solvers.flag("--batch", batch_,
                    "The solver reads puzzles until its input ends, and answers each. Without this, each "
                    "puzzle gets its own process");
  line.solvers.flag("--batch-count", batch_count_,
                    "As --batch, but the input starts with the number of puzzles");
  option(
      line.solvers, "--time-limit", "SECONDS",
      [this](const std::string& text) { run_.seconds = number_within(text, 0.001, 86400.0); },
      "The most CPU time for one puzzle (default: 2 for C++, and up to 8 for other languages)");
  option(
      line.solvers, "--memory-limit", "MB",
      [this](const std::string& text) { run_.megabytes = number_within(text, 1, 1 << 24); },
      "The most resident memory (default: 512 for C++, and more for some languages)");
  option(
      line.solvers, "--batch-size", "N",
      [this](const std::string& text) { batch_size_ = count_within(text, 1, 1'000'000); },
      fmt::format("How many puzzles each process of a batch solver gets (default: {})", usual_batch_size));
  option(
      line.tools, "--language", "NAME=.EXT[,.EXT]",
      [this](const std::string& text) { added_.push_back(language_from(text)); },
      "Add a language, and say with --run or --compile how to use it. Built in are c, cpp, rust, go, java, "
      "kotlin, csharp, python and node");
  line.tools.flag("--pypy", pypy_, "Run Python with pypy3");
  option(line.solvers, "--flags", "LANG=FLAGS", overriding(&Language::flags),
         "Add flags to a language's compile command, as in 'cpp=-O3 -march=native'");
  option(line.tools, "--compile", "LANG=COMMAND", overriding(&Language::compile),
         "Replace the compile command, as in 'cpp=clang++ -O2 -o {program} {sources}'. {program} is the file "
         "to build. No shell is used");
  option(line.tools, "--run", "LANG=COMMAND", overriding(&Language::run),
         "Replace the run command, as in 'python=python3.12 {folder}/{source}'. That path is the source's "
         "copy. Both commands may also use {origin} (the original's folder), {class} (Java's main class), "
         "{flags} (from --flags) and {heap} (in MB)");
  option(
      line.tools, "--wrapper", "COMMAND",
      [this](const std::string& text) { run_.wrapper = command_from(text); },
      "Put this in front of every compile and run, inside the confinement. {folder} has the solver's copy, "
      "and {work} is its working folder");
  option(
      line.confinement, "--allow", "PATH",
      [this](const std::string& path) {
        if (real_path(path).empty()) throw std::invalid_argument("there is no such file or folder");
        run_.confinement.allowed.push_back(real_path(path));
      },
      "Let solvers and their compilers read and run this too");
  option(
      line.confinement, "--env", "NAME",
      [this](const std::string& name) {
        if (name.empty() || contains(name, "="))
          throw std::invalid_argument("give only the variable's name, and set its value in your shell");
        run_.confinement.variables.push_back(name);
      },
      "Pass this environment variable on to them");
  unconfined_ = variable("PLATEMAZE_UNCONFINED") == "1";
  line.confinement.flag("--unconfined", unconfined_,
                        "Run them with your own rights and environment, as PLATEMAZE_UNCONFINED=1 also does");
}

Setter SolverOptions::remembered(const std::string& name, const Setter& set) {
  return [this, name, set](const std::string& text) {
    set(text);
    given_.insert(given_.end(), {name, text});
  };
}

Setter SolverOptions::overriding(Arguments Language::*step) {
  return [this, step](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos)
      throw std::invalid_argument(step == &Language::flags ? "expected LANG=FLAGS" : "expected LANG=COMMAND");
    const std::string words = text.substr(equals + 1);
    overrides_.push_back(
        {text.substr(0, equals), step, step == &Language::flags ? flags_from(words) : command_from(words)});
  };
}

RunOptions SolverOptions::run_options() const {
  RunOptions options = run_;
  options.confinement.is_on = !unconfined_;
  return options;
}

Batching SolverOptions::batching() const {
  return batch_count_ ? Batching::kCounted : batch_ || batch_size_ ? Batching::kOn : Batching::kOff;
}

std::vector<Language> SolverOptions::languages() const {
  std::vector<Language> languages = built_in_languages(pypy_);
  for (const Language& added : added_) {
    for (Language& other : languages)
      std::erase_if(other.extensions, [&](const std::string& each) {
        return other.name != added.name && std::ranges::count(added.extensions, each) > 0;
      });
    const auto known = std::ranges::find(languages, added.name, &Language::name);
    if (known == languages.end()) {
      languages.push_back(added);
    } else {
      known->extensions.insert(known->extensions.end(), added.extensions.begin(), added.extensions.end());
    }
  }
  for (const Override& change : overrides_) {
    const auto language = std::ranges::find(languages, change.language, &Language::name);
    if (language == languages.end()) {
      std::string known;
      for (const Language& each : languages) known += ' ' + each.name;
      throw BadUsage(fmt::format("there is no language {}; add it with --language, or use one of{}",
                                 quoted_excerpt(change.language), known));
    }
    Arguments& words = (*language).*change.step;
    if (change.step != &Language::flags) words.clear();
    for (Arguments* list : {&words, &language->user_words})
      std::ranges::copy(change.command, std::back_inserter(*list));
    if (change.step == &Language::compile) language->project.reset();
  }
  for (Language& language : languages) {
    if (language.run.empty() && language.compile.empty())
      throw BadUsage(fmt::format("say how to run {0}, as in --run '{0}=COMMAND {{source}}'", language.name));
    if (language.run.empty()) language.run = {"{program}"};
    if (language.flags.empty() || std::ranges::count(language.compile, "{flags}") > 0) continue;
    if (language.is_script && std::ranges::count(language.run, "{program}") == 0)
      throw BadUsage(
          fmt::format("{0} is not compiled, so put its flags in --run '{0}=COMMAND'", language.name));
    language.compile.emplace_back("{flags}");
  }
  return languages;
}

Arguments SolverOptions::as_arguments() const {
  Arguments arguments = given_;
  if (batch_ || batch_count_) arguments.emplace_back(batch_count_ ? "--batch-count" : "--batch");
  if (pypy_) arguments.emplace_back("--pypy");
  if (unconfined_) arguments.emplace_back("--unconfined");
  return arguments;
}

}  // namespace platemaze::internal
