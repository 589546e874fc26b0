#include "io/cli/commands.h"
#include "io/cli/rewriting.h"

namespace platemaze::internal {
namespace {

struct ConvertCommand {
  Rewriting rewriting;

  explicit ConvertCommand(CommandLine& line) : rewriting(line) {}
  ExitStatus run(const CommandLine& /*line*/) { return rewriting.run().status; }
};

}  // namespace

constexpr Command kConvertCommand = {
    "convert", "Rewrite puzzles in another format",
    "Rewrites puzzles in another format. Any answers that come with them are kept, without being checked.",
    "  platemaze convert big.txt.gz -o big.pmz\n"
    "  platemaze convert tests/ --to line --with-answers\n"
    "  platemaze convert set.pmz --witness -o paths.csv",
    defined_by<ConvertCommand>};

}  // namespace platemaze::internal
