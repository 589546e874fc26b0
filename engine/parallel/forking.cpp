#include "engine/parallel/forking.h"

#include <pthread.h>
#include <tbb/info.h>

#include <mutex>

#include "engine/kernel/kernel.h"

namespace platemaze::internal {
namespace {

bool is_child = false;
// A child must not be made while another thread is part way through something that is done only once.
std::mutex first_use;

void before_fork() {
  first_use.lock();
  best_kernel();
}

void after_fork() { first_use.unlock(); }

void after_fork_in_child() {
  is_child = true;
  after_fork();
}

// From the start, as the program itself may use oneTBB before it first calls us.
[[maybe_unused]] const int kIsWatching = pthread_atfork(before_fork, after_fork, after_fork_in_child);

}  // namespace

bool is_forked_child() { return is_child; }

int default_threads() {
  const std::scoped_lock lock(first_use);
  return tbb::info::default_concurrency();
}

}  // namespace platemaze::internal
