#include "io/cli/commands.h"
#include "io/cli/rewriting.h"

namespace platemaze::internal {
namespace {

ExitStatus run_convert(CommandLine& line) {
  Rewriting rewriting(line);
  line.parse();
  return rewriting.run().status;
}

}  // namespace

constexpr Command kConvertCommand = {"convert", "Rewrite puzzles in another format",
                                     "  platemaze convert notes.md --no-answers\n"
                                     "  platemaze convert big.txt.gz -o big.pmz\n"
                                     "  platemaze convert tests/ --to line --with-answers",
                                     run_convert};

}  // namespace platemaze::internal
