#include "io/cli/rewriting.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/terminal/terminal.h"
#include "io/base/text/numbers.h"
#include "io/cli/streaming.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {

Rewriting::Rewriting(CommandLine& line) : inputs_(line), target_(line), threading_(line) {
  line.output.flag("--with-answers", with_answers_,
                   "Solve the puzzles, and write those answers in place of any that the input has");
  line.output.flag("--no-answers", no_answers_, "Leave out any answers that the input has");
  line.input.text("--column", "NAME", column_, "The column or JSON key that holds the input's answers");
  add_keep_going_option(line, read_, "Leave out a damaged puzzle and go on. The exit status is still 2");
}

// To name a file twice is to mean it, but a folder's tests are not named.
std::optional<FileStamp> Rewriting::protect_inputs(const StreamOptions& stream) {
  std::optional<FileStamp> in_place;
  const std::string& output = target_.path();
  for (const Input& input : stream.inputs) {
    const bool is_named = inputs_.has_file(input.path) || input.path == "-";
    if (is_named && !output.empty() && output != "-" && is_same_file(input.path, output)) {
      in_place = input.stamp;
      refuse_lossy_rewrite(output, stream, target_.format().holds_answers, threading_.pool());
    } else {
      refuse_to_replace_inputs("-o", output, {&input, 1});
    }
  }
  return in_place;
}

Rewriting::Totals Rewriting::run(const Filters& filters, const Extent& extent) {
  using enum AnswersToWrite;
  const Format& format = target_.format();
  if (with_answers_ && no_answers_) throw BadUsage("give --with-answers or --no-answers, not both");
  if (target_.with_witness() && no_answers_) throw BadUsage("give --witness or --no-answers, not both");
  if (with_answers_) refuse_answers_in(format);
  // The output finds the answers along with the witnesses.
  const AnswersToWrite answers = no_answers_ || target_.with_witness() ? kNone
                                 : with_answers_                       ? kTrue
                                                                       : kClaimed;
  if (&format == &kCsvFormat && extent.shard.count > 1 && answers == kClaimed)
    throw BadUsage(
        "all shards of a table must have the same columns; give --with-answers, --witness or --no-answers");
  read_.with_claims = answers == kClaimed;
  read_.with_witnesses = target_.with_witness();
  read_.column = column_;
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
  stream.refuses_empty_pipe = has_contents(target_.path());
  const std::optional<FileStamp> in_place = protect_inputs(stream);
  Output output(target_.path(), format,
                {.has_answers = with_answers_,
                 .is_later_shard = !extent.shard.is_first(),
                 .has_witnesses = target_.with_witness()});
  Selector selector(filters, answers, format, output, threading_.context(), threading_.pool());
  // A pipe may come from the output itself, as in `cat a.csv | platemaze convert -o a.csv`.
  bool drops_from_pipe = false;
  StreamJob job = selector.job();
  job.deliver = [&, deliver = job.deliver](StreamedBatch& batch) {
    drops_from_pipe = drops_from_pipe || (!batch.input->stamp && !dropped_from(batch).empty());
    deliver(batch);
  };
  const StreamTotals totals = run_stream(stream, threading_, output, job);
  if (drops_from_pipe && holds_a_set(target_.path()))
    refuse_lossy_rewrite(target_.path(), {.read = read_}, true, threading_.pool());
  const std::uint64_t written = selector.finish();
  // What was added to a file after we had read it would be lost.
  if (in_place) InputFile(target_.path()).require_unchanged(in_place);
  output.commit();
  return {stream.numbers, totals.last_number, written, selector.offered(), status_after(totals)};
}

}  // namespace platemaze::internal
