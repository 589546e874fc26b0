#include "io/base/os/process/signals.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <exception>

#include "io/base/os/files/output_file.h"
#include "io/base/text/errors.h"

namespace platemaze::internal {
namespace {

std::atomic<int> deferrals = 0;
std::atomic<int> deferred_signal = 0;
int failure_status = kSystemFailed;

[[noreturn]] void end_by(int signal) {
  StagedFile::abandon_current();
  // A shell stops its loop only if we die by the signal.
  sigset_t all;
  ::sigfillset(&all);
  std::signal(signal, SIG_DFL);
  ::pthread_sigmask(SIG_UNBLOCK, &all, nullptr);
  std::raise(signal);
  // The first process of a container does not.
  ::_exit(kInterrupted - SIGINT + signal);
}

void on_signal(int signal) {
  int none = 0;
  if (deferrals > 0 || is_interrupted()) {
    deferred_signal.compare_exchange_strong(none, signal);
  } else {
    end_by(signal);
  }
}

// oneTBB's threads start each other, and throw where nothing can catch it if the system has no room for one.
[[noreturn]] void on_uncaught_exception() {
  static std::atomic_flag is_ending;
  while (is_ending.test_and_set()) ::pause();
  if (!std::current_exception()) std::abort();
  StagedFile::abandon_current();
  try {
    std::rethrow_exception(std::current_exception());
  } catch (const std::exception& error) {
    for (const char* part : {"platemaze: the system has run out of threads or memory; try fewer --threads (",
                             error.what(), ")\n"})
      write_all(STDERR_FILENO, part);
  } catch (...) {
    std::abort();
  }
  ::_exit(failure_status);
}

}  // namespace

void handle_signals(int status_on_failure) {
  failure_status = status_on_failure;
  std::set_terminate(on_uncaught_exception);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    // nohup, and a shell that starts a background job, mean the signal to stay ignored.
    if (std::signal(signal, on_signal) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // Even if our parent ignored it: a reader that has all it wants should end us quietly.
  std::signal(SIGPIPE, on_signal);
  // A file-size limit then shows as a write error, which is reported.
  std::signal(SIGXFSZ, SIG_IGN);
}

DeferredSignals::DeferredSignals() { ++deferrals; }
DeferredSignals::~DeferredSignals() { --deferrals; }

bool is_interrupted() { return deferred_signal != 0; }

void end_if_interrupted() {
  if (is_interrupted()) end_by(deferred_signal);
}

}  // namespace platemaze::internal
