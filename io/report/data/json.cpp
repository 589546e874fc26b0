#include "io/report/data/json.h"

#include "io/base/text/escaping.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

BadInput unexpected_value(const Json& found, std::string_view expected) {
  return BadInput(fmt::format("it has {}, where it should have {}", printable(found.dump(), 140), expected));
}

void JsonSerializer<AnswerCounts>::to_json(Json& json, const AnswerCounts& counts) {
  json = Json::object();
  for (const auto& [answer, count] : counts) json[std::to_string(answer)] = count;
}

void JsonSerializer<AnswerCounts>::from_json(const Json& json, AnswerCounts& counts) {
  for (const auto& [key, count] : json.get_ref<const Json::object_t&>()) {
    const std::optional<Answer> answer = parse_number<Answer>(key);
    if (!answer) throw unexpected_value(key, "an answer");
    count.get_to(counts[*answer]);
  }
}

void to_json(Json& json, const Puzzle& puzzle) { json = digits_of(puzzle); }

void from_json(const Json& json, Puzzle& puzzle) {
  const std::optional<Puzzle> parsed = puzzle_from_digits(json.get<std::string>());
  if (!parsed) throw unexpected_value(json, "a puzzle's 125 cells");
  puzzle = *parsed;
}

void to_json(Json& json, Shard shard) { json = {{"number", shard.number}, {"count", shard.count}}; }

void from_json(const Json& json, Shard& shard) {
  shard = {json.at("number").get<std::uint32_t>(), json.at("count").get<std::uint32_t>()};
  if (shard.number < 1 || shard.number > shard.count)
    throw unexpected_value(json, "a shard whose number is from 1 to its count");
}

Json null_if_empty(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string empty_if_null(const Json& json) { return json.is_null() ? "" : json.get<std::string>(); }

}  // namespace platemaze::internal
