#include "io/check/submit/solver.h"

#include <fmt/core.h>

#include "engine/search/solve.h"
#include "io/check/run/judging.h"
#include "io/system/input_file.h"
#include "io/text/escaping.h"
#include "io/text/hash.h"
#include "io/text/unicode.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr Limits kCompilerLimits = {120, 4096};
constexpr std::size_t kMostHashed = std::size_t{256} << 20;

void need_program(const std::string& program, std::string_view advice) {
  if (!is_runnable(program))
    throw SystemError(fmt::format("{} was not found; {}", printable(program), advice));
}

// Enough for a batch of typical puzzles. One that takes longer is run again, a puzzle at a time.
double batch_allowance(std::size_t puzzles) {
  return puzzles == 1 ? 1 : 2 + static_cast<double>(puzzles) / 10;
}

}  // namespace

Limits Solver::limits_for(const Submission& submission, const RunOptions& options) {
  const Limits usual = submission.language != nullptr ? submission.language->limits : kNativeLimits;
  return {options.seconds.value_or(usual.seconds), options.megabytes.value_or(usual.megabytes)};
}

Solver::Solver(const Submission& submission, const RunOptions& options, Supervisor& supervisor)
    : submission_(submission),
      options_(options),
      supervisor_(supervisor),
      limits_(limits_for(submission, options)) {
  // The rest of the limit is for the runtime itself.
  const std::int64_t heap = std::max<std::int64_t>(limits_.megabytes * 7 / 8 - 32, 8);
  placeholders_ = {{"folder", {folder_.path()}},
                   {"program", {folder_.path() / "program"}},
                   {"heap", {std::to_string(heap)}}};
  if (submission.language != nullptr) {
    copy_sources();
    command_ = filled_in(submission.language->run, placeholders_);
    return;
  }
  if (submission.command.empty() && submission.file.empty())
    throw BadInput("the folder has no source or program in it");
  command_ = submission.command.empty() ? Arguments{fs::absolute(submission.file)} : submission.command;
  // A command's code is whichever of its arguments are files.
  Hash hash;
  for (const std::string& word : command_) {
    hash.add(is_readable_file(word) ? read_start_of(word, kMostHashed) : word).add("\n");
  }
  hash_ = hash.text();
}

// Compiling a copy leaves the user's folder alone, and lets it have the name that its tools want.
void Solver::copy_sources() {
  const Language& language = *submission_.language;
  const fs::path origin = fs::absolute(submission_.file).parent_path();
  const bool is_java = language.name == "java";
  Hash hash;
  hash.add(shell_quoted(language.compile)).add(shell_quoted(language.run));
  Arguments sources;
  const auto copy = [&](const fs::path& file, fs::path name) {
    const std::string source = read_source(file);
    if (is_java) {
      const JavaNames names = java_names_in(source);
      name = sources.empty() ? fs::path(names.file)
                             : fs::path(fmt::format("part{}", sources.size())) / names.file;
      if (sources.empty())
        placeholders_["class"] = {names.main_class.empty() ? fs::path(names.file).stem().native()
                                                           : names.main_class};
    }
    hash.add(source);
    folder_.write(name, source);
    if (!is_header(name)) sources.push_back(sources.empty() ? name : "." / name);
  };
  const std::string extension = submission_.file.extension();
  copy(submission_.file,
       "main" + (language.is_script && extension.ends_with("js") ? extension : language.extensions[0]));
  for (const fs::path& file : submission_.companions) {
    const fs::path relative = fs::absolute(file).lexically_relative(origin);
    const fs::path name = *relative.begin() == ".." ? relative.filename() : relative;
    if (name != sources[0]) copy(file, name);
  }
  placeholders_["source"] = {sources[0]};
  placeholders_["sources"] = sources;
  placeholders_["origin"] = {origin};
  hash_ = hash.text();
}

ProcessOptions Solver::launch_of(const Arguments& command, const std::string& work_folder) const {
  ProcessOptions launch = {
      .arguments = filled_in(options_.wrapper, {{"folder", {folder_.path()}}, {"work", {work_folder}}}),
      .folder = work_folder,
      .settings = {"TMPDIR=" + work_folder, "ONLINE_JUDGE=1"}};
  launch.arguments.insert(launch.arguments.end(), command.begin(), command.end());
  return launch;
}

std::optional<std::string> Solver::compile() {
  const auto run_tool = [&](const Arguments& command) {
    ProcessOptions launch = launch_of(command, folder_.path());
    // javac reads class names outside ASCII only under a UTF-8 locale.
    launch.settings.insert(launch.settings.end(),
                           {"LC_ALL=C.UTF-8", "GOCACHE=" + (folder_.path() / "go-cache").native()});
    launch.limits = kCompilerLimits;
    launch.limits_file_size = false;
    try {
      return supervisor_.run(launch);
    } catch (const SpawnError& failed) {
      throw SystemError::from_errno("cannot start " + printable(launch.arguments[0]), failed.error);
    }
  };
  if (!options_.wrapper.empty()) {
    if (const ProcessResult trial = run_tool({"true"}); !trial.succeeded()) {
      throw SystemError("the wrapper cannot even run `true`: " + printable(trimmed(trial.errors), 200));
    }
  }
  if (submission_.language == nullptr) {
    need_program(command_[0], "check the command");
    return std::nullopt;
  }

  const Arguments compiler = filled_in(submission_.language->compile, placeholders_);
  need_program(compiler[0], "install it, or name another with --compile");
  if (!command_[0].starts_with(folder_.path().native()))
    need_program(command_[0], "install it, or name another with --run");
  const ProcessResult ended = run_tool(compiler);
  if (ended.out_of_time || ended.out_of_wall_time || ended.out_of_memory)
    return "the compiler ran out of time or memory";
  if (ended.succeeded()) return std::nullopt;
  std::string complaint = ended.errors + ended.output;
  if (complaint.find("No space left on device") != std::string::npos)
    throw SystemError("the disk is too full to compile");
  // The folder's name changes with every run, and means nothing to the author.
  const std::string prefix = folder_.path().native() + '/';
  for (std::size_t at = 0; (at = complaint.find(prefix, at)) != std::string::npos;)
    complaint.erase(at, prefix.size());
  return trimmed(complaint).empty() ? "the compiler failed without a word" : first_error_in(complaint);
}

RunResult Solver::run(std::span<const Puzzle> puzzles, const std::function<bool()>& is_cancelled) const {
  const ScratchFolder work(folder_.path());
  ProcessOptions launch = launch_of(command_, work.path());
  // A command's relative paths are meant from where it was typed.
  if (!submission_.command.empty()) launch.folder.clear();
  if (submission_.language != nullptr) launch.settings.emplace_back("LC_ALL=C.UTF-8");
  launch.limits = {limits_.seconds * batch_allowance(puzzles.size()), limits_.megabytes};
  launch.is_cancelled = is_cancelled;
  if (options_.batching == Batching::kCounted) launch.input = fmt::format("{}\n", puzzles.size());
  for (const Puzzle& puzzle : puzzles) launch.input += judge_text(puzzle);
  std::vector<Answer> expected(puzzles.size());
  solve(puzzles, expected);
  try {
    return judge_run(supervisor_.run(launch), expected, launch.limits);
  } catch (const SpawnError& failed) {
    const SystemError failure = SystemError::from_errno("it cannot be started", failed.error);
    if (!failed.is_programs_fault()) throw SystemError(failure);
    return {.verdict = Verdict::kRE, .detail = failure.what()};
  }
}

}  // namespace platemaze::internal
