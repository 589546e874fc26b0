#include "io/runner/solver.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "io/base/os/files/input_file.h"
#include "io/base/os/files/paths.h"
#include "io/base/os/machine/system.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kProjectFolder = "project";
constexpr double kCompilerSleep = 20;
constexpr std::size_t kMostHashed = std::size_t{256} << 20;

void need_program(const std::string& program, std::string_view advice) {
  if (!is_runnable(program))
    throw SystemError(fmt::format("{} was not found; {}", printable(program), advice));
}

// The headers outside the compiler's folder in one of its rules for make, which spells a space as `\ `.
std::vector<fs::path> headers_listed_in(const fs::path& rule) {
  std::vector<fs::path> headers;
  const std::string text =
      is_readable_file(rule) ? replaced_all(read_start_of(rule, kMostHashed), "\\ ", "\1") : "";
  for (std::string_view rest = text, word; !(word = take_word(rest)).empty();) {
    if (word.starts_with('/')) headers.emplace_back(replaced_all(word, "\1", " "));
  }
  return headers;
}

fs::path within_project(const fs::path& file, const ProjectFiles& project) {
  return fs::absolute(file).lexically_normal().lexically_relative(
      fs::absolute(project.folder).lexically_normal());
}

}  // namespace

Limits limits_for(const Submission& submission, const RunOptions& options) {
  const Limits usual = submission.language() != nullptr ? submission.language()->limits : kNativeLimits;
  return {options.seconds.value_or(usual.seconds), options.megabytes.value_or(usual.megabytes)};
}

Solver::Solver(const Submission& submission, RunOptions options, Supervisor& supervisor)
    : submission_(submission),
      options_(std::move(options)),
      supervisor_(supervisor),
      limits_(limits_for(submission, options_)) {
  // The rest of the limit is for the runtime itself.
  const std::int64_t heap = std::max<std::int64_t>(limits_.megabytes * 7 / 8 - 32, 8);
  placeholders_ = {{"folder", {folder_.path()}}, {"program", {program()}}, {"heap", {std::to_string(heap)}}};
  if (options_.confinement.applies_to(submission))
    permissions_.emplace(submission, options_.confinement, options_.wrapper, folder_.path(), supervisor);
  if (const auto* const code = std::get_if<SourceCode>(&submission.kind)) {
    const Language& language = *code->language;
    copy_sources(*code, false);
    placeholders_["flags"] = filled_in(language.flags, placeholders_);
    placeholders_["encoded_flags"] = {fmt::format("{}", fmt::join(placeholders_["flags"], "\x1f"))};
    for (const Arguments& command : {language.compile, language.flags, language.run})
      hash_.add(shell_quoted(command));
    for (const SourceCopy& copy : copies_) hash_.add(copy.text);
  } else if (const auto* const executable = std::get_if<Executable>(&submission.kind)) {
    take_command({fs::absolute(executable->file)});
    if (permissions_) permissions_->link_packages();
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

  // A project's build runs its own code, which may have left links to lead our writing astray.
  for (const fs::path& earlier : std::vector<fs::path>(fs::directory_iterator(folder_.path()), {}))
    fs::remove_all(earlier);
  if (permissions_) permissions_->link_packages();
  copies_ = copies;
  Arguments sources;
  for (const SourceCopy& copy : copies) {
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
}

// A command's code is whichever of its arguments are files, and the code that those name.
void Solver::take_command(const Arguments& command) {
  command_ = command;
  for (const std::string& word : command_) {
    if (word == "-" || !is_readable_file(word)) {
      hash_.add(word).add("\n");
      continue;
    }
    std::vector<fs::path> files = code_named_by(word);
    std::erase_if(files, submission_.belongs_to_another_solver);
    files.emplace_back(word);
    for (const fs::path& file : files) {
      add_to_hash(file);
      take_program(file);
      if (permissions_ && file.extension() == ".py") permissions_->allow_imports_beside(file);
    }
  }
}

void Solver::add_to_hash(const fs::path& file) {
  if (is_readable_file(file)) hash_.add(read_start_of(file, kMostHashed)).add("\n");
}

void Solver::take_program(const fs::path& program) {
  uses_openmp_ |= is_machine_code(program) &&
                  contains_any(read_start_of(program, kMostHashed), {"GOMP_parallel", "__kmpc_fork_call"});
  if (!permissions_) return;
  for (const fs::path& library : permissions_->allow_program(program)) {
    if (submission_.language() == nullptr) add_to_hash(library);
  }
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

ProcessOptions Solver::wrapped(const Arguments& command, const fs::path& work, ProcessOptions process) const {
  Launch& launch = process.launch;
  launch.arguments = filled_in(options_.wrapper, {{"folder", {folder_.path()}}, {"work", {work}}});
  std::ranges::copy(command, std::back_inserter(launch.arguments));
  launch.folder = process.work_folder = work;
  // A program that was told to use colour would put it in its answers.
  launch.settings = {"TMPDIR=" + work.native(), "ONLINE_JUDGE=1", "BOJ=1", "FORCE_COLOR", "CLICOLOR_FORCE"};
  // Names outside ASCII are read rightly only under a UTF-8 locale.
  if (submission_.language() != nullptr) launch.settings.push_back(std::string("LC_ALL=") + utf8_locale());
  if (permissions_) permissions_->confine(launch, work);
  return process;
}

ProcessResult Solver::run_tool(const Arguments& command, const fs::path& folder, const Arguments& settings) {
  ProcessOptions process =
      wrapped(command, folder_.path(),
              {.limits = kCompilerLimits, .most_seconds_asleep = kCompilerSleep, .limits_file_size = false});
  Launch& launch = process.launch;
  if (!folder.empty()) launch.folder = folder;
  std::ranges::copy(filled_in(settings, placeholders_), std::back_inserter(launch.settings));
  if (const Language* language = submission_.language())
    std::ranges::copy(filled_in(language->compile_environment, placeholders_),
                      std::back_inserter(launch.settings));
  try {
    return supervisor_.run(process);
  } catch (const SpawnError& failed) {
    throw SystemError::from_errno("cannot start " + printable(launch.arguments[0]), failed.error);
  }
}

std::optional<NotCompiled> Solver::compile() {
  if (!options_.wrapper.empty()) {
    if (const ProcessResult trial = run_tool({"true"}); !trial.succeeded()) {
      throw SystemError(fmt::format("the wrapper cannot even run `true`{}: {}",
                                    permissions_ ? ", so give --unconfined if it is a sandbox itself" : "",
                                    printable(trimmed(trial.errors), 200)));
    }
  }
  const auto* const code = std::get_if<SourceCode>(&submission_.kind);
  if (code == nullptr) {
    need_program(command_[0],
                 contains(command_[0], "=") ? "to set a variable, put `env` in front" : "check the command");
    return std::nullopt;
  }
  if (!command_[0].starts_with(folder_.path().native()))
    need_program(command_[0], "install it, or name another with --run");
  std::optional<NotCompiled> failure = code->language->compile.empty() ? std::nullopt : build(*code);
  if (failure) return failure;
  take_program(program());
  std::vector<fs::path> given = options_.confinement.allowed;
  if (!submission_.own_folder.empty()) given.push_back(submission_.own_folder);
  if (!given.empty()) link_beside(placeholders_["origin"][0], folder_.path(), given);
  return std::nullopt;
}

// A manifest may also be a leftover, or be for many programs of which one is broken.
std::optional<NotCompiled> Solver::build(const SourceCode& code) {
  if (!code.project) return compile_sources(code);
  const auto compiles_alone = [&] {
    copy_sources(code, false);
    return !compile_sources(code);
  };
  std::optional<NotCompiled> failure;
  try {
    failure = build_project(code);
  } catch (const SystemError&) {
    if (!compiles_alone()) throw;
  }
  return failure && !compiles_alone() ? failure : std::nullopt;
}

void Solver::copy_project(const SourceCode& code) {
  const ProjectTool& tool = *code.language->project;
  need_program(tool.build[0], "install it, to build projects");
  for (const fs::path& file : code.project->files) {
    if (stamp_of(file).value_or(FileStamp()).size > kMostOutput) continue;
    const bool is_source = code.language->has_source(file);
    const std::string text = is_source ? read_source(file) : read_start_of(file, kMostOutput);
    folder_.write(kProjectFolder / within_project(file, *code.project), text);
    if (is_source || file.filename() == tool.manifest) hash_.add(text);
  }
}

ProcessResult Solver::run_project_tool(const Arguments& command) {
  return run_tool(filled_in(command, placeholders_), folder_.path() / kProjectFolder,
                  submission_.language()->project->environment);
}

std::vector<Target> Solver::targets_in(std::string_view list) const {
  const auto& code = std::get<SourceCode>(submission_.kind);
  std::vector<Target> targets;
  for (const Target& target : code.language->project->read_targets(list)) {
    const auto entry =
        std::ranges::find(code.project->files, real_path(target.entry), [&](const fs::path& file) {
          return real_path(folder_.path()) / kProjectFolder / within_project(file, *code.project);
        });
    if (entry != code.project->files.end()) targets.push_back({target.name, *entry});
  }
  return targets;
}

std::vector<Target> Solver::list_targets() {
  const auto& code = std::get<SourceCode>(submission_.kind);
  copy_project(code);
  return targets_in(run_project_tool(code.language->project->list_targets).output);
}

std::optional<NotCompiled> Solver::build_project(const SourceCode& code) {
  const ProjectTool& tool = *code.language->project;
  copy_project(code);
  placeholders_["package"] = {within_project(code.entry, *code.project).parent_path()};
  ProcessResult ended;
  if (tool.read_targets != nullptr && (ended = run_project_tool(tool.list_targets)).succeeded()) {
    const std::vector<Target> targets = targets_in(ended.output);
    const auto target = std::ranges::find(targets, real_path(code.entry),
                                          [](const Target& each) { return real_path(each.entry); });
    if (target == targets.end())
      return NotCompiled::from_message("its project does not build it as a program");
    placeholders_["target"] = {target->name};
  }
  if (ended.succeeded()) ended = run_project_tool(tool.build);
  if (!ended.succeeded() && contains_any(ended.errors, tool.missing_dependency_signs))
    throw MissingDependency(
        "its project needs a package or another version of its tools, which cannot be fetched, as builds are "
        "offline: " +
        printable(replaced_all(trimmed(without_folders(ended.errors)), "\n", " "), 200));
  if (!ended.succeeded()) return failure_of(ended, ended.errors);
  if (tool.read_targets != nullptr)
    fs::create_symlink(fs::path(tool.target_folder) / placeholders_["target"][0], program());
  return std::nullopt;
}

// A person's other sources may be needed without being named. But they may also be leftovers that clash.
std::optional<NotCompiled> Solver::compile_sources(const SourceCode& code) {
  std::optional<NotCompiled> failure = run_compiler();
  if (!failure || std::ranges::all_of(code.companions, [](const Companion& each) {
        return each.is_used || !each.is_compiled;
      }))
    return failure;
  copy_sources(code, true);
  left_out_unreferenced_ = !run_compiler();
  return left_out_unreferenced_ ? std::nullopt : failure;
}

std::optional<NotCompiled> Solver::run_compiler(Arguments added) {
  const Language& language = *submission_.language();
  Arguments compiler = filled_in(language.compile, placeholders_);
  for (const Arguments& more : {options_.compiler_options, added})
    std::ranges::copy(more, std::back_inserter(compiler));
  need_program(compiler[0], "install it, or name another with --compile");
  // GCC lists there the headers that it read. It would end the path at a space.
  const fs::path rule = folder_.path() / "headers.d";
  const fs::path told = contains(rule.native(), " ") ? rule.filename() : rule;
  const ProcessResult ended = run_tool(compiler, {}, {"DEPENDENCIES_OUTPUT=" + told.native()});
  if (ended.succeeded()) {
    for (const fs::path& header : headers_listed_in(rule)) add_to_hash(header);
    return std::nullopt;
  }
  for (const std::string& option : filled_in(options_wanted_by(ended.errors), placeholders_)) {
    if (!language.takes_gcc_options || std::ranges::count(compiler, option) > 0) continue;
    added.push_back(option);
    return run_compiler(added);
  }
  return failure_of(ended, ended.errors + ended.output);
}

NotCompiled Solver::failure_of(const ProcessResult& ended, const std::string& printed) const {
  return compile_failure(ended, with_given_name('\n' + without_folders(printed), "\n", ":").substr(1));
}

// OpenMP starts a thread for each core, and they spin as they wait. Beside other runs that would cost it CPU
// time, and would hide its races.
ProcessResult Solver::run(ProcessOptions process) const {
  process.runs_alone |= uses_openmp_;
  return run_placed(std::move(process), {});
}

ProcessResult Solver::run_placed(ProcessOptions process, const Placement& placement) const {
  Arguments command = command_;
  Arguments settings = options_.settings;
  if (placement.threads) {
    const std::string threads = std::to_string(*placement.threads);
    command = filled_in(command, {{"threads", {threads}}});
    settings.insert(settings.end(),
                    {"OMP_NUM_THREADS=" + threads, "RAYON_NUM_THREADS=" + threads, "GOMAXPROCS=" + threads});
  }
  const ScratchFolder work(folder_.path());
  // The original judge runs solvers in the root folder, so some open `dev/stdin`.
  fs::create_directory_symlink("/dev", work.path() / "dev");
  process = wrapped(command, work.path(), std::move(process));
  // A command's relative paths are meant from where it was typed.
  if (std::holds_alternative<GivenCommand>(submission_.kind)) process.launch.folder.clear();
  std::ranges::copy(settings, std::back_inserter(process.launch.settings));
  process.launch.cpus = placement.cpus;
  process.launch.fixes_addresses = options_.fixes_addresses;
  ProcessResult ended = supervisor_.run(process);
  if (!ended.errors.empty()) ended.errors = without_folders(std::move(ended.errors), work.path());
  return ended;
}

bool Solver::takes_threads() const { return filled_in(command_, {{"threads", {""}}}) != command_; }

}  // namespace platemaze::internal
