#include "engine/parallel/find_first.h"

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace platemaze::internal {

std::optional<std::uint64_t> find_first(std::uint64_t count, int threads, const Attempt& attempt) {
  std::atomic<std::uint64_t> next = 0;
  std::atomic<std::uint64_t> end = count;
  std::mutex mutex;
  std::exception_ptr error;
  const auto work = [&] {
    try {
      for (std::uint64_t index = 0; (index = next++) < end;) {
        if (!attempt(index, [&] { return end <= index; })) continue;
        const std::scoped_lock lock(mutex);
        end = std::min<std::uint64_t>(end, index);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!error) error = std::current_exception();
      end = 0;
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::uint64_t>(threads, count)) others.emplace_back(work);
    work();
  }
  if (error) std::rethrow_exception(error);
  return end < count ? std::optional<std::uint64_t>(end) : std::nullopt;
}

void run_concurrently(std::uint64_t count, int threads,
                      const std::function<void(std::uint64_t index)>& task) {
  find_first(count, threads, [&](std::uint64_t index, const IsCancelled& /*is_cancelled*/) {
    task(index);
    return false;
  });
}

void run_concurrently(int threads, std::initializer_list<std::function<void()>> tasks) {
  run_concurrently(tasks.size(), threads, [&](std::uint64_t index) { tasks.begin()[index](); });
}

}  // namespace platemaze::internal
