#include "io/sets/verify/verifier.h"

#include <fmt/format.h>

#include <utility>

#include "io/base/os/files/input_file.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"
#include "io/report/data/junit_xml.h"
#include "io/report/data/stored_report.h"

namespace platemaze::internal {

// Scripts read this line, so its digits are not grouped.
std::string Verification::summary() const {
  const std::string_view plural = puzzles == 1 ? "" : "s";
  if (!passed())
    return fmt::format("FAILED: {} puzzle{}, {} wrong, {} missing, {} extra", puzzles, plural, wrong, missing,
                       extra);
  return fmt::format("OK: {} answer{} right{}", puzzles, plural,
                     witnesses > 0 ? fmt::format(", {} with a sound witness", witnesses) : "");
}

Verifier::Verifier(VerifyOptions options)
    : options_(std::move(options)), one_file_for_all_(!options_.answers_path.empty()) {
  if (one_file_for_all_) open_answers(options_.answers_path);
}

void Verifier::open_answers(const std::string& path) {
  answers_.emplace(std::make_unique<InputFile>(path), input_name(path), options_.column);
}

std::string Verifier::compare(const StreamedBatch& solved) {
  if (!answers_ && !solved.input->answers_path.empty()) open_answers(solved.input->answers_path);
  // Earlier shards have these.
  const std::uint64_t earlier = solved.first_number - (one_file_for_all_ ? 1 : solved.first_of_input);
  while (answers_ && claims_taken_ < earlier && answers_->next() != nullptr) ++claims_taken_;
  for (std::size_t i = 0; i < solved.size; ++i) {
    if (answers_) {
      const ClaimedResult* const claim = answers_->next();
      if (++claims_taken_ == 1 && claim != nullptr) first_claim_ = claim->answer;
      judge(solved, i, claim);
    } else if (solved.claims[i] != solved.answers[i] || options_.requires_witness ||
               !solved.witnesses.empty()) {
      ClaimedResult within = {solved.claims[i], nullptr};
      if (const auto found = solved.witnesses.find(solved.first_number + i); found != solved.witnesses.end())
        within.more().witness = found->second;
      judge(solved, i, within.answer ? &within : nullptr);
    }
  }
  result_.puzzles += solved.size;
  if (solved.ends_input && !solved.fatal && !one_file_for_all_) close_answers();
  return std::exchange(report_, {});
}

void Verifier::judge(const StreamedBatch& batch, std::size_t index, const ClaimedResult* claim) {
  if (claim == nullptr) {
    ++result_.missing;
    return list(batch, index, std::nullopt, "claimed nothing");
  }
  const ClaimedResult::Details* details = claim->details.get();
  if (details != nullptr && details->puzzle && details->puzzle != claims_taken_) {
    throw BadInput(fmt::format("{}: answer {} is labelled puzzle {}, so a row is missing or out of order",
                               printable(answers_->name()), claims_taken_, *details->puzzle));
  }
  if (claim->answer != batch.answers[index]) {
    ++result_.wrong;
    if (has_listed_enough()) return;
    list(batch, index, claim->answer,
         "claimed " + (claim->answer ? std::to_string(*claim->answer) : quoted_excerpt(details->text)));
  } else if (details != nullptr && details->witness) {
    const auto flaw = reference::find_flaw(batch.puzzles[index], *claim->answer, *details->witness);
    ++(flaw ? result_.wrong : result_.witnesses);
    if (flaw)
      list(batch, index, claim->answer,
           fmt::format("claimed {} with a false witness: {}", *claim->answer, *flaw));
  } else if (options_.requires_witness && claim->answer != kNoPath) {
    ++result_.wrong;
    list(batch, index, claim->answer, fmt::format("claimed {} with no witness", *claim->answer));
  }
}

void Verifier::list(const StreamedBatch& batch, std::size_t index, Claim claimed,
                    const std::string& finding) {
  if (has_listed_enough()) return;
  const Mismatch mismatch = {batch.first_number + index,
                             printable(input_name(batch.input->path)),
                             batch.puzzles[index],
                             batch.answers[index],
                             claimed,
                             finding};
  report_ += fmt::format("puzzle {} ({}): expected {}, {}\n  {}\n", mismatch.number, mismatch.file,
                         mismatch.expected, finding, digits_of(mismatch.puzzle));
  if (options_.keeps_listed) result_.mismatches.push_back(mismatch);
}

void Verifier::close_answers() {
  if (!answers_) return;
  std::uint64_t extra = 0;
  // A solver may never stop printing.
  constexpr std::uint64_t kMostExtra = 1'000'000;
  while (extra < kMostExtra && answers_->next() != nullptr) ++extra;
  if (extra > 0 && claims_taken_ > 1 && answers_->crowded_lines() == claims_taken_) {
    throw BadInput(printable(answers_->name()) +
                   ": each puzzle's line has several numbers, and any could be the answer; add a header that "
                   "names one column answer");
  }
  if (extra == 1 && first_claim_ && (first_claim_ == 0 || std::cmp_equal(*first_claim_, claims_taken_)) &&
      claims_taken_ > 1) {
    throw BadInput(
        fmt::format("{}: there is one number too many, so the first may be a header or a count, and not an "
                    "answer; remove it, or give --column {}",
                    printable(answers_->name()), *first_claim_));
  }
  if (extra > 0)
    report_ += fmt::format("{}: {}{} after the last puzzle\n", printable(answers_->name()),
                           extra == kMostExtra ? "at least " : "", counted(extra, "extra answer"));
  result_.extra += extra;
  answers_.reset();
  claims_taken_ = 0;
  first_claim_.reset();
}

std::string Verifier::finish(bool at_last_puzzle) {
  if (at_last_puzzle) close_answers();
  if (has_listed_enough())
    report_ += fmt::format("... and {} more\n", result_.wrong + result_.missing - options_.most_listed);
  report_ += result_.summary();
  if (result_.missing > 0 && result_.missing == result_.puzzles)
    report_ += "\nNo answers were found. Put each after its puzzle, or give --answers FILE.";
  return std::exchange(report_, {}) + '\n';
}

static void to_json(Json& json, const Mismatch& mismatch) {
  json = {{"puzzle", mismatch.number},     {"file", mismatch.file},       {"cells", mismatch.puzzle},
          {"expected", mismatch.expected}, {"claimed", mismatch.claimed}, {"message", mismatch.finding}};
}

std::string to_json(const Verification& verification, Shard shard) {
  return report_text({{"schema", kSchema},
                      {"kind", "verify"},
                      {"version", PLATEMAZE_VERSION},
                      {"shard", shard},
                      {"passed", verification.passed()},
                      {"puzzles", verification.puzzles},
                      {"wrong", verification.wrong},
                      {"missing", verification.missing},
                      {"extra", verification.extra},
                      {"witnesses", verification.witnesses},
                      {"mismatches", verification.mismatches}});
}

// A set may have billions of puzzles, so only the listed mismatches are cases of their own.
std::string to_junit(const Verification& verification, double seconds) {
  JunitSuite suite = {"platemaze verify", {{"all answers", seconds}}};
  if (!verification.passed()) suite.cases[0].problem = {"failure", "WA", verification.summary()};
  for (const Mismatch& each : verification.mismatches) {
    suite.cases.push_back({fmt::format("puzzle {}", each.number),
                           0,
                           each.file,
                           {{"failure", "WA", fmt::format("expected {}, {}", each.expected, each.finding),
                             "Input\n" + judge_text(each.puzzle)}}});
  }
  return junit_xml({suite});
}

}  // namespace platemaze::internal
