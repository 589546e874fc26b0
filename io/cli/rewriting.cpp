#include "io/cli/rewriting.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/cli/streaming.h"
#include "io/os/terminal/terminal.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

Rewriting::Rewriting(CommandLine& line) : line_(line), inputs_(line), threading_(line) {
  add_to_option(line, format_);
  add_output_option(line, output_path_);
  line.flag("--with-answers", with_answers_, "Write true answers, not the input's claimed ones");
  line.flag("--no-answers", no_answers_, "Drop the input's claimed answers");
  add_keep_going_option(line, read_, "Leave out a damaged puzzle, and go on");
}

Rewriting::Totals Rewriting::run(const Filters& filters, const Extent& extent) {
  using enum AnswersToWrite;
  if (with_answers_ && no_answers_) throw BadUsage("give --with-answers or --no-answers, not both");
  if (with_answers_) refuse_answers_in(*format_);
  if (format_ == &kCsvFormat && extent.shard.count > 1 && !with_answers_ && !no_answers_)
    throw BadUsage("all shards of a table must have the same columns; give --with-answers or --no-answers");
  const AnswersToWrite answers = with_answers_ ? kTrue : no_answers_ ? kNone : kClaimed;
  read_.with_claims = answers == kClaimed;
  StreamOptions stream = inputs_.stream(read_, extent.shard, threading_.pool());
  if (const auto [first, last] = extent.range; extent.shard.count == 1) {
    const std::uint64_t total = first.is_from_end || last.is_from_end
                                    ? count_first(stream, "--range from the end", threading_.pool())
                                    : 0;
    if (first.is_from_end && first.number > total)
      tell_user(fmt::format("--range goes past the start: the input has {}", counted(total, "puzzle")));
    const auto number_of = [total](Position place) {
      return place.is_from_end ? total + 1 - std::min(place.number, total + 1) : place.number;
    };
    stream.numbers = {std::max<std::uint64_t>(number_of(first), 1), number_of(last)};
  }
  stream.checks_alignment = true;
  remark_on_name(line_, output_path_);
  // To name a file twice is to mean it, but a folder's tests are not named.
  for (const Input& input : stream.inputs) {
    if (!inputs_.has_file(input.path) && input.path != "-") keep_safe({&input, 1}, "-o", output_path_);
  }
  Output output(output_path_, *format_,
                {.has_answers = with_answers_, .is_later_shard = !extent.shard.is_first()});
  Selector selector(filters, answers, *format_, output, threading_.context(), threading_.pool());
  const StreamTotals totals = run_stream(stream, threading_, output, selector.job());
  return {stream.numbers, totals.last_number, selector.finish(), selector.offered(), status_after(totals)};
}

}  // namespace platemaze::internal
