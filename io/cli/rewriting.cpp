#include "io/cli/rewriting.h"

#include "io/cli/streaming.h"

namespace platemaze::internal {

Rewriting::Rewriting(CommandLine& line) : line_(line), inputs_(line), threading_(line) {
  add_to_option(line, format_);
  add_output_option(line, output_path_);
  line.flag("--with-answers", with_answers_, "Write true answers, not the input's claimed ones");
  line.flag("--no-answers", no_answers_, "Drop the input's claimed answers");
  add_keep_going_option(line, read_, "Leave out a damaged puzzle, and go on");
}

Rewriting::Totals Rewriting::run(const Filters& filters) {
  using enum AnswersToWrite;
  if (with_answers_ && no_answers_) throw BadUsage("give --with-answers or --no-answers, not both");
  if (with_answers_) refuse_answers_in(*format_);
  const AnswersToWrite answers = with_answers_ ? kTrue : no_answers_ ? kNone : kClaimed;
  read_.with_claims = answers == kClaimed;
  StreamOptions stream = inputs_.stream(read_);
  stream.numbers = filters.numbers;
  stream.checks_alignment = true;
  remark_on_name(line_, output_path_);
  // To name a file twice is to mean it, but a folder's tests are not named.
  for (const Input& input : stream.inputs) {
    if (!inputs_.has_file(input.path) && input.path != "-") keep_safe({&input, 1}, "-o", output_path_);
  }
  Output output(output_path_, *format_);
  Selector selector(filters, answers, *format_, output, threading_.context(), threading_.pool());
  const StreamTotals totals = run_stream(stream, threading_, output, selector.job());
  return {totals.last_number, selector.finish(), status_after(totals)};
}

}  // namespace platemaze::internal
