#pragma once

#include <sys/types.h>

#include <functional>
#include <mutex>
#include <optional>
#include <semaphore>
#include <set>
#include <shared_mutex>
#include <string>

#include "io/system/process_tree.h"
#include "io/system/spawn.h"

namespace platemaze::internal {

constexpr std::size_t kMostOutput = std::size_t{16} << 20;  // on each stream, and in each file
constexpr int kMostProcesses = 64;

struct Limits {
  double seconds = 0;  // of CPU time
  std::int64_t megabytes = 0;

  friend bool operator==(Limits, Limits) = default;
};

// Polled during some work, which may give up once it is true.
using IsCancelled = std::function<bool()>;

struct ProcessOptions {
  Arguments arguments;
  std::string folder;
  Arguments settings;
  std::string input;
  Limits limits;
  bool limits_file_size = true;
  IsCancelled is_cancelled;
};

struct ProcessResult {
  bool out_of_time = false;
  bool out_of_wall_time = false;
  bool out_of_memory = false;
  bool too_much_output = false;
  bool too_many_processes = false;
  int exit_status = 0;
  std::optional<int> signal;  // that killed it
  double cpu_seconds = 0;
  std::string output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return exit_status == 0 && !signal; }
};

// Such as "Segmentation fault".
std::string signal_name(int signal);

// Runs other people's programs, a limited number at once, from any threads. Limits hold while a program
// runs, and nothing that it started outlives it. There may be only one supervisor, as it adopts all of
// the process's orphans and lowers its core size to 0.
class Supervisor {
 public:
  explicit Supervisor(int most_at_once);
  ~Supervisor();

  // Throws SpawnError, or Interrupted once the program is dead.
  ProcessResult run(const ProcessOptions& launch);

  [[nodiscard]] int most_at_once() const { return most_at_once_; }

 private:
  class Child;

  std::vector<pid_t> orphans();
  Usage usage_of(pid_t leader);
  void kill_strays();

  int most_at_once_;
  double wall_stretch_;
  std::counting_semaphore<> turns_;
  std::shared_mutex spawning_;  // shared while a child exists that is not yet listed
  std::mutex listing_;
  std::set<pid_t> leaders_;  // and any children that this process had before
};

}  // namespace platemaze::internal
