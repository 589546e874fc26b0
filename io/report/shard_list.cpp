#include "io/report/shard_list.h"

#include <fmt/format.h>

#include <map>

#include "io/text/errors.h"

namespace platemaze::internal {

void demand_every_shard(std::span<const Shard> shards, std::span<const std::string> names,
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
