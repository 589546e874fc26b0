#pragma once

#include <optional>
#include <string>

#include "engine/core/function_ref.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/text/hash.h"
#include "io/runner/compile_errors.h"
#include "io/runner/permissions.h"

namespace platemaze::internal {

// How solvers are built and run.
struct RunOptions {
  std::optional<double> seconds;
  std::optional<std::int64_t> megabytes;
  Arguments wrapper;
  ConfinementOptions confinement;
  Arguments compiler_options;  // go after those of the language
  Arguments settings;          // for the environment of each run
  bool fixes_addresses = false;
};

// What a run gets of the machine.
struct Placement {
  std::optional<int> threads;  // for {threads} in its command, and for the usual runtimes
  std::vector<int> cpus;       // to pin it to, if any
};

Limits limits_for(const Submission& submission, const RunOptions& options);

// A submission in a private folder, which is compiled once and can then be run from any thread.
class Solver {
 public:
  // Throws BadInput if the submission cannot be read. It must not be an empty folder, or unusable.
  Solver(const Submission& submission, RunOptions options, Supervisor& supervisor);

  // The hash covers its code and its commands. Compiling adds the files that only the tools can name.
  [[nodiscard]] std::string hash() const { return hash_.text(); }
  [[nodiscard]] bool is_confined() const { return permissions_.has_value(); }
  [[nodiscard]] Limits limits() const { return limits_; }

  [[nodiscard]] const std::string& name() const { return submission_.name; }

  // What runs it, as the user would give that: with placeholders, and without the wrapper.
  [[nodiscard]] std::string command_text() const {
    return shell_quoted(language() != nullptr ? language()->run : command_);
  }

  // The same for what compiles it, with the flags filled in. It is empty if nothing does.
  [[nodiscard]] std::string compile_text() const {
    return language() != nullptr
               ? shell_quoted(filled_in(language()->compile, {{"flags", language()->flags}}))
               : "";
  }

  [[nodiscard]] const Language* language() const { return submission_.language(); }
  [[nodiscard]] const std::vector<SourceCopy>& sources() const { return copies_; }

  // What its compiler built, if that is one file.
  [[nodiscard]] std::filesystem::path program() const { return folder_.path() / "program"; }

  // The same submission, to be built and run with other options. It is not yet compiled.
  [[nodiscard]] Solver with(FunctionRef<void(RunOptions&)> change) const;

  // Throws SystemError if a tool is missing, or the machine is to blame for a failure.
  std::optional<NotCompiled> compile();

  // The programs that its project's tool would build, with their entry points among the submission's files.
  // There are none if the tool fails. Throws as `compile` does.
  std::vector<Target> list_targets();

  // Whether it compiled only without the sources that the entry point does not name.
  [[nodiscard]] bool left_out_unreferenced() const { return left_out_unreferenced_; }

  // One process, in a folder of its own. It fills in what to run, and where. Throws as Supervisor::run does.
  [[nodiscard]] ProcessResult run(ProcessOptions process) const;
  // The same for a timed run, which runs beside others only if its caller starts them.
  [[nodiscard]] ProcessResult run_placed(ProcessOptions process, const Placement& placement) const;

  [[nodiscard]] bool takes_threads() const;

 private:
  void copy_sources(const SourceCode& code, bool only_used);
  void take_command(const Arguments& command);
  void add_to_hash(const std::filesystem::path& file);
  void take_program(const std::filesystem::path& program);
  std::optional<NotCompiled> build(const SourceCode& code);
  std::optional<NotCompiled> compile_sources(const SourceCode& code);
  std::optional<NotCompiled> run_compiler(Arguments added = {});
  std::optional<NotCompiled> build_project(const SourceCode& code);
  void copy_project(const SourceCode& code);
  ProcessResult run_project_tool(const Arguments& command);
  [[nodiscard]] std::vector<Target> targets_in(std::string_view list) const;
  [[nodiscard]] NotCompiled failure_of(const ProcessResult& ended, const std::string& printed) const;
  [[nodiscard]] std::string without_folders(std::string text, const std::filesystem::path& work = {}) const;
  [[nodiscard]] std::string with_given_name(std::string text, std::string_view before,
                                            std::string_view after) const;
  ProcessResult run_tool(const Arguments& command, const std::filesystem::path& folder = {},
                         const Arguments& settings = {});
  [[nodiscard]] ProcessOptions wrapped(const Arguments& command, const std::filesystem::path& work,
                                       ProcessOptions process = {}) const;

  const Submission& submission_;
  RunOptions options_;
  Supervisor& supervisor_;
  Limits limits_;
  ScratchFolder folder_;
  std::optional<Permissions> permissions_;  // if it is confined
  Placeholders placeholders_;
  Arguments command_;
  Hash hash_;
  bool uses_openmp_ = false;
  bool left_out_unreferenced_ = false;
  std::vector<SourceCopy> copies_;
};

}  // namespace platemaze::internal
