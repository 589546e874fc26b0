#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <concepts>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "engine/core/puzzle.h"
#include "engine/parallel/shard.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"

// The JSON of reports. It is nlohmann's ordered_json, with conversions that refuse a value rather than change
// it.
namespace platemaze::internal {

template <class Value, class = void>
struct JsonSerializer : nlohmann::adl_serializer<Value> {};

using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t,
                                  std::uint64_t, double, std::allocator, JsonSerializer>;

// NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE for our Json. Before version 3.12 that serves only nlohmann::json.
#define PLATEMAZE_JSON_FIELDS(Type, ...)                                       \
  inline void to_json(Json& nlohmann_json_j, const Type& nlohmann_json_t) {    \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))   \
  }                                                                            \
  inline void from_json(const Json& nlohmann_json_j, Type& nlohmann_json_t) {  \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_FROM, __VA_ARGS__)) \
  }

BadInput unexpected_value(const Json& found, std::string_view expected);

// The library would round a fraction, and wrap a number that is out of range.
template <std::integral Number>
requires(!std::same_as<Number, bool>) struct JsonSerializer<Number> : nlohmann::adl_serializer<Number> {
  static void from_json(const auto& json, Number& number) {
    using Bounds = std::numeric_limits<Number>;
    const std::optional<Number> parsed = parse_number<Number>(json.dump());
    if (!parsed)
      throw unexpected_value(json, fmt::format("a whole number from {} to {}", Bounds::min(), Bounds::max()));
    number = *parsed;
  }
};

// An enum needs an overload of `names_of`. NLOHMANN_JSON_SERIALIZE_ENUM would take an unknown name for the
// first one, and so a damaged verdict for AC.
template <class Enum>
requires std::is_enum_v<Enum>
struct JsonSerializer<Enum> {
  static void to_json(auto& json, Enum value) { json = names_of(value)[static_cast<int>(value)]; }
  static void from_json(const auto& json, Enum& value) {
    const auto names = names_of(Enum());
    const auto name = std::ranges::find(names, json.template get<std::string>());
    if (name == names.end()) throw unexpected_value(json, fmt::format("one of {}", fmt::join(names, ", ")));
    value = static_cast<Enum>(name - names.begin());
  }
};

template <class Value>
struct JsonSerializer<std::optional<Value>> {
  static void to_json(auto& json, const std::optional<Value>& value) {
    if (value) json = *value;
  }
  static void from_json(const auto& json, std::optional<Value>& value) {
    value = json.is_null() ? std::nullopt : std::optional(json.template get<Value>());
  }
};

// The library would write a list of pairs, where reports have an object.
using AnswerCounts = std::map<Answer, std::uint64_t>;
template <>
struct JsonSerializer<AnswerCounts> {
  static void to_json(Json& json, const AnswerCounts& counts);
  static void from_json(const Json& json, AnswerCounts& counts);
};

void to_json(Json& json, const Puzzle& puzzle);
void from_json(const Json& json, Puzzle& puzzle);

void to_json(Json& json, Shard shard);
void from_json(const Json& json, Shard& shard);

// A text that does not apply is null in a report, and empty in memory.
Json null_if_empty(const std::string& text);
std::string empty_if_null(const Json& json);

}  // namespace platemaze::internal
