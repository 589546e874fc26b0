#pragma once

#include <cstdint>
#include <functional>
#include <optional>

namespace platemaze::internal {

// Polled during some work, which may give up once it is true.
using IsCancelled = std::function<bool()>;

// `is_cancelled` comes true once an earlier index has hit, and the attempt may then give up.
using Attempt = std::function<bool(std::uint64_t index, const IsCancelled& is_cancelled)>;

// Makes attempts in order on several threads, and returns the lowest index that hits: the same as one
// thread would. These are plain threads, as waiting for a child process would hold up a pool's.
std::optional<std::uint64_t> find_first(std::uint64_t count, int threads, const Attempt& attempt);

// Does every task, on such threads. The first exception stops new tasks from starting, and is rethrown.
void run_concurrently(std::uint64_t count, int threads, const std::function<void(std::uint64_t index)>& task);
void run_concurrently(int threads, std::initializer_list<std::function<void()>> tasks);

}  // namespace platemaze::internal
