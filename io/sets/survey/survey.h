#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/range.h"
#include "engine/parallel/shard.h"
#include "engine/sets/tally.h"
#include "io/puzzles/formats/results.h"
#include "io/report/data/statistics.h"

namespace platemaze::internal {

// What the runs of the chain made of one share.
struct RunTotals {
  std::uint64_t count = 0;
  double sum = 0;
  double norm = 0;  // the root of the sum of squares, which themselves could be too small for a double

  RunTotals& operator+=(const RunTotals& other);
};

// One line of a survey.
struct Share {
  Answer answer;
  std::optional<std::uint64_t> count;  // none if it is estimated by the chain
  double share;
  Interval interval;
};

// The answers of some files, or of random puzzles at several densities.
struct Survey {
  struct Row {
    std::optional<double> density;  // none for files
    Tally tally;
    std::map<Answer, RunTotals> runs;

    // An answer that was seldom counted has the chain's estimate instead, if that is better.
    [[nodiscard]] std::vector<Share> shares() const;
  };

  std::optional<std::uint64_t> seed;  // none for files
  std::optional<Answer> up_to;        // how far the chain estimates
  Shard shard;
  std::string set;  // for a shard: the same in all shards of one survey, and in no others
  std::vector<Row> rows;
  bool interrupted = false;  // so puzzles or rows may be missing
};

// So many, evenly spaced, and rounded to what a person would type.
std::vector<double> densities_over(Range<double> range, int steps);

std::string to_text(const Survey& survey, ResultFormat format);
// Says which estimates were too uncertain to show. It is empty if none was.
std::string missing_estimates(const Survey& survey);
std::string to_svg(const Survey& survey);

std::string to_json(const Survey& survey);
// Throws BadInput.
Survey survey_from_json(std::string_view text);

// `names` are the shards' files. Throws BadInput unless they are all the shards of one survey.
Survey merge_surveys(std::span<const Survey> shards, std::span<const std::string> names);

}  // namespace platemaze::internal
