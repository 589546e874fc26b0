#pragma once

#include <sys/types.h>

#include <array>
#include <cerrno>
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
// The settings, each NAME=VALUE, override our environment. An empty folder is our own.
pid_t spawn(const Arguments& arguments, const std::string& folder, const Arguments& settings,
            std::array<int, 3> streams);

// Whether the name is an executable file, or a command on the PATH.
bool is_runnable(const std::string& program);

}  // namespace platemaze::internal
