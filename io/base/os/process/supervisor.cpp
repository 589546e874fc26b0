#include "io/base/os/process/supervisor.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "engine/core/stopwatch.h"
#include "io/base/os/files/descriptor.h"
#include "io/base/os/process/broker.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/process/ulimits.h"

namespace platemaze::internal {
namespace {

// A hog takes some tens of megabytes in this time.
constexpr int kWatchMilliseconds = 10;
// A program may go this far over its CPU limit, to show whether it was only just too slow.
constexpr double kGrace = 1.25;
// Old C libraries lack the number. Before Linux 5.3 the call fails, and we look for the exit every
// millisecond.
constexpr long kPidfdOpen = 434;

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// A child's peak counts the memory that it shared with us until exec, so only a higher one is its own.
std::int64_t peak_bytes(const rusage& child) {
  rusage ours{};
  ::getrusage(RUSAGE_SELF, &ours);
  return child.ru_maxrss > ours.ru_maxrss ? child.ru_maxrss << 10 : 0;
}

// Keeps the clock for a run. A deadlock uses no CPU time, but neither does a program that is waiting for a
// core, nor one that is paused with us. So only the time between two close looks that found it asleep counts.
class Watch {
 public:
  explicit Watch(const ProcessOptions& process)
      : process_(process),
        wall_limit_(2 * process.limits.seconds + 1),
        bytes_at_start_(process.limits_file_size ? 0 : sizes_in(process.work_folder).total) {}

  [[nodiscard]] bool is_due() const { return since_look_.seconds() >= kWatchMilliseconds / 2e3; }
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }
  [[nodiscard]] std::int64_t peak_bytes() const { return saw_input_mapped_ ? own_peak_ : whole_peak_; }
  [[nodiscard]] bool saw_input_mapped() const { return saw_input_mapped_; }
  [[nodiscard]] double share_of_output() const { return std::max(share_of_file_, share_of_folder_); }

  // A program that takes input or gives output is not stuck.
  void note_progress() { asleep_seconds_ = 0; }

  std::optional<Stop> look_at(const ProcessTree& tree, std::int64_t shared_bytes) {
    constexpr double kLongestSeen = 0.05;
    constexpr double kLongestUnpaused = 1;
    constexpr double kStarvingSlowdown = 30;
    const double elapsed = since_look_.restart();
    if (tree.is_asleep()) asleep_seconds_ += std::min(elapsed, kLongestSeen);
    if (elapsed < kLongestUnpaused) wall_seconds_ += elapsed;
    // Linux adds a child's time to its parent's only if that waits for it, so each is also counted as it is
    // seen.
    for (const auto& [process, seconds] : tree.own_seconds()) {
      double& known = seen_seconds_[process];
      seen_in_all_ += std::max(seconds - known, 0.0);
      known = std::max(known, seconds);
    }
    cpu_seconds_ = std::max({cpu_seconds_, tree.cpu_seconds(), seen_in_all_});
    whole_peak_ = std::max(whole_peak_, tree.resident_bytes());
    own_peak_ = std::max(own_peak_, tree.own_bytes());
    saw_input_mapped_ = saw_input_mapped_ || tree.maps_input();
    if (cpu_seconds_ > kGrace * process_.limits.seconds + kLongestSeen) return Stop::kCpuTime;
    if (cpu_seconds_ + asleep_seconds_ > wall_limit_ ||
        asleep_seconds_ > process_.most_seconds_asleep.value_or(wall_limit_))
      return Stop::kAsleep;
    const OpenFiles open = tree.open_files();
    const std::int64_t most_bytes = process_.limits.megabytes << 20;
    if (tree.holds_more_than(most_bytes) || std::max(open.in_memory, shared_bytes) > most_bytes)
      return Stop::kMemory;
    if (const auto stop = look_at_files(open, since_walk_.seconds() > 10 * walk_seconds_)) return stop;
    if (tree.size() > most_processes()) return Stop::kProcesses;
    return wall_seconds_ > kStarvingSlowdown * wall_limit_ ? std::optional(Stop::kStarved) : std::nullopt;
  }

  // A compiler's folder may take long to go through, so that is not done at every look.
  std::optional<Stop> look_at_files(const OpenFiles& open, bool walks_folder) {
    if (walks_folder) {
      walk_seconds_ = seconds_to([&] { in_folder_ = sizes_in(process_.work_folder); });
      since_walk_.restart();
    }
    const auto note = [](double& share, std::int64_t bytes, std::int64_t limit) {
      share = std::max(share, static_cast<double>(bytes) / static_cast<double>(limit));
    };
    if (process_.limits_file_size)
      note(share_of_file_, std::max(open.largest_named, in_folder_.largest), kMostOutput);
    if (process_.launch.confined_to)
      note(share_of_folder_, in_folder_.total + open.deleted - bytes_at_start_, kMostInFolder);
    if (share_of_file_ > 1) return Stop::kOutput;
    return share_of_folder_ > 1 ? std::optional(Stop::kFolder) : std::nullopt;
  }

 private:
  const ProcessOptions& process_;
  double wall_limit_;
  std::int64_t bytes_at_start_;  // in a compiler's folder
  Stopwatch since_look_;
  double cpu_seconds_ = 0;
  std::map<pid_t, double> seen_seconds_;
  double seen_in_all_ = 0;
  std::int64_t whole_peak_ = 0;
  std::int64_t own_peak_ = 0;
  double asleep_seconds_ = 0;
  double wall_seconds_ = 0;
  bool saw_input_mapped_ = false;
  FileSizes in_folder_;
  Stopwatch since_walk_;
  double walk_seconds_ = 0;
  double share_of_file_ = 0;
  double share_of_folder_ = 0;
};

}  // namespace

std::size_t most_processes() {
  static const std::size_t most = std::max(256U, 2 * std::thread::hardware_concurrency());
  return most;
}

std::string signal_name(int signal) { return ::strsignal(signal); }

// The leader of a run. However the run ends, its whole process tree is killed and reaped.
class Supervisor::Child {
 public:
  Child(Supervisor& supervisor, const Launch& launch, std::array<int, 3> streams) : supervisor_(supervisor) {
    const std::shared_lock unlisted(supervisor.spawning_);
    spawned_ = spawn(launch, streams);
    const std::scoped_lock lock(supervisor.listing_);
    supervisor.leaders_.insert(id());
  }
  Child(const Child&) = delete;
  ~Child() { finish(); }

  [[nodiscard]] pid_t id() const { return spawned_.id; }
  [[nodiscard]] double age() const { return spawned_.age.seconds(); }
  Descriptor take_listener() { return std::move(spawned_.listener); }

  // Leaves it unreaped, so that its number cannot go to a stranger before we kill its group.
  [[nodiscard]] bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, id(), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
  }

  void finish() {
    if (std::exchange(finished_, true)) return;
    ::kill(-id(), SIGKILL);
    {
      const std::shared_lock unlisted(supervisor_.spawning_);
      while (::wait4(id(), &status, 0, &resources) < 0 && errno == EINTR) {
      }
      const std::scoped_lock lock(supervisor_.listing_);
      supervisor_.leaders_.erase(id());
    }
    supervisor_.kill_strays();
  }

  int status = 0;
  rusage resources{};

 private:
  Supervisor& supervisor_;
  Spawned spawned_;
  bool finished_ = false;
};

// Some of the places in which programs run. They are given out in the order asked for, so that a program
// which needs them all does not wait for ever.
class Supervisor::Turn {
 public:
  Turn(Supervisor& supervisor, int places) : supervisor_(supervisor), places_(places) {
    std::unique_lock lock(supervisor.turns_);
    const std::uint64_t ticket = supervisor.next_ticket_++;
    supervisor.turn_changed_.wait(
        lock, [&] { return supervisor.ticket_served_ == ticket && supervisor.free_places_ >= places; });
    supervisor.free_places_ -= places;
    ++supervisor.ticket_served_;
    supervisor.turn_changed_.notify_all();
  }
  Turn(const Turn&) = delete;
  ~Turn() {
    const std::scoped_lock lock(supervisor_.turns_);
    supervisor_.free_places_ += places_;
    supervisor_.turn_changed_.notify_all();
  }

 private:
  Supervisor& supervisor_;
  int places_;
};

Supervisor::Supervisor(int most_at_once)
    : most_at_once_(most_at_once), free_places_(most_at_once), earlier_memory_kills_(out_of_memory_kills()) {
  std::signal(SIGCHLD, SIG_DFL);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  prepare_ulimits();
  for (const pid_t inherited : children_of(::getpid())) leaders_.insert(inherited);
}

Supervisor::~Supervisor() { ::prctl(PR_SET_CHILD_SUBREAPER, 0); }

std::vector<pid_t> Supervisor::orphans() {
  std::vector<pid_t> children = children_of(::getpid());
  const std::scoped_lock lock(listing_);
  std::erase_if(children, [&](pid_t child) { return leaders_.contains(child); });
  return children;
}

// An orphan belongs to the run whose session it is in. With no such run it is a stray, and killing it
// makes orphans of its own children.
void Supervisor::kill_strays() {
  const auto strays = [&] {
    std::vector<pid_t> found = orphans();
    const std::scoped_lock lock(listing_);
    std::erase_if(found, [&](pid_t orphan) {
      return leaders_.contains(::getsid(orphan)) || ::getsid(orphan) == ::getsid(0);
    });
    return found;
  };
  if (strays().empty()) return;
  const std::scoped_lock nothing_unlisted(spawning_);
  for (std::vector<pid_t> found; !(found = strays()).empty();) {
    for (const pid_t stray : found) ::kill(stray, SIGKILL);
    for (const pid_t stray : found) ::waitpid(stray, nullptr, 0);
  }
}

ProcessTree Supervisor::tree_of(pid_t leader, int input) {
  ProcessTree tree(input);
  tree.add_tree(leader);
  const std::vector<pid_t> adopted = orphans();
  for (const pid_t orphan : adopted) {
    if (::getsid(orphan) == leader && ::waitpid(orphan, nullptr, WNOHANG) == 0) tree.add_tree(orphan);
  }
  if (!adopted.empty()) kill_strays();
  return tree;
}

// Starts the program, and then waits for room for its input, for its output, for a call to the broker or for
// its exit, but never for over kWatchMilliseconds. Between waits it adds up what the program's whole process
// tree uses, and ends the run at the first limit passed.
ProcessResult Supervisor::run(const ProcessOptions& process) {
  const Turn turn(*this, process.runs_alone ? most_at_once_ : 1);
  const auto is_cancelled = [&] {
    throw_if_interrupted();
    return process.is_cancelled && process.is_cancelled();
  };
  if (is_cancelled()) return {.stop = Stop::kCancelled};

  StandardInput input = process.input_path.empty() ? StandardInput(process.input, process.delivery)
                                                   : StandardInput(process.input_path);
  Capture output;
  Capture errors;
  Watch watch(process);
  Child child(*this, process.launch, {input.for_program(), output.writer.get(), errors.writer.get()});
  Broker broker(child.take_listener(), child.id(), process.work_folder);
  output.writer = Descriptor();
  errors.writer = Descriptor();
  limit_cpu_time(child.id(), kGrace * process.limits.seconds);

  ProcessResult ended = {.was_confined = process.launch.confined_to.has_value()};
  const Descriptor exit_notice(static_cast<int>(::syscall(kPidfdOpen, child.id(), 0)));
  const auto wants_more_output = [&] {
    output.drain();
    errors.drain();
    if (!process.take_output || output.text.empty()) return true;
    watch.note_progress();
    return process.take_output(std::exchange(output.text, {}));
  };
  while (!ended.stop && !output.overflowed() && !errors.overflowed() && !child.has_exited()) {
    std::array<pollfd, 5> events = {{{input.writer(), POLLOUT, 0},
                                     {broker.listener(), POLLIN, 0},
                                     {output.reader.get(), POLLIN, 0},
                                     {errors.reader.get(), POLLIN, 0},
                                     {exit_notice.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), exit_notice.is_open() ? kWatchMilliseconds : 1);
    if (events[0].revents != 0) {
      input.feed();
      watch.note_progress();
    }
    if ((events[1].revents & POLLIN) != 0) broker.answer();
    if (!wants_more_output() || is_cancelled()) {
      ended.stop = Stop::kCancelled;
    } else if (watch.is_due() && !child.has_exited()) {
      ended.stop = watch.look_at(tree_of(child.id(), input.for_program()), broker.shared_bytes());
    }
  }
  ended.wall_seconds = child.age();
  child.finish();
  wants_more_output();

  ended.cpu_seconds = std::max(watch.cpu_seconds(),
                               seconds_in(child.resources.ru_utime) + seconds_in(child.resources.ru_stime));
  // Linux's own peak is exact, but it counts any input that was mapped.
  const std::int64_t whole_peak = peak_bytes(child.resources);
  if (!ended.stop && whole_peak - input.file_size() > process.limits.megabytes << 20)
    ended.stop = Stop::kMemory;
  ended.peak_bytes = std::max(watch.saw_input_mapped() ? 0 : whole_peak, watch.peak_bytes());
  ended.peak_is_bound = ended.peak_bytes == 0;
  if (ended.peak_is_bound) ended.peak_bytes = child.resources.ru_maxrss << 10;
  if (!ended.stop && (output.overflowed() || errors.overflowed())) ended.stop = Stop::kOutput;
  if (!ended.stop) ended.stop = watch.look_at_files({}, true);
  ended.share_of_output =
      std::max(watch.share_of_output(), static_cast<double>(errors.text.size()) / kMostOutput);
  if (WIFSIGNALED(child.status)) ended.signal = WTERMSIG(child.status);
  if (WIFEXITED(child.status)) ended.exit_status = WEXITSTATUS(child.status);
  ended.was_killed_for_memory =
      !ended.stop && ended.signal == SIGKILL && out_of_memory_kills() > earlier_memory_kills_;
  ended.used_other_architecture = ended.was_confined && ended.signal == SIGSYS;
  ended.ignored_input = input.was_ignored();
  ended.output = std::move(output.text);
  ended.errors = std::move(errors.text);
  return ended;
}

}  // namespace platemaze::internal
