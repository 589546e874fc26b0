#pragma once

#include <fcntl.h>

#include <csignal>
#include <utility>

#include "io/base/os/files/descriptor.h"

namespace platemaze::internal {

// Kills a process group when it closes, as it does even if we are killed outright. It is a pipe: when one end
// closes, Linux sends the other end's signal to that end's owner. Unlike PR_SET_PDEATHSIG, this reaches a
// program's children too, and it never reaches a later group with the same number.
class KillOnClose {
 public:
  // The group may be one that this process is about to start. It allocates nothing.
  void tie_to(pid_t group) const {
    for (const int end : {ends_.first.get(), ends_.second.get()}) {
      ::fcntl(end, F_SETOWN, -group);
      ::fcntl(end, F_SETSIG, SIGKILL);
      ::fcntl(end, F_SETFL, O_ASYNC);
    }
  }

  // Whether its group has a process.
  [[nodiscard]] bool is_held() const { return ::fcntl(ends_.first.get(), F_GETOWN) != 0; }

 private:
  std::pair<Descriptor, Descriptor> ends_ = make_pipe();
};

}  // namespace platemaze::internal
