#include "io/check/submit/solver.h"

#include <fmt/format.h>

#include "io/system/input_file.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/hash.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr Limits kCompilerLimits = {120, 4096};
constexpr std::size_t kMostHashed = std::size_t{256} << 20;

void need_program(const std::string& program, std::string_view advice) {
  if (!is_runnable(program))
    throw SystemError(fmt::format("{} was not found; {}", printable(program), advice));
}

// A compiler's output from its first error on, printable.
std::string first_error_in(std::string_view output) {
  constexpr std::size_t kLinesShown = 8;
  const std::size_t error =
      std::min({output.find("error:"), output.find("error["), output.find("undefined reference")});
  if (error == std::string_view::npos) return printable_ends(output);
  return printable_lines(output.substr(output.rfind('\n', error) + 1), kLinesShown);
}

}  // namespace

Limits limits_for(const Submission& submission, const RunOptions& options) {
  const Limits usual = submission.language() != nullptr ? submission.language()->limits : kNativeLimits;
  return {options.seconds.value_or(usual.seconds), options.megabytes.value_or(usual.megabytes)};
}

NotCompiled NotCompiled::from_message(std::string message) {
  std::string_view rest = message;
  const std::size_t error = std::min(rest.find("error"), rest.find("Error"));
  if (error != std::string_view::npos) rest.remove_prefix(rest.rfind('\n', error) + 1);
  return {std::string(take_line(rest)), std::move(message)};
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
  std::visit([this](const auto& kind) { this->prepare(kind); }, submission.kind);
}

// Compiling a copy leaves the user's folder alone, and lets it have the name that its tools want.
void Solver::prepare(const SourceCode& code) {
  const Language& language = *code.language;
  const fs::path origin = fs::absolute(code.entry).parent_path();
  std::vector<SourceCopy> copies = {{"main" + language.extensions[0], read_source(code.entry)}};
  for (const fs::path& file : code.companions) {
    const fs::path relative = fs::absolute(file).lexically_relative(origin);
    copies.push_back({*relative.begin() == ".." ? relative.filename() : relative, read_source(file)});
  }
  if (language.prepare != nullptr) language.prepare(code.entry, copies, placeholders_);

  Hash hash;
  hash.add(shell_quoted(language.compile)).add(shell_quoted(language.run));
  Arguments sources;
  for (const SourceCopy& copy : copies) {
    if (!sources.empty() && copy.name == sources[0]) continue;
    hash.add(copy.text);
    folder_.write(copy.name, copy.text);
    if (!language.has_header(copy.name)) sources.push_back(sources.empty() ? copy.name : "." / copy.name);
  }
  placeholders_["source"] = {sources[0]};
  placeholders_["sources"] = sources;
  placeholders_["origin"] = {origin};
  command_ = filled_in(language.run, placeholders_);
  hash_ = hash.text();
}

void Solver::prepare(const Executable& executable) { prepare(GivenCommand{{fs::absolute(executable.file)}}); }

// A command's code is whichever of its arguments are files.
void Solver::prepare(const GivenCommand& command) {
  command_ = command.words;
  Hash hash;
  for (const std::string& word : command_)
    hash.add(word != "-" && is_readable_file(word) ? read_start_of(word, kMostHashed) : word).add("\n");
  hash_ = hash.text();
}

void Solver::prepare(const EmptyFolder& /*folder*/) {
  throw BadInput("the folder has no source or program in it");
}

ProcessOptions Solver::wrapped(const Arguments& command, const std::string& work_folder) const {
  ProcessOptions process = {
      .arguments = filled_in(options_.wrapper, {{"folder", {folder_.path()}}, {"work", {work_folder}}}),
      .folder = work_folder,
      .settings = {"TMPDIR=" + work_folder, "ONLINE_JUDGE=1"}};
  process.arguments.insert(process.arguments.end(), command.begin(), command.end());
  // Names outside ASCII are read rightly only under a UTF-8 locale.
  if (submission_.language() != nullptr) process.settings.emplace_back("LC_ALL=C.UTF-8");
  return process;
}

ProcessResult Solver::run_tool(const Arguments& command) {
  ProcessOptions process = wrapped(command, folder_.path());
  if (const Language* language = submission_.language()) {
    for (const std::string& setting : filled_in(language->compile_environment, placeholders_))
      process.settings.push_back(setting);
  }
  process.limits = kCompilerLimits;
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
    need_program(command_[0], "check the command");
    return std::nullopt;
  }
  const Arguments compiler = filled_in(submission_.language()->compile, placeholders_);
  need_program(compiler[0], "install it, or name another with --compile");
  if (!command_[0].starts_with(folder_.path().native()))
    need_program(command_[0], "install it, or name another with --run");
  const ProcessResult ended = run_tool(compiler);
  if (ended.out_of_time || ended.out_of_wall_time || ended.out_of_memory)
    return NotCompiled::from_message("the compiler ran out of time or memory");
  if (ended.succeeded()) return std::nullopt;
  std::string complaint = ended.errors + ended.output;
  if (complaint.find("No space left on device") != std::string::npos)
    throw SystemError("the disk is too full to compile");
  // The folder's name changes with every run, and means nothing to the author.
  const std::string prefix = folder_.path().native() + '/';
  for (std::size_t at = 0; (at = complaint.find(prefix, at)) != std::string::npos;)
    complaint.erase(at, prefix.size());
  return NotCompiled::from_message(trimmed(complaint).empty() ? "the compiler failed without a word"
                                                              : first_error_in(complaint));
}

ProcessResult Solver::run(std::string input, Limits limits, const IsCancelled& is_cancelled) const {
  const ScratchFolder work(folder_.path());
  ProcessOptions process = wrapped(command_, work.path());
  // A command's relative paths are meant from where it was typed.
  if (std::holds_alternative<GivenCommand>(submission_.kind)) process.folder.clear();
  process.input = std::move(input);
  process.limits = limits;
  process.is_cancelled = is_cancelled;
  return supervisor_.run(process);
}

}  // namespace platemaze::internal
