#include "io/base/os/process/confinement.h"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <initializer_list>
#include <memory>
#include <optional>

#include "io/base/os/files/descriptor.h"
#include "io/base/os/lazy_library.h"

namespace platemaze::internal {
namespace {

constinit LazyLibrary libseccomp("libseccomp.so.2");

#define LIBSECCOMP(name) libseccomp.need<decltype(seccomp_##name)>("seccomp_" #name, "confine solvers")

constexpr std::uint32_t kAskBroker = SCMP_ACT_NOTIFY;
constexpr std::uint32_t fail_with(int error) { return SCMP_ACT_ERRNO(error); }
constexpr std::uint32_t kSucceedUndone = fail_with(0);

// The kernel ignores the upper half of an int's register, so a test for equality must too.
constexpr scmp_arg_cmp argument_is(unsigned argument, std::uint32_t value, std::uint32_t mask = ~0U) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}
constexpr scmp_arg_cmp argument_is_not(unsigned argument, std::uint32_t value) {
  return {argument, SCMP_CMP_NE, value, 0};
}

// It allows every call that has no rule. A program for another architecture is killed by SIGSYS.
class Filter {
 public:
  Filter() {
    // Linux tries a new filter on every call as it takes it, which is far quicker for a tree than for a list.
    constexpr std::uint32_t kBinaryTree = 2;
    check(LIBSECCOMP(attr_set)(context_.get(), SCMP_FLTATR_CTL_OPTIMIZE, kBinaryTree));
    check(LIBSECCOMP(attr_set)(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  }

  void add(std::uint32_t action, int call, std::optional<scmp_arg_cmp> only_if = std::nullopt) {
    check(LIBSECCOMP(rule_add_array)(context_.get(), action, call, only_if ? 1 : 0,
                                     only_if ? &*only_if : nullptr));
  }
  void add(std::uint32_t action, std::initializer_list<const char*> calls,
           std::optional<scmp_arg_cmp> only_if = std::nullopt) {
    for (const char* const call : calls) add(action, LIBSECCOMP(syscall_resolve_name)(call), only_if);
  }

  [[nodiscard]] std::string program() const {
    const Descriptor file = memory_file();
    check(LIBSECCOMP(export_bpf)(context_.get(), file.get()));
    std::string bytes(::lseek(file.get(), 0, SEEK_END), '\0');
    if (::pread(file.get(), bytes.data(), bytes.size(), 0) != std::ssize(bytes)) check(-EIO);
    return bytes;
  }

 private:
  static void check(int status) {
    if (status < 0) throw SystemError::from_errno("libseccomp cannot make the filter", -status);
  }

  std::unique_ptr<void, void (*)(void*)> context_{LIBSECCOMP(init)(SCMP_ACT_ALLOW), LIBSECCOMP(release)};
};

// Local streams stay, as Python's multiprocessing needs them. A datagram could be sent to anyone's socket.
void guard_sockets(Filter& filter) {
  constexpr std::uint32_t kDatagramOrRaw = 0xE;
  filter.add(fail_with(EACCES), {"socket", "socketpair"}, argument_is_not(0, AF_UNIX));
  filter.add(fail_with(EACCES), {"socket", "socketpair"}, argument_is(1, SOCK_DGRAM, kDatagramOrRaw));
  filter.add(kAskBroker, {"connect"});
}

// Landlock does not cover a file's mode, owner, times or attributes, nor before ABI 3 its length. Tools that
// copy a file set its times and owner, and do not look at them again.
void guard_files(Filter& filter) {
  constexpr std::uint32_t kIoctlKind = 0xFF00;
  filter.add(kAskBroker, {"chmod", "fchmod", "fchmodat", "truncate"});
  filter.add(kSucceedUndone,
             {"utime", "utimes", "futimesat", "utimensat", "chown", "fchown", "lchown", "fchownat"});
  filter.add(fail_with(ENOTSUP),
             {"setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr"});
  // These are the requests of file systems, such as chattr's.
  for (const std::uint32_t kind : {U'f', U'X', U'v'})
    filter.add(fail_with(ENOTTY), {"ioctl"}, argument_is(1, kind << 8, kIoctlKind));
  for (const std::uint32_t flag : {O_CREAT, O_TRUNC, kUnnamedFile}) {
    filter.add(kAskBroker, {"open"}, argument_is(1, flag, flag));
    filter.add(kAskBroker, {"openat"}, argument_is(2, flag, flag));
  }
}

// shm_open and sem_open never follow a link, which tells their calls from nearly all others.
void guard_shared_memory(Filter& filter) {
  filter.add(kAskBroker, {"open"}, argument_is(1, O_NOFOLLOW, O_NOFOLLOW | O_DIRECTORY));
  filter.add(kAskBroker, {"openat"}, argument_is(2, O_NOFOLLOW, O_NOFOLLOW | O_DIRECTORY));
  filter.add(kAskBroker, {"link", "linkat", "unlink", "unlinkat", "shmget", "shmat", "shmctl"});
  filter.add(fail_with(ENOSYS), {"semget", "semop", "semtimedop", "semctl", "msgget", "msgsnd", "msgrcv",
                                 "msgctl", "mq_open", "mq_unlink", "keyctl", "add_key", "request_key"});
}

// We must learn of each process group, as that is how we know a run's processes and how they all die.
void guard_processes(Filter& filter, bool brokers_signals) {
  constexpr std::uint32_t kSetOwner = 0x8901;
  constexpr std::uint32_t kSetGroup = 0x8902;
  filter.add(kSucceedUndone, {"ioprio_set"});
  filter.add(kAskBroker, {"setsid", "setpgid", "setpriority"});
  filter.add(kAskBroker,
             {"prlimit64", "sched_setaffinity", "sched_setscheduler", "sched_setparam", "sched_setattr"},
             argument_is_not(0, 0));
  if (!brokers_signals) return;
  filter.add(kAskBroker, {"kill", "tkill", "tgkill", "rt_sigqueueinfo", "rt_tgsigqueueinfo"});
  filter.add(fail_with(ENOSYS), {"pidfd_send_signal"});
  // The owner of a descriptor gets its signals.
  for (const std::uint32_t command : {F_SETOWN, F_SETOWN_EX})
    filter.add(fail_with(EPERM), {"fcntl"}, argument_is(1, command));
  for (const std::uint32_t request : {kSetOwner, kSetGroup})
    filter.add(fail_with(EPERM), {"ioctl"}, argument_is(1, request));
}

// These would get round the other rules. Programs do without them, as on an older kernel.
void refuse_newer_calls(Filter& filter) {
  constexpr int kFchmodat2 = 452;
  constexpr int kEnd = 480;
  filter.add(fail_with(ENOSYS), {"io_uring_setup", "openat2"});
  for (int call = kFchmodat2; call < kEnd; ++call) filter.add(fail_with(ENOSYS), call);
}

}  // namespace

std::string seccomp_filter(bool brokers_signals) {
  Filter filter;
  guard_sockets(filter);
  guard_files(filter);
  guard_shared_memory(filter);
  guard_processes(filter, brokers_signals);
  refuse_newer_calls(filter);
  return filter.program();
}

}  // namespace platemaze::internal
