#include "io/os/process/spawn.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include "io/os/files/descriptor.h"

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
  std::erase_if(environment,
                [](std::string_view setting) { return setting.find('=') == std::string_view::npos; });
  for (char** ours = environ; *ours != nullptr; ++ours) {
    const std::string_view setting = *ours;
    const auto overrides = [&](const std::string& other) {
      return other.substr(0, other.find('=')) == setting.substr(0, setting.find('='));
    };
    if (std::ranges::none_of(settings, overrides)) environment.push_back(*ours);
  }
  environment.push_back(nullptr);
  return environment;
}

// Old C libraries lack the number. New calls have the same one on every architecture.
constexpr long kCloseRange = 436;

// Everything that the child needs is made beforehand, as it borrows our memory and may not allocate.
struct Launch {
  const char* program;
  char* const* arguments;
  char* const* environment;
  const char* folder;
  std::array<int, 3> streams;
  bool fixes_addresses;
  std::vector<cpu_set_t> cpus;        // empty unless it is pinned
  std::vector<int> open_descriptors;  // listed only if the kernel cannot close a range
  volatile int error = 0;             // the child sets it
};

std::vector<int> descriptors_to_close() {
  static const bool closes_ranges = ::syscall(kCloseRange, ~0U, ~0U, 0) == 0;
  return closes_ranges ? std::vector<int>() : numbered_entries("/proc/self/fd");
}

std::vector<cpu_set_t> cpu_sets_of(std::span<const int> cpus) {
  std::vector<cpu_set_t> sets(cpus.empty() ? 0 : std::ranges::max(cpus) / CPU_SETSIZE + 1);
  for (const int cpu : cpus) CPU_SET(cpu % CPU_SETSIZE, &sets[cpu / CPU_SETSIZE]);
  return sets;
}

// Our handlers must not run in the child, and a shell may have left some signals ignored.
void reset_signals() {
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action {};
    const bool is_usual =
        signal == SIGINT || signal == SIGQUIT || signal == SIGHUP || signal == SIGTERM || signal == SIGXFSZ;
    if (::sigaction(signal, nullptr, &action) != 0 || (action.sa_handler == SIG_IGN && !is_usual)) continue;
    action = {};
    ::sigaction(signal, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
}

bool take_streams(const Launch& launch) {
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(launch.streams[stream], stream) < 0 || ::fcntl(stream, F_SETFD, 0) != 0) return false;
  }
  if (launch.open_descriptors.empty()) ::syscall(kCloseRange, 3, ~0U, 0);
  for (const int descriptor : launch.open_descriptors) {
    if (descriptor >= 3) ::close(descriptor);
  }
  return true;
}

// It has a frame of its own, so it leaves the parent's as it was.
[[noreturn, gnu::noinline]] void become_program(Launch& launch) {
  if (::setsid() >= 0 && take_streams(launch) && (*launch.folder == 0 || ::chdir(launch.folder) == 0) &&
      (launch.cpus.empty() ||
       ::sched_setaffinity(0, std::span(launch.cpus).size_bytes(), launch.cpus.data()) == 0)) {
    reset_signals();
    if (launch.fixes_addresses) ::personality(ADDR_NO_RANDOMIZE);
    ::execve(launch.program, launch.arguments, launch.environment);
  }
  launch.error = errno;
  ::_exit(127);
}

// Not fork: oneTBB does not survive it, and it would copy our page tables for every test. This is what
// posix_spawn does, which before glibc 2.34 cannot also change folder, start a session and close descriptors.
pid_t start_child(Launch& launch) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t child = ::vfork();
  if (child == 0) become_program(launch);
  if (child < 0) launch.error = errno;
  ::sigprocmask(SIG_SETMASK, &before, nullptr);
  return child;
}

}  // namespace

pid_t spawn(const Arguments& arguments, const std::string& folder, const Arguments& settings,
            std::array<int, 3> streams, bool fixes_addresses, std::span<const int> cpus) {
  const auto program =
      arguments[0].find('/') != std::string::npos ? arguments[0] : find_program(arguments[0]);
  if (!program) throw SpawnError{ENOENT};
  std::vector<char*> argv = pointers_to(arguments);
  argv.push_back(nullptr);
  const std::vector<char*> environment = environment_with(settings);
  Launch launch = {program->c_str(), argv.data(),     environment.data(), folder.c_str(),
                   streams,          fixes_addresses, cpu_sets_of(cpus),  descriptors_to_close()};
  const pid_t child = start_child(launch);
  if (launch.error == 0) return child;
  if (child > 0) ::waitpid(child, nullptr, 0);
  throw SpawnError{launch.error};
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
