#include "io/report/data/stored_report.h"

#include <fmt/format.h>

#include <map>

#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/chunk.h"

namespace platemaze::internal {

std::string report_text(const Json& report) { return report.dump(2) + '\n'; }

static std::string with_printable_lines(std::string_view text) {
  std::string lines = printable(take_line(text));
  while (!text.empty()) lines += '\n' + printable(take_line(text));
  return lines;
}

Json parse_report(std::string_view text) {
  Json report = Json::parse(text, [](int depth, Json::parse_event_t event, Json& parsed) {
    if (depth > kDeepestJson) throw BadInput("it is nested too deeply to be a report");
    if (event == Json::parse_event_t::value && parsed.is_string())
      parsed = with_printable_lines(parsed.get<std::string>());
    return true;
  });
  upgrade(report);
  return report;
}

// A report of `check` has no `kind`.
std::optional<std::string> kind_of_report(const Json& report) {
  if (report.contains("kind") && report["kind"].is_string())
    return printable(report["kind"].get<std::string>(), 20);
  return report.contains("tests_hash") ? std::optional<std::string>("check") : std::nullopt;
}

std::optional<std::string> kind_of_stored(std::string_view text) {
  try {
    return kind_of_report(parse_report(text));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

void require_kind(const Json& report, const std::string& command) {
  if (const auto kind = kind_of_report(report); kind && kind != command)
    throw BadInput("it is a report from `" + *kind + "`, not from `" + command + "`");
  if (report.at("schema") != kSchema) throw BadInput("its schema is not 1, so it may need a newer platemaze");
}

BadInput not_a_report(const Json::exception& error) {
  const std::string_view cause = error.what();
  return BadInput("it is not a complete report from --json:" +
                  printable(cause.substr(cause.find(']') + 1), 160));
}

void require_every_shard(std::span<const Shard> shards, std::span<const std::string> names,
                         std::string_view command) {
  const std::uint64_t count = shards[0].count;
  std::map<std::uint64_t, std::size_t> by_number;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    if (const auto [earlier, is_new] = by_number.emplace(shards[i].number, i); !is_new) {
      throw BadInput(fmt::format("shard {}/{} is repeated, in {} and {}", shards[i].number, count,
                                 names[earlier->second], names[i]));
    }
  }
  std::uint64_t missing = 1;
  while (by_number.contains(missing)) ++missing;
  if (missing <= count) {
    throw BadInput(fmt::format("shard {0}/{1} is missing ({2} of {1} given); run `{3}` with --shard {0}/{1}",
                               missing, count, shards.size(), command));
  }
}

BadInput interrupted_shard_error(const std::string& name, Shard shard) {
  return BadInput(fmt::format("{} was interrupted; run shard {}/{} again", name, shard.number, shard.count));
}

}  // namespace platemaze::internal
