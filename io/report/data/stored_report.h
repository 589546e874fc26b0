#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/parallel/shard.h"
#include "io/base/text/errors.h"
#include "io/report/data/json.h"

// Writing JSON reports, reading stored ones, and checking that shards make up a whole job.
namespace platemaze::internal {

// Every kind of report has this schema. Fields may be added to it, and none is ever renamed.
constexpr int kSchema = 1;

std::string report_text(const Json& report);

// Makes every text printable, as the file may have been edited, and brings an old report up to date. Throws
// Json::exception or BadInput.
Json parse_report(std::string_view text);

// The command that wrote a report, or nothing if that cannot be told.
std::optional<std::string> kind_of_report(const Json& report);
std::optional<std::string> kind_of_stored(std::string_view text);

// Throws BadInput if it is another command's, or from a later schema.
void require_kind(const Json& report, const std::string& command);

BadInput not_a_report(const Json::exception& error);

// Parses a report that `command` wrote, and returns what `read` makes of it. Throws BadInput if it is not
// that, is not whole, or lacks something that `read` asks for.
template <class Read>
auto read_stored_report(std::string_view text, const std::string& command, Read read) {
  try {
    const Json report = parse_report(text);
    require_kind(report, command);
    return read(report);
  } catch (const Json::exception& error) {
    throw not_a_report(error);
  }
}

// Gives a report from an earlier release the fields that today's have, so that no reader knows of old
// reports. Each new field that is read back needs its value here. Throws Json::exception.
void upgrade(Json& report);

// Throws BadInput unless each shard of a job is there once. `names` are their files, and `command` made them.
void require_every_shard(std::span<const Shard> shards, std::span<const std::string> names,
                         std::string_view command);

// The named report has only some of its shard's results.
BadInput interrupted_shard_error(const std::string& name, Shard shard);

}  // namespace platemaze::internal
