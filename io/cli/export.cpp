#include <fmt/format.h>

#include <filesystem>

#include "io/base/os/files/temporary_files.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/sets/export/test_folder.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

void check_target(const fs::path& folder, FolderLayout layout) {
  const std::string shown = printable(folder.native());
  if (fs::is_directory(folder)) ScratchFolder::remove_if_alone_in(folder);
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder))) {
    throw BadInput(fmt::format("{} exists and is not an empty folder; give a new name to -o", shown));
  }
  if (is_problem_package(layout) && folder.filename().native().find_first_not_of(
                                        "abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos) {
    throw BadUsage(
        fmt::format("{}: name an ICPC package's folder with a-z and 0-9 only, such as fiveplates", shown));
  }
}

// The tests appear only once all are written.
void write_folder(const fs::path& folder, FolderLayout layout, std::span<const Puzzle> puzzles) {
  const DeferredSignals deferred;
  const bool exists = fs::exists(folder);
  fs::create_directories(folder.parent_path());
  const ScratchFolder scratch(exists ? folder : folder.parent_path());
  const fs::path staged = scratch.path() / "staged";
  lay_out_tests(layout, puzzles, [&](const std::string& name, std::string_view contents) {
    throw_if_interrupted();
    scratch.write(staged / name, contents);
  });
  if (!exists) return fs::rename(staged, folder);
  for (const fs::path& entry : std::vector<fs::path>(fs::directory_iterator(staged), {}))
    fs::rename(entry, folder / entry.filename());
}

struct ExportCommand {
  FolderLayout layout = FolderLayout::kPairs;
  std::string output_path;
  std::optional<Suite> suite;
  InputOptions inputs;
  ThreadOptions threading;

  explicit ExportCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line);
};

ExportCommand::ExportCommand(CommandLine& line) : inputs(line), threading(line) {
  using enum FolderLayout;
  add_workload_option(
      line, [this](const Workload& workload) { suite = workload.suite; },
      "Export a built-in test suite, quick or full, instead of files", kSuiteWorkloads);
  line.output.choice<FolderLayout>(
      "--to", layout,
      {{"pairs", kPairs}, {"polygon", kPolygon}, {"icpc-legacy", kIcpcLegacy}, {"icpc-2025", kIcpc2025}},
      "pairs, the default, writes 01.in and 01.out. polygon writes tests/01 and tests/01.a. icpc-legacy is a "
      "package for problemtools, and icpc-2025 one for BAPCtools. For DOMjudge, zip the contents of the "
      "first, or run `bt zip --legacy` in the second");
  line.output.text("-o,--output", "DIR", output_path, "Write to this folder, which must be new or empty");
}

ExitStatus ExportCommand::run(const CommandLine& /*line*/) {
  if (output_path.empty()) throw BadUsage("give a new or empty folder with -o DIR");
  if (suite && inputs.has_files()) throw BadUsage("give files or --workload, not both");

  check_folder_name("-o", output_path);
  fs::path folder = fs::weakly_canonical(fs::absolute(output_path));
  if (!folder.has_filename()) folder = folder.parent_path();
  check_target(folder, layout);
  const std::vector<Puzzle> puzzles =
      suite ? puzzles_of(*suite) : read_puzzles(inputs.stream(), threading.pool());
  write_folder(folder, layout, puzzles);
  tell_user(fmt::format("wrote {} to {}", counted(puzzles.size(), "test"), printable(output_path)));
  return kSuccess;
}

}  // namespace

constexpr Command kExportCommand = {
    "export", "Write a folder of tests, or a package for a judge",
    "Writes puzzles and their answers as a folder of tests, or as a problem package for a contest judge. A "
    "package has a statement, validators, a right solver and up to five wrong ones. The first puzzle becomes "
    "the statement's sample. No licence is set.",
    "  platemaze export --workload quick -o tests\n"
    "  platemaze export puzzles.txt --to icpc-2025 -o fiveplates",
    defined_by<ExportCommand>};

}  // namespace platemaze::internal
