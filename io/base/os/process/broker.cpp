#include "io/base/os/process/broker.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <optional>

#include "io/base/os/files/paths.h"
#include "io/base/os/process/process_tree.h"

namespace platemaze::internal {
namespace {

// The kernel's interface, of which the headers of old systems have nothing.
struct AddDescriptor {
  std::uint64_t id;
  std::uint32_t flags;
  std::uint32_t ours;
  std::uint32_t theirs;
  std::uint32_t their_flags;
};
constexpr auto kReceive = _IOWR('!', 0, seccomp_notif);
constexpr auto kRespond = _IOWR('!', 1, seccomp_notif_resp);
constexpr auto kAddDescriptor = _IOW('!', 3, AddDescriptor);
constexpr std::uint32_t kContinue = 1;
constexpr std::uint32_t kReplaceDescriptor = 1;

// This limits a run's process groups, shared files and segments. Each costs us descriptors, or the machine
// one of its few segments.
constexpr std::size_t kMostShared = 256;

std::string path_of(const Descriptor& file) { return fmt::format("/proc/self/fd/{}", file.get()); }

// A folder stays open to us, so that we can measure what is in it.
int change_mode(const Descriptor& file, mode_t mode) {
  if (!file.is_open()) return -1;
  std::error_code gone;
  if (std::filesystem::is_directory(path_of(file), gone)) mode |= S_IRWXU;
  return ::chmod(path_of(file).c_str(), mode & ACCESSPERMS);
}

bool is_shared_memory(const std::filesystem::path& path) {
  return path.parent_path() == "/dev/shm" && path.has_filename();
}

}  // namespace

struct Broker::Reply {
  std::int64_t value = 0;
  int error = 0;
  bool goes_ahead = false;  // the kernel then makes the call

  static Reply go_ahead() { return {.goes_ahead = true}; }
  static Reply refusal(int error) { return {.error = error}; }
  // Passes on the result of a call that we have just made.
  static Reply result(std::int64_t value) { return value < 0 ? refusal(errno) : Reply{value}; }
};

// A system call that is waiting for us.
class Broker::Call {
 public:
  Call(int listener, const seccomp_notif& notice) : listener_(listener), notice_(notice) {}

  [[nodiscard]] int number() const { return notice_.data.nr; }
  [[nodiscard]] pid_t caller() const { return process_of(static_cast<pid_t>(notice_.pid)); }
  [[nodiscard]] std::uint64_t wide(int argument) const { return notice_.data.args[argument]; }
  int operator[](int argument) const { return static_cast<int>(wide(argument)); }
  [[nodiscard]] std::string in_proc(std::string_view name) const {
    return fmt::format("/proc/{}/{}", notice_.pid, name);
  }

  // The string that an argument points to, or to so many bytes before. It is empty if it cannot be read.
  [[nodiscard]] std::string text(int argument, std::size_t offset = 0, std::size_t most = PATH_MAX) const {
    std::string bytes(std::min<std::size_t>(most, PATH_MAX), '\0');
    const Descriptor memory(::open(in_proc("mem").c_str(), O_RDONLY | O_CLOEXEC));
    const auto address = static_cast<off_t>(wide(argument) + offset);
    return ::pread(memory.get(), bytes.data(), bytes.size(), address) > 0 ? bytes.substr(0, bytes.find('\0'))
                                                                          : "";
  }

  // Gives the caller a copy of one of our descriptors, in the place of one of its own or else as a new one.
  [[nodiscard]] Reply give(const Descriptor& file, int flags, std::optional<int> replaced = {}) const {
    if (!file.is_open()) return Reply::refusal(errno);
    const AddDescriptor request = {
        notice_.id, replaced ? kReplaceDescriptor : 0, static_cast<std::uint32_t>(file.get()),
        static_cast<std::uint32_t>(replaced.value_or(0)), static_cast<std::uint32_t>(flags & O_CLOEXEC)};
    return Reply::result(::ioctl(listener_, kAddDescriptor, &request));
  }

 private:
  int listener_;
  const seccomp_notif& notice_;
};

Broker::Broker(Descriptor listener, pid_t group, std::filesystem::path folder)
    : listener_(std::move(listener)), group_(group), folder_(std::move(folder)) {}

Broker::~Broker() {
  for (const auto& [id, key] : segments_) ::shmctl(id, IPC_RMID, nullptr);
}

// Either request fails if the caller has since died or been interrupted, and then nothing is owed.
void Broker::answer() {
  seccomp_notif notice{};
  if (::ioctl(listener(), kReceive, &notice) != 0) return;
  const Reply reply = decide(Call(listener(), notice));
  seccomp_notif_resp response = {notice.id, reply.value, -reply.error, reply.goes_ahead ? kContinue : 0};
  ::ioctl(listener(), kRespond, &response);
}

Broker::Reply Broker::decide(const Call& call) {
  const auto unlink = [&](const std::string& path) {
    if (!is_shared_memory(path)) return Reply::go_ahead();
    return shared_files_.erase(path) > 0 ? Reply() : Reply::refusal(ENOENT);
  };
  switch (call.number()) {
    case SCMP_SYS(chmod):
      return Reply::result(change_mode(own_file(call, AT_FDCWD, call.text(0)), call[1]));
    case SCMP_SYS(fchmod):
      return Reply::result(change_mode(own_file(call, call[0], ""), call[1]));
    case SCMP_SYS(fchmodat):
      return Reply::result(change_mode(own_file(call, call[0], call.text(1)), call[2]));
    case SCMP_SYS(truncate): {
      const Descriptor file = own_file(call, AT_FDCWD, call.text(0));
      return Reply::result(file.is_open() ? ::truncate(path_of(file).c_str(), call.wide(1)) : -1);
    }
    case SCMP_SYS(connect):
      return connect(call);
    case SCMP_SYS(open):
      return open(call, call.text(0), call[1]);
    case SCMP_SYS(openat):
      return open(call, call.text(1), call[2]);
    case SCMP_SYS(link):
      return link(call.text(0), call.text(1));
    case SCMP_SYS(linkat):
      return link(call.text(1), call.text(3));
    case SCMP_SYS(unlink):
      return unlink(call.text(0));
    case SCMP_SYS(unlinkat):
      return unlink(call.text(1));
    case SCMP_SYS(shmget):
      return make_segment(call[0], call.wide(1), call[2]);
    case SCMP_SYS(shmat):
    case SCMP_SYS(shmctl):
      return segments_.contains(call[0]) ? Reply::go_ahead() : Reply::refusal(EINVAL);
    case SCMP_SYS(setsid):
      return start_group(call.caller());
    case SCMP_SYS(setpgid): {
      // Linux lets a process join only a group in its own session.
      const pid_t moved = call[0] != 0 ? call[0] : call.caller();
      return call[1] == 0 || call[1] == moved ? start_group(moved) : Reply::go_ahead();
    }
    case SCMP_SYS(setpriority):
      return call[0] == PRIO_PROCESS ? only_if_own(call[1]) : Reply::refusal(EPERM);
    default:  // Each of the rest takes a process first.
      return only_if_own(call[0]);
  }
}

// A negative number is a group, as for `kill`.
Broker::Reply Broker::only_if_own(pid_t process) const {
  const pid_t group = process > 0 ? ::getpgid(process) : process == INT_MIN ? 0 : -process;
  const auto later = later_groups_.find(group);
  if (process == 0 || group == group_ || (later != later_groups_.end() && later->second.is_held()))
    return Reply::go_ahead();
  return Reply::refusal(::kill(process, 0) == 0 ? EPERM : errno);
}

Broker::Reply Broker::start_group(pid_t leader) {
  const Reply reply = leader > 0 ? only_if_own(leader) : Reply::refusal(EINVAL);
  if (!reply.goes_ahead) return reply;
  std::erase_if(later_groups_,
                [](const auto& each) { return !each.second.is_held() && ::getpgid(each.first) < 0; });
  if (later_groups_.size() >= kMostShared) return Reply::refusal(EPERM);
  later_groups_[leader].tie_to(leader);
  return reply;
}

// The file that a call names, if that is in the run's folder. If not, errno says why.
Descriptor Broker::own_file(const Call& call, int folder, const std::string& path) const {
  std::filesystem::path whole = call.in_proc(folder == AT_FDCWD ? "cwd" : fmt::format("fd/{}", folder));
  if (!path.empty()) whole /= path;
  Descriptor file(::open(whole.c_str(), O_PATH | O_CLOEXEC));
  std::error_code gone;
  if (!file.is_open() || is_within(std::filesystem::read_symlink(path_of(file), gone), real_path(folder_)))
    return file;
  errno = EACCES;
  return {};
}

// We connect a socket of our own, which then takes the place of the caller's.
Broker::Reply Broker::connect(const Call& call) const {
  constexpr std::size_t kPathStart = offsetof(sockaddr_un, sun_path);
  const std::string path = call.text(1, kPathStart, call[2] - kPathStart);
  if (path.empty()) return Reply::refusal(EACCES);
  const Descriptor file = own_file(call, AT_FDCWD, path);
  if (!file.is_open()) return Reply::refusal(errno);
  sockaddr_un address = {AF_UNIX};
  path_of(file).copy(address.sun_path, sizeof address.sun_path - 1);
  // It must not block, or a server that never accepts would hold us up.
  const Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  if (::connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
    return Reply::refusal(errno);
  ::fcntl(socket.get(), F_SETFL, 0);
  return {.error = call.give(socket, O_CLOEXEC, call[0]).error};
}

Broker::Reply Broker::open(const Call& call, const std::string& path, int flags) {
  const int mode = flags & O_ACCMODE;
  // Before ABI 3, Landlock lets such a call empty a file that may not be written.
  if ((flags & O_TRUNC) != 0 && mode != O_WRONLY && mode != O_RDWR) return Reply::refusal(EACCES);
  // C's tmpfile() takes no notice of TMPDIR.
  if ((flags & kUnnamedFile) != 0 && path == "/tmp") return call.give(memory_file(), flags);
  if (!is_shared_memory(path)) return Reply::go_ahead();
  if (shared_files_.contains(path)) {
    if ((flags & O_EXCL) != 0) return Reply::refusal(EEXIST);
  } else if ((flags & O_CREAT) == 0) {
    return Reply::refusal(ENOENT);
  } else if (shared_files_.size() < kMostShared) {
    shared_files_[path] = memory_file();
  } else {
    return Reply::refusal(ENOSPC);
  }
  const int kept = flags & (O_ACCMODE | O_TRUNC | O_APPEND);
  return call.give(Descriptor(::open(path_of(shared_files_[path]).c_str(), kept | O_CLOEXEC)), flags);
}

// sem_open fills a file under another name first.
Broker::Reply Broker::link(const std::string& from, const std::string& to) {
  if (!shared_files_.contains(from) || !is_shared_memory(to)) return Reply::go_ahead();
  if (shared_files_.contains(to)) return Reply::refusal(EEXIST);
  if (shared_files_.size() >= kMostShared) return Reply::refusal(ENOSPC);
  shared_files_[to] = Descriptor(::fcntl(shared_files_[from].get(), F_DUPFD_CLOEXEC, 0));
  return {};
}

Broker::Reply Broker::make_segment(key_t key, std::size_t size, int flags) {
  const auto known = std::ranges::find_if(segments_, [&](const auto& each) { return each.second == key; });
  if (key != IPC_PRIVATE && known != segments_.end()) return {known->first};
  if (key != IPC_PRIVATE && (flags & IPC_CREAT) == 0) return Reply::refusal(ENOENT);
  if (segments_.size() >= kMostShared) return Reply::refusal(ENOSPC);
  const int id = ::shmget(IPC_PRIVATE, size, S_IRUSR | S_IWUSR);
  if (id >= 0) segments_[id] = key;
  return Reply::result(id);
}

std::int64_t Broker::shared_bytes() const {
  std::int64_t bytes = 0;
  for (const auto& [path, file] : shared_files_) {
    if (struct stat status{}; ::fstat(file.get(), &status) == 0) bytes += status.st_blocks * S_BLKSIZE;
  }
  return bytes;
}

}  // namespace platemaze::internal
