#pragma once

#include <string>

#include "engine/parallel/shard.h"
#include "io/verify/verifier.h"

namespace platemaze::internal {

std::string to_json(const Verification& verification, Shard shard);
std::string to_junit(const Verification& verification, double seconds);

}  // namespace platemaze::internal
