#include "io/system/supervisor.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <cstring>
#include <memory>

#include "io/system/cores.h"
#include "io/system/descriptor.h"
#include "io/system/signals.h"
#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

// A hog takes some tens of megabytes in this time.
constexpr std::chrono::milliseconds kWatchInterval(10);
// Some solvers recurse deeply, and judges allow it.
constexpr rlim_t kStackBytes = rlim_t{256} << 20;

// Children inherit these from the moment that they start.
void set_own_limit(decltype(RLIMIT_CORE) resource, rlim_t wanted) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(wanted, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

void set_limit(pid_t process, decltype(RLIMIT_CORE) resource, rlim_t wanted) {
  const rlimit limit = {wanted, wanted};
  ::prlimit(process, resource, &limit, nullptr);
}

// Standard input is a regular file, so a solver may reopen it, or never read it.
Descriptor file_holding(std::string_view input) {
  Descriptor file(::memfd_create("input", MFD_CLOEXEC));
  if (!file.is_open() || !write_all(file.get(), input) || ::lseek(file.get(), 0, SEEK_SET) != 0) {
    throw SystemError::from_errno("cannot make a solver's input");
  }
  return file;
}

class Capture {
 public:
  Capture() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw SystemError::from_errno("cannot make a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
    ::fcntl(reader.get(), F_SETFL, O_NONBLOCK);
  }

  // Takes what there is. It never waits for the end, which a stray child could put off for ever.
  void drain() {
    std::array<char, 1 << 16> buffer;
    while (reader.is_open() && !overflowed()) {
      const ssize_t size = ::read(reader.get(), buffer.data(), buffer.size());
      if (size < 0) return;
      if (size == 0) reader = Descriptor();
      text.append(buffer.data(), size);
    }
  }

  [[nodiscard]] bool overflowed() const { return text.size() > kMostOutput; }

  Descriptor reader;
  Descriptor writer;
  std::string text;
};

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

// A child's peak counts the memory that it shared with us until exec, so only a higher one is its own.
std::int64_t peak_bytes(const rusage& child) {
  rusage ours{};
  ::getrusage(RUSAGE_SELF, &ours);
  return child.ru_maxrss > ours.ru_maxrss ? child.ru_maxrss << 10 : 0;
}

}  // namespace

std::string signal_name(int signal) { return ::strsignal(signal); }

// The leader of a run. However the run ends, its whole family is killed and reaped.
class Supervisor::Child {
 public:
  Child(Supervisor& supervisor, const ProcessOptions& launch, std::array<int, 3> streams)
      : supervisor_(supervisor) {
    const std::shared_lock unlisted(supervisor.spawning_);
    id_ = spawn(launch.arguments, launch.folder, launch.settings, streams);
    const std::scoped_lock lock(supervisor.listing_);
    supervisor.leaders_.insert(id_);
  }
  Child(const Child&) = delete;
  ~Child() { finish(); }

  [[nodiscard]] pid_t id() const { return id_; }

  // Leaves it unreaped, so that its number cannot go to a stranger before we kill its group.
  [[nodiscard]] bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
  }

  void finish() {
    if (std::exchange(finished_, true)) return;
    ::kill(-id_, SIGKILL);
    {
      const std::shared_lock unlisted(supervisor_.spawning_);
      while (::wait4(id_, &status, 0, &resources) < 0 && errno == EINTR) {
      }
      const std::scoped_lock lock(supervisor_.listing_);
      supervisor_.leaders_.erase(id_);
    }
    supervisor_.kill_strays();
  }

  int status = 0;
  rusage resources{};

 private:
  Supervisor& supervisor_;
  pid_t id_;
  bool finished_ = false;
};

Supervisor::Supervisor(int most_at_once)
    : most_at_once_(most_at_once),
      wall_stretch_(std::max(1.0, static_cast<double>(most_at_once) / usable_cores())),
      turns_(most_at_once) {
  std::signal(SIGCHLD, SIG_DFL);
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  set_own_limit(RLIMIT_CORE, 0);
  set_own_limit(RLIMIT_STACK, kStackBytes);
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

Usage Supervisor::usage_of(pid_t leader) {
  Usage usage;
  add_tree_usage(leader, usage);
  const std::vector<pid_t> adopted = orphans();
  for (const pid_t orphan : adopted) {
    if (::getsid(orphan) == leader && ::waitpid(orphan, nullptr, WNOHANG) == 0) add_tree_usage(orphan, usage);
  }
  if (!adopted.empty()) kill_strays();
  return usage;
}

// Starts the program, and then waits for its output or its exit, but never for longer than kWatchInterval.
// Between waits it adds up what the program's whole family uses, and ends the run at the first limit passed.
ProcessResult Supervisor::run(const ProcessOptions& launch) {
  using Clock = std::chrono::steady_clock;
  turns_.acquire();
  const std::unique_ptr<Supervisor, void (*)(Supervisor*)> turn(
      this, [](Supervisor* self) { self->turns_.release(); });
  ProcessResult ended;
  const auto is_cancelled = [&] {
    throw_if_interrupted();
    return launch.is_cancelled && launch.is_cancelled();
  };
  if (is_cancelled()) return ended;

  Capture output;
  Capture errors;
  Child child(*this, launch, {file_holding(launch.input).get(), output.writer.get(), errors.writer.get()});
  output.writer = Descriptor();
  errors.writer = Descriptor();
  // The kernel's own limit still holds if we are killed outright.
  set_limit(child.id(), RLIMIT_CPU, static_cast<rlim_t>(std::ceil(launch.limits.seconds)) + 1);
  if (launch.limits_file_size) set_limit(child.id(), RLIMIT_FSIZE, kMostOutput);

  const auto judge = [&](double cpu_seconds, std::int64_t bytes) {
    ended.cpu_seconds = std::max(ended.cpu_seconds, cpu_seconds);
    ended.out_of_time = ended.cpu_seconds > launch.limits.seconds;
    ended.out_of_memory = ended.out_of_memory || bytes > launch.limits.megabytes << 20;
  };
  // A deadlock uses no CPU time.
  const std::chrono::duration<double> wall_limit((2 * launch.limits.seconds + 1) * wall_stretch_);
  const Descriptor exit_notice(static_cast<int>(::syscall(SYS_pidfd_open, child.id(), 0)));
  const auto start = Clock::now();
  for (auto next_look = start + kWatchInterval; !child.has_exited();) {
    std::array<pollfd, 3> events = {
        {{output.reader.get(), POLLIN, 0}, {errors.reader.get(), POLLIN, 0}, {exit_notice.get(), POLLIN, 0}}};
    ::poll(events.data(), events.size(),
           exit_notice.is_open() ? static_cast<int>(kWatchInterval.count()) : 1);
    output.drain();
    errors.drain();
    if (output.overflowed() || errors.overflowed() || is_cancelled()) break;
    if (Clock::now() < next_look) continue;
    next_look = Clock::now() + kWatchInterval / 2;
    const Usage usage = usage_of(child.id());
    judge(usage.cpu_seconds, usage.resident_bytes);
    ended.out_of_wall_time = Clock::now() - start > wall_limit;
    ended.too_many_processes = usage.processes > kMostProcesses;
    if (ended.out_of_time || ended.out_of_wall_time || ended.out_of_memory || ended.too_many_processes) break;
  }

  child.finish();
  output.drain();
  errors.drain();
  judge(seconds_in(child.resources.ru_utime) + seconds_in(child.resources.ru_stime),
        peak_bytes(child.resources));
  if (WIFSIGNALED(child.status)) ended.signal = WTERMSIG(child.status);
  if (WIFEXITED(child.status)) ended.exit_status = WEXITSTATUS(child.status);
  ended.too_much_output = output.overflowed() || errors.overflowed() || ended.signal == SIGXFSZ;
  ended.output = std::move(output.text);
  ended.errors = std::move(errors.text);
  return ended;
}

}  // namespace platemaze::internal
