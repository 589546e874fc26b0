#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/range.h"
#include "engine/parallel/shard.h"
#include "engine/sets/tally.h"
#include "io/puzzles/formats/results.h"

namespace platemaze::internal {

// The answers of some files, or of random puzzles at several densities.
struct Survey {
  struct Row {
    std::optional<double> density;  // none for files
    Tally tally;
  };

  std::optional<std::uint64_t> seed;  // none for files
  Shard shard;
  std::string set;  // for a shard: the same in all shards of one survey, and in no others
  std::vector<Row> rows;
  bool interrupted = false;  // so puzzles or rows may be missing
};

// So many, evenly spaced, and rounded to what a person would type.
std::vector<double> densities_over(Range<double> range, int steps);

std::string to_text(const Survey& survey, ResultFormat format);
std::string to_svg(const Survey& survey);

std::string to_json(const Survey& survey);
// Throws BadInput.
Survey survey_from_json(std::string_view text);

// `names` are the shards' files. Throws BadInput unless they are all the shards of one survey.
Survey merge_surveys(std::span<const Survey> shards, std::span<const std::string> names);

}  // namespace platemaze::internal
