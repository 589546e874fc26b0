#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "io/base/os/files/descriptor.h"

// Confines a program: Landlock guards files, and a seccomp filter guards the rest. Neither needs root.
namespace platemaze::internal {

// The files that a confined program may use, besides the system's. A folder stands for all that is in it.
struct FileAccess {
  std::vector<std::filesystem::path> readable;  // and runnable
  std::filesystem::path writable;
  std::vector<std::filesystem::path> listable;  // it sees only the names in these
};

// The folders that hold the programs and libraries under a prefix such as /usr, and nobody's own work.
std::vector<std::filesystem::path> installed_under(const std::filesystem::path& prefix);

// Whether every confined program may read it. The path must have no links in it.
bool is_system_file(const std::filesystem::path& path);

// The version of Landlock that we use: the kernel's, or $PLATEMAZE_LANDLOCK_ABI if that is lower. Throws
// SystemError if there is none.
int landlock_abi();

// The parent prepares one, and its child enters it.
class Confinement {
 public:
  // The program may also reopen its standard input. Throws SystemError.
  Confinement(const FileAccess& access, int input);

  // The child calls this, so it allocates nothing. Returns false, with errno set, if it could not.
  [[nodiscard]] bool enter() const;

  // The parent takes this once the child has entered. The calls that need a Broker arrive on it.
  [[nodiscard]] Descriptor take_listener() const;

 private:
  Descriptor ruleset_;
  std::string_view filter_;
  Descriptor sender_;  // these two sockets carry the listener from the child to the parent
  Descriptor receiver_;
};

// The BPF program that guards what Landlock does not. It refuses some system calls, and sends those that
// depend on their target to a Broker. Throws SystemError.
std::string seccomp_filter(bool brokers_signals);

}  // namespace platemaze::internal
