#pragma once

#include <sys/types.h>

#include <array>
#include <cerrno>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace platemaze::internal {

using Arguments = std::vector<std::string>;

// The program could not be started.
struct SpawnError {
  int error;

  // It is not a program, or its interpreter is missing.
  [[nodiscard]] bool is_programs_fault() const { return error == ENOEXEC || error == ENOENT; }
};

// Starts a program in a session and process group of its own, with these three descriptors and no others.
// The settings, each NAME=VALUE or a NAME to unset, override our environment. An empty folder is our own.
// If CPUs are given, it may run only on those.
pid_t spawn(const Arguments& arguments, const std::string& folder, const Arguments& settings,
            std::array<int, 3> streams, bool fixes_addresses = false, std::span<const int> cpus = {});

// The executable file that a path names, or that a command on the PATH does.
std::optional<std::string> find_program(const std::string& program);

inline bool is_runnable(const std::string& program) { return find_program(program).has_value(); }

}  // namespace platemaze::internal
