// Schema 1 of the report. Users keep these files: fields may be added, but every later release must
// still read these.

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/check/report/report.h"
#include "io/read/parse/json.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/write/puzzle_text.h"

namespace platemaze::internal {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kSchema = 1;

// Each struct's fields are listed once, in describe(), which both of these walk.
struct ToJson {
  Json object = Json::object();

  template <class Value>
  void operator()(const char* key, Value& value);
};

struct FromJson {
  const Json& object;

  template <class Value>
  void operator()(const char* key, Value& value);
};

void describe(Shard& shard, auto& field) {
  field("number", shard.number);
  field("count", shard.count);
}

void describe(Limits& limits, auto& field) {
  field("seconds", limits.seconds);
  field("megabytes", limits.megabytes);
}

void describe(Passed& passed, auto& field) {
  field("distinct", passed.distinct);
  field("answers", passed.answers);
  field("slowest_test", passed.slowest_test);
  field("slowest_seconds", passed.slowest_seconds);
}

void describe(Counterexample& example, auto& field) {
  field("cells", example.puzzle);
  field("expected", example.expected);
  field("got", example.got);
  field("minimal", example.minimal);
  field("test", example.test);
  field("original_cells", example.original);
  field("preceded_by", example.preceded_by);
  field("stderr", example.errors);
  field("detail", example.detail);
  field("hint", example.hint);
  field("flaky", example.flaky);
  field("shrink_runs", example.shrink_runs);
  field("replay", example.replay);
  field("saved_as", example.saved_as);
}

void describe(SolverResult& result, auto& field) {
  field("name", result.name);
  field("verdict", result.verdict);
  field("tests_run", result.tests_run);
  field("likely_mistake", result.likely_mistake);
  field("explanation", result.explanation);
  field("counterexample", result.counterexample);
  field("passed", result.passed);
  field("message", result.message);
  field("language", result.language);
  field("hash", result.hash);
  field("limits", result.limits);
  field("seconds", result.seconds);
}

void describe(Report& report, auto& field) {
  field("version", report.version);
  field("seed", report.seed);
  field("shard", report.shard);
  field("tests_hash", report.tests_hash);
  field("test_count", report.test_count);
  field("hunt_seconds", report.hunt_seconds);
  field("batch", report.batch);
  field("shrink_budget", report.shrink_budget);
  field("time_limit", report.time_limit);
  field("memory_limit", report.memory_limit);
  field("interrupted", report.interrupted);
  field("solvers", report.solvers);
}

template <class Value>
concept Optional = requires(Value value) {
  value.has_value();
};
template <class Value>
concept List = requires(Value value) {
  value.emplace_back();
};
using Spread = std::map<Answer, std::uint64_t>;

template <class Value>
Json encode(Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    return value;
  } else if constexpr (std::is_same_v<Value, std::string>) {
    return value.empty() ? Json() : Json(value);
  } else if constexpr (std::is_same_v<Value, Puzzle>) {
    return digits_of(value);
  } else if constexpr (std::is_same_v<Value, Verdict>) {
    return kVerdictNames[static_cast<int>(value)];
  } else if constexpr (std::is_same_v<Value, Spread>) {
    Json object = Json::object();
    for (const auto& [answer, count] : value) object[std::to_string(answer)] = count;
    return object;
  } else if constexpr (Optional<Value>) {
    return value ? encode(*value) : Json();
  } else if constexpr (List<Value>) {
    Json list = Json::array();
    for (auto& element : value) list.push_back(encode(element));
    return list;
  } else {
    ToJson fields;
    describe(value, fields);
    return std::move(fields.object);
  }
}

template <class Value>
Value required(std::optional<Value> value) {
  if (!value) throw BadInput("a field has an impossible value");
  return *value;
}

// The file may have been edited, so its texts are made printable again.
std::string reprinted(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    shown += printable(take_line(text));
    if (!text.empty()) shown += '\n';
  }
  return shown;
}

template <class Value>
void decode_into(const Json& json, Value& value) {
  if constexpr (std::is_arithmetic_v<Value>) {
    value = required(json.is_number_float() && std::is_integral_v<Value> ? std::nullopt
                                                                         : std::optional(json.get<Value>()));
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = json.is_null() ? "" : reprinted(json.get<std::string>());
  } else if constexpr (std::is_same_v<Value, Puzzle>) {
    value = required(puzzle_from_digits(json.get<std::string>()));
  } else if constexpr (std::is_same_v<Value, Verdict>) {
    const auto* const name = std::ranges::find(kVerdictNames, json.get<std::string>());
    value = required(name == kVerdictNames.end()
                         ? std::nullopt
                         : std::optional(static_cast<Verdict>(name - kVerdictNames.begin())));
  } else if constexpr (std::is_same_v<Value, Spread>) {
    for (const auto& item : json.items())
      decode_into(item.value(), value[required(parse_number<Answer>(item.key()))]);
  } else if constexpr (Optional<Value>) {
    if (!json.is_null()) decode_into(json, value.emplace());
  } else if constexpr (List<Value>) {
    for (const Json& element : json) decode_into(element, value.emplace_back());
  } else {
    FromJson fields = {json};
    describe(value, fields);
  }
}

template <class Value>
void ToJson::operator()(const char* key, Value& value) {
  // Empty text means "does not apply", except that a solver can print nothing.
  object[key] = encode(value);
  if (key == std::string_view("got") && object[key].is_null()) object[key] = "";
}

template <class Value>
void FromJson::operator()(const char* key, Value& value) {
  decode_into(object.at(key), value);
}

}  // namespace

std::string to_json(const Report& report) {
  Report walked = report;
  ToJson fields = {{{"schema", kSchema}}};
  describe(walked, fields);
  return fields.object.dump(2) + '\n';
}

Report report_from_json(std::string_view text) {
  try {
    const auto refuse_deep = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
      if (depth > kDeepestJson) throw BadInput("it is nested too deeply to be a report");
      return true;
    };
    const Json json = Json::parse(text, refuse_deep);
    if (json.at("schema") != kSchema) throw BadInput("its schema is not 1, so it may need a newer platemaze");
    Report report;
    decode_into(json, report);
    if (report.shard.number < 1 || report.shard.number > report.shard.count)
      throw BadInput("its shard is impossible");
    return report;
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw BadInput("it is not a whole report from `platemaze check --json`:" +
                   printable(cause.substr(cause.find(']') + 1), 160));
  }
}

}  // namespace platemaze::internal
