#include "io/system/spawn.h"

#include <spawn.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <sstream>

namespace platemaze::internal {
namespace {

std::vector<char*> pointers_to(const Arguments& texts) {
  std::vector<char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(),
                         [](const std::string& text) { return const_cast<char*>(text.c_str()); });
  return pointers;
}

std::vector<char*> environment_with(const Arguments& settings) {
  std::vector<char*> environment = pointers_to(settings);
  for (char** ours = environ; *ours != nullptr; ++ours) {
    const std::string_view setting = *ours;
    const auto overrides = [&](const std::string& other) {
      return other.starts_with(setting.substr(0, setting.find('=') + 1));
    };
    if (std::ranges::none_of(settings, overrides)) environment.push_back(*ours);
  }
  environment.push_back(nullptr);
  return environment;
}

}  // namespace

// Not fork: oneTBB does not survive it, and it would copy our page tables for every test.
pid_t spawn(const Arguments& arguments, const std::string& folder, const Arguments& settings,
            std::array<int, 3> streams) {
  std::vector<char*> argv = pointers_to(arguments);
  argv.push_back(nullptr);
  const std::vector<char*> environment = environment_with(settings);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  posix_spawn_file_actions_addclosefrom_np(&actions, 3);
  if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&attributes, &signals);
  for (const int perhaps_ignored : {SIGINT, SIGQUIT, SIGHUP, SIGTERM, SIGXFSZ})
    sigaddset(&signals, perhaps_ignored);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);

  pid_t process = 0;
  const int error = posix_spawnp(&process, argv[0], &actions, &attributes, argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw SpawnError{error};
  return process;
}

std::optional<std::string> find_program(const std::string& program) {
  const auto is_executable_file = [](const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && ::access(path.c_str(), X_OK) == 0;
  };
  if (program.find('/') != std::string::npos)
    return is_executable_file(program) ? std::optional(program) : std::nullopt;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (is_executable_file((folder += '/') += program)) return folder;
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
