#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "io/text/errors.h"

// JSON reports to and from text. The library's parser and writer are slow to compile, so only this uses them.
namespace platemaze::internal {

using Json = nlohmann::ordered_json;

std::string report_text(const Json& report);

// Throws Json::exception or BadInput.
Json parse_report(std::string_view text);

BadInput not_a_report(const std::string& command, const Json::exception& error);

// Parses a report that `command` wrote, and returns what `read` makes of it. Throws BadInput if it is not
// whole, or lacks something that `read` asks for.
template <class Read>
auto read_stored_report(std::string_view text, const std::string& command, Read read) {
  try {
    return read(parse_report(text));
  } catch (const Json::exception& error) {
    throw not_a_report(command, error);
  }
}

}  // namespace platemaze::internal
