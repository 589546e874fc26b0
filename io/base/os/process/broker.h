#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>

#include "io/base/os/files/descriptor.h"
#include "io/base/os/process/spawn.h"

namespace platemaze::internal {

// Decides the system calls of a confined run that depend on their target, which a seccomp filter cannot see.
// The run may act on its own processes, and on the files and sockets in its folder. Its shared memory is
// private, and goes when this does.
//
// A program can change its memory after we have read it. So where a path decides, we make the call ourselves,
// or else leave it to Landlock.
class Broker {
 public:
  Broker(Descriptor listener, pid_t group, std::filesystem::path folder);
  Broker(const Broker&) = delete;
  ~Broker();

  // The listener is readable when a call is waiting.
  [[nodiscard]] int listener() const { return listener_.get(); }
  void answer();

  // The bytes in its named shared memory.
  [[nodiscard]] std::int64_t shared_bytes() const;

 private:
  class Call;
  struct Reply;

  Reply decide(const Call& call);
  [[nodiscard]] Reply only_if_own(pid_t process) const;
  Reply start_group(pid_t leader);
  [[nodiscard]] Descriptor own_file(const Call& call, int folder, const std::string& path) const;
  [[nodiscard]] Reply connect(const Call& call) const;
  Reply open(const Call& call, const std::string& path, int flags);
  Reply link(const std::string& from, const std::string& to);
  Reply make_segment(key_t key, std::size_t size, int flags);

  Descriptor listener_;
  pid_t group_;
  std::map<pid_t, KillOnClose> later_groups_;
  std::filesystem::path folder_;
  std::map<std::string, Descriptor> shared_files_;  // by their paths in /dev/shm
  std::map<int, key_t> segments_;                   // of System V shared memory, by their ids
};

}  // namespace platemaze::internal
