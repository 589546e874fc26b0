#include "io/sets/survey/survey.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "io/base/text/numbers.h"
#include "io/report/data/stored_report.h"

namespace platemaze::internal {

RunTotals& RunTotals::operator+=(const RunTotals& other) {
  return *this = {count + other.count, sum + other.sum, std::hypot(norm, other.norm)};
}

static Share counted_share(const Tally& tally, Answer answer) {
  return {answer, tally[answer], static_cast<double>(tally[answer]) / static_cast<double>(tally.total()),
          share_interval(tally[answer], tally.total())};
}

std::vector<Share> Survey::Row::shares() const {
  constexpr std::uint64_t kEnoughCounted = 100;
  // An estimate that comes from a few runs has no interval that can be trusted.
  constexpr std::uint64_t kLeastWorth = 10;
  std::map<Answer, Share> found;
  for (const Answer answer : tally.answers()) found[answer] = counted_share(tally, answer);
  for (const auto& [answer, totals] : runs) {
    // The estimate is about as certain as a count of so many.
    const double worth = totals.sum > 0 ? std::pow(totals.sum / totals.norm, 2) : 0;
    if (tally[answer] >= kEnoughCounted || worth < static_cast<double>(std::max(tally[answer], kLeastWorth)))
      continue;
    const auto count = static_cast<double>(totals.count);
    const double error = std::sqrt(std::max(count / worth - 1, 0.0) / (count - 1));
    found[answer] = {answer, std::nullopt, totals.sum / count, relative_interval(totals.sum / count, error)};
  }
  std::vector<Share> all;
  all.reserve(found.size());
  for (const auto& [answer, share] : found) all.push_back(share);
  return all;
}

static void to_json(Json& json, const Share& share) {
  json = {{"answer", share.answer},
          {"count", share.count},
          {"share", share.share},
          {"low", share.interval.low},
          {"high", share.interval.high}};
}

static void to_json(Json& json, const Survey::Row& row) {
  json = {{"density", row.density}, {"puzzles", row.tally.total()}, {"answers", Json::array()}};
  for (const Answer answer : row.tally.answers()) json["answers"].push_back(counted_share(row.tally, answer));
  json["estimates"] = json["runs"] = Json::array();
  for (const Share& share : row.shares()) {
    if (!share.count) json["estimates"].push_back(share);
  }
  for (const auto& [answer, totals] : row.runs)
    json["runs"].push_back(
        {{"answer", answer}, {"count", totals.count}, {"sum", totals.sum}, {"norm", totals.norm}});
}

static Answer answer_in(const Json& json) {
  Answer answer = kNoPath;
  while (answer <= kLongestPath && json.at("answer") != answer) answer = next_answer(answer);
  if (answer > kLongestPath) throw BadInput("it counts an answer that no puzzle has");
  return answer;
}

static void from_json(const Json& json, Survey::Row& row) {
  json.at("density").get_to(row.density);
  if (!Range<double>{0, 1}.contains(row.density.value_or(0))) throw BadInput("a density is not from 0 to 1");
  auto left = json.at("puzzles").get<std::uint64_t>();
  for (const Json& each : json.at("answers")) {
    const auto count = each.at("count").get<std::uint64_t>();
    if (count > left) throw BadInput("its counts add up to more than its puzzles");
    left -= count;
    row.tally.add(answer_in(each), count);
  }
  if (left > 0) throw BadInput("its counts add up to fewer than its puzzles");
  for (const Json& each : json.at("runs")) {
    const RunTotals totals = {each.at("count").get<std::uint64_t>(), each.at("sum").get<double>(),
                              each.at("norm").get<double>()};
    constexpr double kRounding = 1.001;
    const double most = totals.norm * std::sqrt(static_cast<double>(totals.count));
    if (totals.count > UINT32_MAX || totals.norm < 0 || totals.norm > totals.sum * kRounding ||
        totals.sum > most * kRounding)
      throw BadInput("its estimates are damaged");
    row.runs[answer_in(each)] = totals;
  }
}

// Names what differs, or returns nothing if the two are shards of one survey.
static std::string_view difference_between(const Survey& a, const Survey& b) {
  if (a.shard.count != b.shard.count) return "the number of shards";
  if (a.seed != b.seed) return "the seed";
  if (!std::ranges::equal(a.rows, b.rows, {}, &Survey::Row::density, &Survey::Row::density))
    return "the densities";
  if (a.up_to != b.up_to) return "--up-to";
  return a.set == b.set ? "" : a.up_to ? "the count or the effort" : a.seed ? "the count" : "the files";
}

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
                      {"up_to", survey.up_to},
                      {"shard", survey.shard.count > 1 ? shard : Json()},
                      {"interrupted", survey.interrupted},
                      {"rows", survey.rows}});
}

Survey survey_from_json(std::string_view text) {
  return read_stored_report(text, "survey", [](const Json& json) {
    Survey survey = {.interrupted = json.at("interrupted").get<bool>()};
    json.at("seed").get_to(survey.seed);
    json.at("up_to").get_to(survey.up_to);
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
  Survey merged = {.seed = shards[0].seed,
                   .up_to = shards[0].up_to,
                   .rows = shards[0].rows,
                   .interrupted = shards[0].interrupted};
  std::vector<Shard> numbers = {shards[0].shard};
  for (std::size_t i = 1; i < shards.size(); ++i) {
    if (const std::string_view difference = difference_between(shards[0], shards[i]); !difference.empty())
      throw BadInput(fmt::format("{} and {} are not from the same survey, as they differ in {}", names[0],
                                 names[i], difference));
    numbers.push_back(shards[i].shard);
    for (std::size_t row = 0; row < merged.rows.size(); ++row) {
      if (shards[i].rows[row].tally.total() > UINT64_MAX - merged.rows[row].tally.total())
        throw BadInput(names[i] + ": its counts are too large to be true");
      merged.rows[row].tally += shards[i].rows[row].tally;
      for (const auto& [answer, totals] : shards[i].rows[row].runs) merged.rows[row].runs[answer] += totals;
    }
  }
  require_every_shard(numbers, names, "survey");
  return merged;
}

}  // namespace platemaze::internal
