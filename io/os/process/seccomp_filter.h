#pragma once

#include <string>

namespace platemaze::internal {

// The BPF program that guards what Landlock does not. It refuses some system calls, and sends those that
// depend on their target to a Broker. Throws SystemError.
std::string seccomp_filter(bool brokers_signals);

}  // namespace platemaze::internal
