#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "io/text/errors.h"

// JSON reports to and from text. The library's parser and writer are slow to compile, so only this uses them.
namespace platemaze::internal {

using Json = nlohmann::ordered_json;

// Of every kind of report. A later release may add fields to it, but never removes or renames one.
constexpr int kSchema = 1;

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

// The library would quietly convert a negative number or a fraction.
inline std::uint64_t count_in(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned())
    throw BadInput(std::string(key) + " is not a whole number from 0 up");
  return object.at(key).get<std::uint64_t>();
}

// Whether the field is there, and not null.
inline bool has(const Json& object, const std::string& name) {
  return object.contains(name) && !object.at(name).is_null();
}

std::string report_text(const Json& report);

// Brings an old report up to date. Throws Json::exception or BadInput.
Json parse_report(std::string_view text);

// The command that wrote a report, or nothing if that cannot be told.
std::optional<std::string> kind_of_report(const Json& report);
std::optional<std::string> kind_of_stored(std::string_view text);

// Throws BadInput if it is another command's, or from a later schema.
void demand_kind(const Json& report, const std::string& command);

BadInput not_a_report(const Json::exception& error);

// Parses a report that `command` wrote, and returns what `read` makes of it. Throws BadInput if it is not
// that, is not whole, or lacks something that `read` asks for.
template <class Read>
auto read_stored_report(std::string_view text, const std::string& command, Read read) {
  try {
    const Json report = parse_report(text);
    demand_kind(report, command);
    return read(report);
  } catch (const Json::exception& error) {
    throw not_a_report(error);
  }
}

}  // namespace platemaze::internal
