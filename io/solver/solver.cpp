#include "io/solver/solver.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/os/files/input_file.h"
#include "io/os/machine/locale.h"
#include "io/os/process/ulimits.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/hash.h"
#include "io/text/prose.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr Limits kCompilerLimits = {120, 4096};
constexpr double kCompilerSleep = 20;
constexpr std::size_t kMostHashed = std::size_t{256} << 20;

void need_program(const std::string& program, std::string_view advice) {
  if (!is_runnable(program))
    throw SystemError(fmt::format("{} was not found; {}", printable(program), advice));
}

constexpr std::array<std::string_view, 2> kLinkErrors = {"undefined reference", "multiple definition"};

// A compiler's output from its first error on, printable.
std::string first_error_in(std::string_view output) {
  constexpr std::size_t kLinesShown = 8;
  const std::size_t error = std::min({output.find("error:"), output.find("error["), output.find(": error "),
                                      output.find(kLinkErrors[0]), output.find(kLinkErrors[1])});
  if (error == std::string_view::npos) return printable_ends(output);
  return printable_lines(output.substr(output.rfind('\n', error) + 1), kLinesShown);
}

// Why a compiler's failure says nothing of the source, if that is so.
std::optional<std::string> fault_of_machine(const ProcessResult& ended, std::string_view complaint) {
  constexpr std::array<std::string_view, 9> kSignsOfWant = {"memory",
                                                            "allocate",
                                                            "map segment",
                                                            "open files",
                                                            "too large",
                                                            "size limit",
                                                            "temporarily unavailable",
                                                            "internal compiler error",
                                                            "terminated"};
  const auto says = [&](std::string_view sign) { return complaint.find(sign) != std::string_view::npos; };
  if (says("No space left on device") || says("Disk quota exceeded"))
    return "the disk is too full to compile";
  if (ended.stop == Stop::kStarved) return "the machine is too busy to compile";
  if (ended.was_killed_for_memory || says("Killed signal terminated program"))
    return "the compiler was killed, as if the machine had too little memory";
  const auto ulimit = ulimit_to_blame(ended, kCompilerLimits);
  if (ulimit && (ended.signal || std::ranges::any_of(kSignsOfWant, says)))
    return "the compiler failed, and " + *ulimit;
  // The shell's statuses for a command that it could not start.
  if (!ended.stop && (ended.signal || ended.exit_status == 126 || ended.exit_status == 127)) {
    return fmt::format(
        "the compiler could not run ({}): {}",
        ended.signal ? signal_name(*ended.signal) : fmt::format("exit status {}", ended.exit_status),
        printable(trimmed(complaint), 200));
  }
  return std::nullopt;
}

bool has_large_file(const fs::path& folder) {
  std::error_code gone;
  for (fs::recursive_directory_iterator entry(folder, gone); entry != fs::recursive_directory_iterator();
       entry.increment(gone)) {
    if (!entry->is_symlink(gone) && entry->is_regular_file(gone) && entry->file_size(gone) > kMostOutput &&
        !gone)
      return true;
  }
  return false;
}

}  // namespace

Limits limits_for(const Submission& submission, const RunOptions& options) {
  const Limits usual = submission.language() != nullptr ? submission.language()->limits : kNativeLimits;
  return {options.seconds.value_or(usual.seconds), options.megabytes.value_or(usual.megabytes)};
}

NotCompiled NotCompiled::from_message(std::string message) {
  std::string_view rest = message;
  const std::size_t link_error = std::min(rest.find(kLinkErrors[0]), rest.find(kLinkErrors[1]));
  const std::size_t error = std::min(rest.find("error"), rest.find("Error"));
  if (error != std::string_view::npos || link_error != std::string_view::npos)
    rest.remove_prefix(link_error < error ? link_error : rest.rfind('\n', error) + 1);
  return {std::string(take_line(rest)), std::move(message)};
}

Solver::Solver(const Submission& submission, RunOptions options, Supervisor& supervisor)
    : submission_(submission),
      options_(std::move(options)),
      supervisor_(supervisor),
      limits_(limits_for(submission, options_)) {
  // The rest of the limit is for the runtime itself.
  const std::int64_t heap = std::max<std::int64_t>(limits_.megabytes * 7 / 8 - 32, 8);
  placeholders_ = {{"folder", {folder_.path()}}, {"program", {program()}}, {"heap", {std::to_string(heap)}}};
  if (const auto* const code = std::get_if<SourceCode>(&submission.kind)) {
    copy_sources(*code, false);
  } else if (const auto* const executable = std::get_if<Executable>(&submission.kind)) {
    take_command({fs::absolute(executable->file)});
  } else {
    take_command(std::get<GivenCommand>(submission.kind).words);
  }
}

Solver Solver::with(FunctionRef<void(RunOptions&)> change) const {
  RunOptions options = options_;
  change(options);
  return {submission_, std::move(options), supervisor_};
}

// Compiling a copy leaves the user's folder alone, and lets it have the name that its tools want. Files keep
// their places around the entry point. Those from outside its folder, and headers, are also put beside it.
void Solver::copy_sources(const SourceCode& code, bool only_used) {
  const Language& language = *code.language;
  const fs::path origin = fs::absolute(code.entry).parent_path();
  std::vector<SourceCopy> copies = {
      {"", read_source(code.entry), true, printable(code.entry.filename().native())}};
  const auto is_taken = [&](const fs::path& name) {
    return std::ranges::count(copies, name, &SourceCopy::name) > 0;
  };
  for (const bool is_beside : {false, true}) {
    for (const Companion& companion : code.companions) {
      const fs::path relative = fs::absolute(companion.file).lexically_relative(origin);
      const bool is_outside = *relative.begin() == "..";
      const bool is_wanted = is_beside ? is_outside || language.has_header(relative) : !is_outside;
      fs::path name = is_beside ? relative.filename() : relative;
      if (!is_wanted || (only_used && !companion.is_used) || (is_taken(name) && !companion.is_compiled))
        continue;
      while (is_taken(name)) name = "_" + name.native();
      copies.push_back(
          {name, read_source(companion.file), companion.is_compiled, printable(relative.native())});
    }
  }
  std::string stem = "main";
  while (is_taken(stem + language.extensions[0])) stem += '_';
  copies[0].name = stem + language.extensions[0];
  if (language.prepare != nullptr) language.prepare(code.entry, copies, placeholders_);

  for (const SourceCopy& earlier : std::exchange(copies_, copies)) fs::remove(folder_.path() / earlier.name);
  Hash hash;
  hash.add(shell_quoted(language.compile)).add(shell_quoted(language.run));
  Arguments sources;
  for (const SourceCopy& copy : copies) {
    hash.add(copy.text);
    folder_.write(copy.name, copy.text);
    if (copy.is_compiled) sources.push_back(sources.empty() ? copy.name : "." / copy.name);
  }
  placeholders_["source"] = {sources[0]};
  placeholders_["sources"] = sources;
  placeholders_["origin"] = {origin};
  // A run has a folder of its own, in which the source's name alone would mean nothing.
  Arguments run = language.run;
  std::replace(run.begin(), run.end(), std::string("{source}"), std::string("{folder}/{source}"));
  command_ = filled_in(run, placeholders_);
  if (!only_used) hash_ = hash.text();
}

// A command's code is whichever of its arguments are files.
void Solver::take_command(const Arguments& command) {
  command_ = command;
  Hash hash;
  for (const std::string& word : command_)
    hash.add(word != "-" && is_readable_file(word) ? read_start_of(word, kMostHashed) : word).add("\n");
  hash_ = hash.text();
}

// The names of our folders and of the compiler's files change with every run, and mean nothing to the author.
std::string Solver::without_folders(std::string text, const fs::path& work) const {
  if (!work.empty()) text = replaced_all(text, work.native() + '/', "");
  constexpr std::string_view kObjectName = "/ccXXXXXX.o";
  for (std::size_t at = 0; (at = text.find(folder_.path().native() + "/cc", at)) != std::string::npos;) {
    at += folder_.path().native().size();
    if (text.compare(std::min(at + kObjectName.size() - 2, text.size()), 2, ".o") == 0)
      text.replace(at, kObjectName.size(), "/object.o");
  }
  text = with_given_name(replaced_all(text, folder_.path().native() + '/', ""), "File \"", "\"");
  if (const auto origin = placeholders_.find("origin");
      origin != placeholders_.end() && origin->second[0] != "/")
    text = replaced_all(text, origin->second[0] + '/', "");
  return text;
}

// The entry point's copy has a name of our choosing, which a compiler or a traceback would quote.
std::string Solver::with_given_name(std::string text, std::string_view before, std::string_view after) const {
  if (copies_.empty() || copies_[0].given_name.empty()) return text;
  const std::string ours = fmt::format("{}{}{}", before, copies_[0].name.native(), after);
  return replaced_all(text, ours, fmt::format("{}{}{}", before, copies_[0].given_name, after));
}

ProcessOptions Solver::wrapped(const Arguments& command, const std::string& work_folder,
                               ProcessOptions process) const {
  process.folder = work_folder;
  process.settings = {"TMPDIR=" + work_folder, "ONLINE_JUDGE=1", "BOJ=1"};
  process.arguments = filled_in(options_.wrapper, {{"folder", {folder_.path()}}, {"work", {work_folder}}});
  process.arguments.insert(process.arguments.end(), command.begin(), command.end());
  process.settings.insert(process.settings.end(), {"FORCE_COLOR", "CLICOLOR_FORCE"});
  if (const Language* const language = submission_.language()) {
    std::ranges::copy(language->unset, std::back_inserter(process.settings));
    // Names outside ASCII are read rightly only under a UTF-8 locale.
    process.settings.push_back(std::string("LC_ALL=") + utf8_locale());
  }
  return process;
}

ProcessResult Solver::run_tool(const Arguments& command, const fs::path& folder, const Arguments& settings) {
  ProcessOptions process = wrapped(command, folder_.path());
  if (!folder.empty()) process.folder = folder;
  std::ranges::copy(filled_in(settings, placeholders_), std::back_inserter(process.settings));
  if (const Language* language = submission_.language()) {
    for (const std::string& setting : filled_in(language->compile_environment, placeholders_))
      process.settings.push_back(setting);
  }
  process.limits = kCompilerLimits;
  process.most_seconds_asleep = kCompilerSleep;
  process.limits_file_size = false;
  try {
    return supervisor_.run(process);
  } catch (const SpawnError& failed) {
    throw SystemError::from_errno("cannot start " + printable(process.arguments[0]), failed.error);
  }
}

std::optional<NotCompiled> Solver::compile() {
  if (!options_.wrapper.empty()) {
    if (const ProcessResult trial = run_tool({"true"}); !trial.succeeded()) {
      throw SystemError("the wrapper cannot even run `true`: " + printable(trimmed(trial.errors), 200));
    }
  }
  if (submission_.language() == nullptr) {
    const bool sets_a_variable = command_[0].find('=') != std::string::npos;
    need_program(command_[0],
                 sets_a_variable ? "to set a variable, put `env` in front" : "check the command");
    return std::nullopt;
  }
  if (!command_[0].starts_with(folder_.path().native()))
    need_program(command_[0], "install it, or name another with --run");
  if (submission_.language()->compile.empty()) return std::nullopt;
  const auto& code = std::get<SourceCode>(submission_.kind);
  if (!code.project) return compile_sources();
  // A manifest may also be a leftover, or be for many programs of which one is broken.
  std::optional<NotCompiled> failure;
  try {
    failure = build_project(code);
  } catch (const SystemError&) {
    if (compile_sources()) throw;
  }
  return failure && compile_sources() ? failure : std::nullopt;
}

std::optional<NotCompiled> Solver::build_project(const SourceCode& code) {
  const ProjectTool& tool = *code.language->project;
  const fs::path top = folder_.path() / "project";
  const auto within = [&](const fs::path& file) {
    return fs::absolute(file).lexically_normal().lexically_relative(
        fs::absolute(code.project->folder).lexically_normal());
  };
  need_program(tool.build[0], "install it, to build projects");
  for (const fs::path& file : code.project->files) {
    if (regular_size(file) > kMostOutput) continue;
    folder_.write(top / within(file),
                  code.language->has_source(file) ? read_source(file) : read_start_of(file, kMostOutput));
  }
  placeholders_["package"] = {within(code.entry).parent_path()};
  ProcessResult ended;
  if (tool.find_target != nullptr &&
      (ended = run_tool(tool.list_targets, top, tool.environment)).succeeded()) {
    const auto target = tool.find_target(ended.output, top / within(code.entry));
    if (!target) return NotCompiled::from_message("its project does not make a program of it");
    placeholders_["target"] = {*target};
  }
  if (ended.succeeded()) ended = run_tool(filled_in(tool.build, placeholders_), top, tool.environment);
  const auto says = [&](std::string_view sign) { return ended.errors.find(sign) != std::string::npos; };
  if (!ended.succeeded() && std::ranges::any_of(tool.signs_of_lack, says))
    throw SystemError("its project needs a package or a newer tool, and is built offline: " +
                      printable(trimmed(ended.errors), 200));
  if (!ended.succeeded()) return failure_of(ended, ended.errors);
  if (tool.find_target != nullptr)
    fs::copy_file(folder_.path() / tool.target_folder / placeholders_["target"][0], program());
  return std::nullopt;
}

// A person's other sources may be needed without being named. But they may also be leftovers that clash.
std::optional<NotCompiled> Solver::compile_sources() {
  const auto& code = std::get<SourceCode>(submission_.kind);
  std::optional<NotCompiled> failure = run_compiler();
  if (!failure || std::ranges::all_of(code.companions, [](const Companion& each) {
        return each.is_used || !each.is_compiled;
      }))
    return failure;
  copy_sources(code, true);
  left_out_spares_ = !run_compiler();
  return left_out_spares_ ? std::nullopt : failure;
}

std::optional<NotCompiled> Solver::run_compiler() {
  Arguments compiler = filled_in(submission_.language()->compile, placeholders_);
  std::ranges::copy(options_.compiler_options, std::back_inserter(compiler));
  need_program(compiler[0], "install it, or name another with --compile");
  const ProcessResult ended = run_tool(compiler);
  return ended.succeeded() ? std::nullopt : std::optional(failure_of(ended, ended.errors + ended.output));
}

NotCompiled Solver::failure_of(const ProcessResult& ended, const std::string& printed) const {
  const std::string complaint = with_given_name('\n' + without_folders(printed), "\n", ":").substr(1);
  if (const auto fault = fault_of_machine(ended, complaint)) throw SystemError(*fault);
  if (ended.stop && ended.stop != Stop::kOutput)
    return NotCompiled::from_message("the compiler ran out of time or memory");
  return NotCompiled::from_message(trimmed(complaint).empty() ? "the compiler failed without a word"
                                                              : first_error_in(complaint));
}

ProcessResult Solver::run_on_file(const std::string& path, Limits limits, const Placement& placement,
                                  bool alone) const {
  return start(filled_in(command_, {{"threads", {std::to_string(placement.threads)}}}),
               {.input_path = path, .limits = limits, .cpus = placement.cpus, .runs_alone = alone});
}

bool Solver::takes_threads() const { return filled_in(command_, {{"threads", {""}}}) != command_; }

ProcessResult Solver::start(const Arguments& command, ProcessOptions process) const {
  const ScratchFolder work(folder_.path());
  // The original judge runs solvers in the root folder, so some open `dev/stdin`.
  fs::create_directory_symlink("/dev", work.path() / "dev");
  process = wrapped(command, work.path(), std::move(process));
  // A command's relative paths are meant from where it was typed.
  if (std::holds_alternative<GivenCommand>(submission_.kind)) process.folder.clear();
  std::ranges::copy(options_.settings, std::back_inserter(process.settings));
  process.fixes_addresses = options_.fixes_addresses;
  ProcessResult ended = supervisor_.run(process);
  if (!ended.stop && has_large_file(work.path())) ended.stop = Stop::kOutput;
  if (!ended.errors.empty()) ended.errors = without_folders(std::move(ended.errors), work.path());
  return ended;
}

}  // namespace platemaze::internal
