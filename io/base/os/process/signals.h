#pragma once

namespace platemaze::internal {

// Makes Ctrl-C and its kin leave no staged file behind as they end the program. An exception
// that nothing can catch ends it with this status.
void handle_signals(int status_on_failure);

// Thrown to unwind once a deferred signal has come.
struct Interrupted {};

// While one lives, those signals and a closed pipe are only noted, so that there is time to clean up.
class DeferredSignals {
 public:
  DeferredSignals();
  DeferredSignals(const DeferredSignals&) = delete;
  ~DeferredSignals();
};

bool is_interrupted();

inline void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted();
}

// Does what the deferred signal would have done, if there was one.
void end_if_interrupted();

}  // namespace platemaze::internal
