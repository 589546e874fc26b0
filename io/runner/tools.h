#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/base/os/process/supervisor.h"

// What compilers, interpreters and other programs need in order to run confined.
namespace platemaze::internal {

// Packages that a tool keeps in the user's home. The rest of that folder may hold passwords.
struct PackageStore {
  std::string variable;  // that moves the folder
  std::string folder;    // in the home, if that is not set
  Arguments parts;
};

struct Tool {
  std::vector<std::filesystem::path> paths;  // that it reads
  Arguments helpers;                         // other tools that it runs
  std::vector<PackageStore> stores;
  // A shim, such as pyenv's, only starts the real program. These are the folders of the two.
  std::optional<std::pair<std::string, std::string>> shim_and_real;
};

// The command is a path, or a name on the PATH. It may run the tool, with nothing of any solver's. Any thread
// may ask.
const Tool& tool_named(const std::string& command, Supervisor& supervisor);

// The installed programs that a script seems to run, its interpreter among them.
Arguments tools_named_in(const std::filesystem::path& script);

// The shared libraries that a program loads as it starts.
std::vector<std::filesystem::path> libraries_of(const std::filesystem::path& program, Supervisor& supervisor);

// Whether the user's home, current folder or temporary folder is within it.
bool holds_users_files(const std::filesystem::path& folder);

}  // namespace platemaze::internal
