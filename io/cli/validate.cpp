#include "io/base/os/files/input_file.h"
#include "io/base/os/terminal/terminal.h"
#include "io/cli/commands.h"
#include "io/cli/shared_options.h"
#include "io/puzzles/formats/text/lines.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {
namespace {

struct Dialect {
  int valid;
  int invalid;
};

struct ValidateCommand {
  std::string path = "-";
  Dialect dialect = {kSuccess, kBadInput};
  std::string log_path;

  explicit ValidateCommand(CommandLine& line);
  ExitStatus run(const CommandLine& line) const;
};

ValidateCommand::ValidateCommand(CommandLine& line) {
  line.operand("FILE", path, "One test (default: standard input)");
  line.output.choice<Dialect>("--dialect", dialect, {{"testlib", {0, 3}}, {"icpc", {42, 43}}},
                              "Exit as that judge expects: 0 or 3 for testlib, and 42 or 43 for icpc");
  // Polygon passes these to every validator. All our tests have the same rules.
  const auto ignore = [](const std::string& /*value*/) {};
  line.input.option("--testset", "NAME", ignore, "Ignored. Polygon passes it to every validator");
  line.input.option("--group", "NAME", ignore, "Also ignored");
  line.input.option("--testCase", "N", ignore, "Also ignored");
  line.output.file("--testOverviewLogFileName", log_path,
                   "Write an empty file here, because Polygon requires it");
}

ExitStatus ValidateCommand::run(const CommandLine& /*line*/) const {
  if (constexpr std::string_view kOption = "--testOverviewLogFileName"; !log_path.empty()) {
    refuse_to_replace_input(kOption, log_path, path);
    format_for_output(kOption, log_path, {});
    refuse_to_replace_set(kOption, log_path);
    write_file(log_path, "");
  }

  // A little more than a test shows whatever follows it.
  const auto damage = validate_strictly(read_start_of(path, 2 * kStrictTestSize));
  if (damage) tell_user(damage->message(input_name(path)));
  return static_cast<ExitStatus>(damage ? dialect.invalid : dialect.valid);
}

}  // namespace

constexpr Command kValidateCommand = {
    "validate", "Check one test's layout as strictly as a judge would",
    "Checks that a test has exactly the layout that a contest judge expects: 25 lines of five cells, with "
    "single spaces and LF line ends. It exits 0 if so, and 2 if not.",
    "  platemaze validate 01.in\n"
    "  platemaze validate --dialect icpc < 01.in",
    defined_by<ValidateCommand>};

}  // namespace platemaze::internal
