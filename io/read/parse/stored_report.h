#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "io/read/parse/chunk.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {

// Parses a JSON report that `command` wrote, and returns what `read` makes of it. Throws BadInput if it is
// not whole, or lacks something that `read` asks for.
template <class Json, class Read>
auto read_stored_report(std::string_view text, const std::string& command, Read read) {
  try {
    const auto refuse_deep = [](int depth, typename Json::parse_event_t /*event*/, Json& /*parsed*/) {
      if (depth > kDeepestJson) throw BadInput("it is nested too deeply to be a report");
      return true;
    };
    return read(Json::parse(text, refuse_deep));
  } catch (const typename Json::exception& error) {
    const std::string_view cause = error.what();
    throw BadInput("it is not a whole report from `platemaze " + command +
                   " --json`:" + printable(cause.substr(cause.find(']') + 1), 160));
  }
}

}  // namespace platemaze::internal
