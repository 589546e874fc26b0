#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <mutex>
#include <optional>
#include <set>
#include <shared_mutex>
#include <string>

#include "engine/parallel/find_first.h"
#include "io/base/os/process/process_tree.h"
#include "io/base/os/process/spawn.h"
#include "io/base/os/process/streams.h"

namespace platemaze::internal {

// All the files that a confined program keeps in its folder.
constexpr std::int64_t kMostInFolder = std::int64_t{256} << 20;

// A pool of workers often has one for each hardware thread.
std::size_t most_processes();

struct Limits {
  double seconds = 0;  // of CPU time
  std::int64_t megabytes = 0;

  friend bool operator==(Limits, Limits) = default;
};

struct ProcessOptions {
  Launch launch;
  InputSource input;
  Delivery delivery = Delivery::kFile;
  std::string input_path;  // a file to read in its place
  // If there is one, it gets the standard output as that comes, and none is kept. It returns whether to go
  // on.
  std::function<bool(std::string_view)> take_output;
  Limits limits;
  std::optional<double> most_seconds_asleep;  // at a stretch, if that is less than the limits allow
  std::filesystem::path work_folder;          // whose files are held to the limits
  bool limits_file_size = true;
  bool runs_alone = false;  // with none of our other programs beside it
  IsCancelled is_cancelled;
};

// Why the supervisor ended a program.
enum class Stop {
  kCpuTime,  // it was well over the limit
  kAsleep,   // it spent too long waiting for something other than a core
  kMemory,
  kOutput,
  kFolder,  // it filled its working folder
  kProcesses,
  kStarved,  // it was ready to run, and hardly ever got a core
  kCancelled,
};

struct ProcessResult {
  std::optional<Stop> stop;            // none if it ended by itself, within its limits of memory and output
  bool was_killed_for_memory = false;  // by Linux, as the machine had too little
  bool was_confined = false;
  bool used_other_architecture = false;  // for which the seccomp filter killed it
  int exit_status = 0;
  std::optional<int> signal;   // that killed it
  bool ignored_input = false;  // false too if we cannot tell
  double cpu_seconds = 0;
  double wall_seconds = 0;
  // The peak is of resident memory, without any input that the program maps. A run that is short and small
  // shows only that it took no more than we do.
  std::int64_t peak_bytes = 0;
  bool peak_is_bound = false;
  double share_of_output = 0;  // the most that it used of any limit on what it writes, if that is known
  std::string output;
  std::string errors;

  [[nodiscard]] bool succeeded() const { return exit_status == 0 && !signal && !stop; }
};

// Gives a description such as "Segmentation fault".
std::string signal_name(int signal);

// Runs other people's programs, a limited number at once, from any threads. Limits hold while a program
// runs, and nothing that it started outlives it. There may be only one supervisor, as it adopts all of
// the process's orphans and changes its ulimits.
class Supervisor {
 public:
  explicit Supervisor(int most_at_once);
  ~Supervisor();

  // Throws as `spawn` does, or Interrupted once the program is dead.
  ProcessResult run(const ProcessOptions& process);

 private:
  class Child;
  class Turn;

  std::vector<pid_t> orphans();
  ProcessTree tree_of(pid_t leader, int input);
  void kill_strays();

  int most_at_once_;
  std::mutex turns_;
  std::condition_variable turn_changed_;
  std::uint64_t next_ticket_ = 0;
  std::uint64_t ticket_served_ = 0;
  int free_places_;
  std::int64_t earlier_memory_kills_;
  std::shared_mutex spawning_;  // shared while a child exists that is not yet listed
  std::mutex listing_;
  std::set<pid_t> leaders_;  // and any children that this process had before
};

}  // namespace platemaze::internal
