#include "io/stream/signals.h"

#include <csignal>

#include "io/format/failure.h"
#include "io/stream/staged_file.h"

namespace platemaze::internal {
namespace {

void end_now(int signal) {
  StagedFile::abandon_current();
  if (signal == SIGINT) ::_exit(kInterrupted);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

void handle_signals() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // nohup, and a shell that starts a background job, mean the signal to stay ignored.
    if (std::signal(signal, end_now) == SIG_IGN) std::signal(signal, SIG_IGN);
  }
  // A file-size limit then shows as a write error, which is reported.
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace platemaze::internal
