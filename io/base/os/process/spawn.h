#pragma once

#include <fcntl.h>
#include <sys/types.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/stopwatch.h"
#include "io/base/os/process/confinement.h"

namespace platemaze::internal {

using Arguments = std::vector<std::string>;

// A program, and how to start it.
struct Launch {
  Arguments arguments;
  std::string folder;  // empty for our own
  // Each is NAME=VALUE, or a NAME to unset, and the last for a name counts. A confined program gets no other
  // variables, and any other gets the rest of ours.
  Arguments settings;
  std::optional<FileAccess> confined_to;
  std::vector<int> cpus;          // to pin it to, if any
  bool fixes_addresses = false;   // which Linux would choose at random
  bool has_small_stacks = false;  // of the size that is usual outside judges
};

// The program could not be started.
struct SpawnError {
  int error;

  // It is not a program, or its interpreter is missing.
  [[nodiscard]] bool is_programs_fault() const { return error == ENOEXEC || error == ENOENT; }
};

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

struct Spawned {
  pid_t id = 0;
  Stopwatch age;        // which leaves out the time that we took to confine it
  Descriptor listener;  // for a Broker, if it is confined
  KillOnClose kill_on_close;
};

// Starts a program in a session and process group of its own, with these three descriptors and no others.
// Throws SpawnError, or SystemError if it cannot be confined.
Spawned spawn(const Launch& launch, std::array<int, 3> streams);

// Why this machine cannot confine a program, if a trial shows that.
std::optional<std::string> obstacle_to_confining();

// A variable of our environment, which is empty if it is not set.
std::string variable(const std::string& name);
// All of them, each as NAME=VALUE.
Arguments our_environment();

// The executable file that a path names, or that a command in a list of folders does.
std::optional<std::string> find_program(const std::string& program,
                                        const std::string& folders = variable("PATH"));

inline bool is_runnable(const std::string& program) { return find_program(program).has_value(); }

}  // namespace platemaze::internal
