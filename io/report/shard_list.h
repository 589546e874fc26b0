#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/parallel/shard.h"

namespace platemaze::internal {

// Throws BadInput unless each shard of a job is there once. `names` are their files, and `command` made them.
void demand_every_shard(std::span<const Shard> shards, std::span<const std::string> names,
                        std::string_view command);

}  // namespace platemaze::internal
