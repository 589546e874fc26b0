#include "io/sets/survey/survey.h"

#include <fmt/format.h>

#include <algorithm>

#include "io/base/text/numbers.h"
#include "io/report/data/statistics.h"
#include "io/report/data/stored_report.h"

namespace platemaze::internal {

static void to_json(Json& json, const Survey::Row& row) {
  const Tally& tally = row.tally;
  json = {{"density", row.density}, {"puzzles", tally.total()}, {"answers", Json::array()}};
  for (const Answer answer : tally.answers()) {
    const Interval interval = share_interval(tally[answer], tally.total());
    json["answers"].push_back(
        {{"answer", answer},
         {"count", tally[answer]},
         {"share", static_cast<double>(tally[answer]) / static_cast<double>(tally.total())},
         {"low", interval.low},
         {"high", interval.high}});
  }
}

static void from_json(const Json& json, Survey::Row& row) {
  json.at("density").get_to(row.density);
  if (!Range<double>{0, 1}.contains(row.density.value_or(0))) throw BadInput("a density is not from 0 to 1");
  auto left = json.at("puzzles").get<std::uint64_t>();
  for (const Json& each : json.at("answers")) {
    Answer answer = kNoPath;
    while (answer <= kLongestPath && each.at("answer") != answer) answer = next_answer(answer);
    if (answer > kLongestPath) throw BadInput("it counts an answer that no puzzle has");
    const auto count = each.at("count").get<std::uint64_t>();
    if (count > left) throw BadInput("its counts add up to more than its puzzles");
    left -= count;
    row.tally.add(answer, count);
  }
  if (left > 0) throw BadInput("its counts add up to fewer than its puzzles");
}

namespace {

// Names what differs, or returns nothing if the two are shards of one survey.
std::string_view difference_between(const Survey& a, const Survey& b) {
  if (a.shard.count != b.shard.count) return "the number of shards";
  if (a.seed != b.seed) return "the seed";
  if (!std::ranges::equal(a.rows, b.rows, {}, &Survey::Row::density, &Survey::Row::density))
    return "the densities";
  return a.set == b.set ? "" : a.seed ? "the count" : "the files";
}

}  // namespace

std::vector<double> densities_over(Range<double> range, int steps) {
  std::vector<double> densities = {range.low};
  for (int step = 1; step < steps; ++step) {
    const double exact = range.low + (range.high - range.low) * step / (steps - 1);
    densities.push_back(*parse_number<double>(fmt::format("{:.12g}", exact)));
  }
  return densities;
}

std::string to_json(const Survey& survey) {
  Json shard = survey.shard;
  shard["set"] = survey.set;
  return report_text({{"schema", kSchema},
                      {"kind", "survey"},
                      {"version", PLATEMAZE_VERSION},
                      {"seed", survey.seed},
                      {"shard", survey.shard.count > 1 ? shard : Json()},
                      {"interrupted", survey.interrupted},
                      {"rows", survey.rows}});
}

Survey survey_from_json(std::string_view text) {
  return read_stored_report(text, "survey", [](const Json& json) {
    Survey survey = {.interrupted = json.at("interrupted").get<bool>()};
    json.at("seed").get_to(survey.seed);
    if (const Json& shard = json.at("shard"); !shard.is_null()) {
      shard.get_to(survey.shard);
      shard.at("set").get_to(survey.set);
    }
    json.at("rows").get_to(survey.rows);
    const auto fits = [&](const Survey::Row& row) {
      return row.density.has_value() == survey.seed.has_value();
    };
    if (survey.rows.empty() || !std::ranges::all_of(survey.rows, fits) ||
        (!survey.seed && survey.rows.size() > 1))
      throw BadInput("it should have a row for each density, or else one for its files");
    return survey;
  });
}

Survey merge_surveys(std::span<const Survey> shards, std::span<const std::string> names) {
  for (std::size_t i = 0; i < shards.size(); ++i) {
    if (shards[i].interrupted && shards[i].shard.count > 1)
      throw interrupted_shard_error(names[i], shards[i].shard);
  }
  Survey merged = {.seed = shards[0].seed, .rows = shards[0].rows, .interrupted = shards[0].interrupted};
  std::vector<Shard> numbers = {shards[0].shard};
  for (std::size_t i = 1; i < shards.size(); ++i) {
    if (const std::string_view difference = difference_between(shards[0], shards[i]); !difference.empty())
      throw BadInput(
          fmt::format("{} and {} are not of one survey: they differ in {}", names[0], names[i], difference));
    numbers.push_back(shards[i].shard);
    for (std::size_t row = 0; row < merged.rows.size(); ++row) {
      if (shards[i].rows[row].tally.total() > UINT64_MAX - merged.rows[row].tally.total())
        throw BadInput(names[i] + ": its counts are too large to be true");
      merged.rows[row].tally += shards[i].rows[row].tally;
    }
  }
  require_every_shard(numbers, names, "survey");
  return merged;
}

}  // namespace platemaze::internal
