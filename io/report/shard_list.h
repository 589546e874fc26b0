#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/parallel/shard.h"
#include "io/text/errors.h"

namespace platemaze::internal {

// Throws BadInput unless each shard of a job is there once. `names` are their files, and `command` made them.
void demand_every_shard(std::span<const Shard> shards, std::span<const std::string> names,
                        std::string_view command);

// For the report of this name, which has only some of its shard's results.
BadInput interrupted_shard_error(const std::string& name, Shard shard);

}  // namespace platemaze::internal
