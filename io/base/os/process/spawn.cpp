#include "io/base/os/process/spawn.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <map>
#include <span>
#include <sstream>

#include "io/base/text/errors.h"

namespace platemaze::internal {
namespace {

// This maps each variable's name to its NAME=VALUE.
using Environment = std::map<std::string_view, std::string_view>;

Environment environment_for(const Launch& launch) {
  Environment environment;
  const auto apply = [&](std::string_view setting) {
    const std::string_view name = setting.substr(0, setting.find('='));
    environment[name] = setting;
    if (name == setting) environment.erase(name);
  };
  for (char** ours = environ; *ours != nullptr && !launch.confined_to; ++ours) apply(*ours);
  std::ranges::for_each(launch.settings, apply);
  return environment;
}

// Old C libraries lack the number. New calls have the same one on every architecture.
constexpr long kCloseRange = 436;

// Everything that the child needs is made beforehand, as it borrows our memory and may not allocate.
struct Prepared {
  const Launch& launch;
  std::array<int, 3> streams;
  const KillOnClose& kill_on_close;
  std::string program;
  std::vector<const char*> arguments;
  std::vector<const char*> environment;
  std::vector<cpu_set_t> cpus;        // empty unless it is pinned
  std::vector<int> open_descriptors;  // listed only if the kernel cannot close a range
  std::optional<Confinement> confinement;
  // The child sets these.
  Stopwatch age;
  volatile int error = 0;
  volatile bool confining_failed = false;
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

bool take_place(const Prepared& child) {
  constexpr rlimit kSmallStack = {8 << 20, 8 << 20};
  const Launch& launch = child.launch;
  if (::setsid() < 0) return false;
  child.kill_on_close.tie_to(::getpid());
  if (launch.fixes_addresses) ::personality(ADDR_NO_RANDOMIZE);
  if (launch.has_small_stacks) ::setrlimit(RLIMIT_STACK, &kSmallStack);
  return (launch.folder.empty() || ::chdir(launch.folder.c_str()) == 0) &&
         (child.cpus.empty() ||
          ::sched_setaffinity(0, std::span(child.cpus).size_bytes(), child.cpus.data()) == 0);
}

bool confine(Prepared& child) {
  if (child.confinement && !child.confinement->enter()) child.confining_failed = true;
  return !child.confining_failed;
}

bool take_streams(const Prepared& child) {
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(child.streams[stream], stream) < 0 || ::fcntl(stream, F_SETFD, 0) != 0) return false;
  }
  if (child.open_descriptors.empty()) ::syscall(kCloseRange, 3, ~0U, 0);
  for (const int descriptor : child.open_descriptors) {
    if (descriptor >= 3) ::close(descriptor);
  }
  return true;
}

// It has a frame of its own, so it leaves the parent's as it was.
[[noreturn, gnu::noinline]] void become_program(Prepared& child) {
  if (take_place(child) && confine(child) && take_streams(child)) {
    reset_signals();
    child.age.restart();
    ::execve(child.program.c_str(), const_cast<char**>(child.arguments.data()),
             const_cast<char**>(child.environment.data()));
  }
  child.error = errno;
  ::_exit(127);
}

// Not fork: oneTBB does not survive it, and it would copy our page tables for every test. This is what
// posix_spawn does, which cannot also confine the child.
pid_t start_child(Prepared& prepared) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  ::sigprocmask(SIG_SETMASK, &all, &before);
  const pid_t child = ::vfork();
  if (child == 0) become_program(prepared);
  if (child < 0) prepared.error = errno;
  ::sigprocmask(SIG_SETMASK, &before, nullptr);
  return child;
}

}  // namespace

Spawned spawn(const Launch& launch, std::array<int, 3> streams) {
  Spawned spawned;
  Prepared child = {launch, streams, spawned.kill_on_close};
  std::string folders;
  for (const auto& [name, setting] : environment_for(launch)) {
    child.environment.push_back(setting.data());
    if (name == "PATH") folders = setting.substr(name.size() + 1);
  }
  child.environment.push_back(nullptr);
  for (const std::string& argument : launch.arguments) child.arguments.push_back(argument.c_str());
  child.arguments.push_back(nullptr);
  child.program = launch.arguments[0];
  if (child.program.find('/') == std::string::npos)
    child.program = find_program(child.program, folders).value_or("");
  child.cpus = cpu_sets_of(launch.cpus);
  if (launch.confined_to) child.confinement.emplace(*launch.confined_to, streams[0]);
  child.open_descriptors = descriptors_to_close();

  spawned.id = start_child(child);
  if (child.error == 0) {
    spawned.age = child.age;
    if (child.confinement) spawned.listener = child.confinement->take_listener();
    return spawned;
  }
  if (spawned.id > 0) ::waitpid(spawned.id, nullptr, 0);
  if (child.confining_failed)
    throw SystemError::from_errno("the kernel refuses Landlock or seccomp", child.error);
  throw SpawnError{child.error};
}

// A folder is no program, so the trial ends as soon as the child is confined.
std::optional<std::string> obstacle_to_confining() {
  try {
    const auto [reader, writer] = make_pipe();
    spawn({.arguments = {"/"}, .confined_to = FileAccess()}, {reader.get(), writer.get(), writer.get()});
  } catch (const SystemError& error) {
    // A low limit is no reason to give up confinement.
    if (error.code == EMFILE || error.code == ENFILE || error.code == ENOMEM) throw;
    return error.what();
  } catch (const SpawnError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

std::string variable(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? value : "";
}

Arguments our_environment() {
  Arguments settings;
  for (char** ours = environ; *ours != nullptr; ++ours) settings.emplace_back(*ours);
  return settings;
}

std::optional<std::string> find_program(const std::string& program, const std::string& folders) {
  const auto is_executable_file = [](const std::string& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) && ::access(path.c_str(), X_OK) == 0;
  };
  if (program.find('/') != std::string::npos)
    return is_executable_file(program) ? std::optional(program) : std::nullopt;
  std::istringstream list(folders.empty() ? "/bin:/usr/bin" : folders);
  for (std::string folder; std::getline(list, folder, ':');) {
    if (is_executable_file((folder += '/') += program)) return folder;
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
