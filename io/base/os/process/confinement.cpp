#include "io/base/os/process/confinement.h"

#include <fcntl.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "io/base/os/files/paths.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// The headers of old systems, on which the archive is built, have none of these.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;
constexpr std::uint64_t kExecute = 1 << 0;
constexpr std::uint64_t kWriteFile = 1 << 1;
constexpr std::uint64_t kReadFile = 1 << 2;
constexpr std::uint64_t kReadFolder = 1 << 3;
constexpr std::uint64_t kTruncate = 1 << 14;
constexpr std::uint64_t kScopeSignals = 1 << 1;
constexpr int kFirstAbiWithScopes = 6;

constexpr std::uint64_t kRead = kExecute | kReadFile | kReadFolder;

// ABI 2 added moving a file between folders, which ABI 1 always refuses, and ABI 3 added truncating.
std::uint64_t all_rights() { return (std::uint64_t{1} << (12 + std::min(landlock_abi(), 3))) - 1; }

// Adds what anyone may read of a file or folder, in as few paths as will do. Returns whether that is all.
bool add_public_parts(const fs::path& path, std::vector<fs::path>& parts) {
  std::error_code gone;
  const fs::file_status status = fs::symlink_status(path, gone);
  if (fs::is_symlink(status)) return true;
  if ((status.permissions() & fs::perms::others_read) == fs::perms::none) return false;
  const std::size_t before = parts.size();
  bool is_all = true;
  for (const fs::directory_entry& entry : fs::directory_iterator(path, gone))
    is_all &= add_public_parts(entry, parts);
  if (is_all) {
    parts.resize(before);
    parts.push_back(path);
  }
  return is_all;
}

// Not all of /usr: many containers keep their user's work in /usr/src.
const std::vector<fs::path>& system_paths() {
  static const std::vector<fs::path> paths = [] {
    std::vector<fs::path> all = {"/proc",          "/sys/devices/system", "/sys/fs/cgroup",
                                 "/sys/kernel/mm", "/dev/urandom",        "/dev/random",
                                 "/nix/store",     "/gnu/store",          "/snap"};
    for (const char* prefix : {"/", "/usr", "/usr/local"})
      std::ranges::copy(installed_under(prefix), std::back_inserter(all));
    // Root owns the passwords and keys in /etc, so it needs no capability to read them.
    if (::geteuid() == 0) {
      add_public_parts("/etc", all);
    } else {
      all.emplace_back("/etc");
    }
    return all;
  }();
  return paths;
}

// The rights to one file or folder.
struct Rule {
  Descriptor file;
  std::uint64_t rights = 0;
};

// A path that we cannot open gives no rights.
Rule rule_for(const fs::path& path, std::uint64_t rights) {
  Descriptor file(::open(path.c_str(), O_PATH | O_CLOEXEC));
  if (!file.is_open() && (errno == EMFILE || errno == ENFILE || errno == ENOMEM))
    throw SystemError::from_errno("cannot confine a program");
  struct stat status {};
  if (::fstat(file.get(), &status) != 0) return {};
  if (!S_ISDIR(status.st_mode)) rights &= kExecute | kWriteFile | kReadFile | kTruncate;
  return {std::move(file), rights & all_rights()};
}

// They stay open, as root has hundreds, and opening those would be most of the cost of each run.
const std::vector<Rule>& system_rules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all;
    for (const fs::path& path : system_paths()) all.push_back(rule_for(path, kRead));
    for (const char* device : {"/dev/null", "/dev/zero"}) all.push_back(rule_for(device, all_rights()));
    return all;
  }();
  return rules;
}

// A pipe or a file in memory needs no rule, and takes none.
void add_rule(const Descriptor& ruleset, int file, std::uint64_t rights) {
  constexpr int kPathBeneath = 1;
  const struct [[gnu::packed]] {
    std::uint64_t rights;
    std::int32_t file;
  } rule = {rights, file};
  if (rights != 0 && ::syscall(kAddRule, ruleset.get(), kPathBeneath, &rule, 0) != 0 && errno != EBADFD)
    throw SystemError::from_errno("Landlock refuses a rule");
}

Descriptor ruleset_for(const FileAccess& access, int input) {
  const std::array<std::uint64_t, 3> handled = {all_rights(), 0,
                                                landlock_abi() >= kFirstAbiWithScopes ? kScopeSignals : 0};
  Descriptor ruleset(static_cast<int>(::syscall(kCreateRuleset, handled.data(), sizeof handled, 0)));
  if (!ruleset.is_open()) throw SystemError::from_errno("Landlock refuses a ruleset");
  const auto add = [&](const Rule& rule) { add_rule(ruleset, rule.file.get(), rule.rights); };
  std::ranges::for_each(system_rules(), add);
  for (const fs::path& path : access.readable) add(rule_for(path, kRead));
  for (const fs::path& path : access.listable) add(rule_for(path, kReadFolder));
  add(rule_for(access.writable, all_rights()));
  add_rule(ruleset, input, kReadFile);
  return ruleset;
}

// With them, root could read the memory of other processes in spite of Landlock.
bool drop_capabilities() {
  __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> none{};
  return ::syscall(SYS_capset, &header, none.data()) == 0;
}

// Returns the listener, or -1.
int install_filter(std::string_view filter) {
#ifdef __x86_64__
  constexpr long kSeccomp = 317;
#else
  constexpr long kSeccomp = SYS_seccomp;
#endif
  constexpr int kSetFilter = 1;
  // Without this, kernels before 5.16 turn off some speculation, which slows the solver.
  constexpr int kAllowSpeculation = 1 << 2;
  constexpr int kNewListener = 1 << 3;
  const sock_fprog program = {static_cast<std::uint16_t>(filter.size() / sizeof(sock_filter)),
                              reinterpret_cast<sock_filter*>(const_cast<char*>(filter.data()))};
  return static_cast<int>(::syscall(kSeccomp, kSetFilter, kAllowSpeculation | kNewListener, &program));
}

// A message that carries one descriptor over a socket.
class DescriptorMessage {
 public:
  explicit DescriptorMessage(int descriptor) {
    header().cmsg_len = CMSG_LEN(sizeof descriptor);
    header().cmsg_level = SOL_SOCKET;
    header().cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(&header()), &descriptor, sizeof descriptor);
  }

  msghdr* get() { return &message_; }
  int descriptor() {
    int number = -1;
    std::memcpy(&number, CMSG_DATA(&header()), sizeof number);
    return number;
  }

 private:
  cmsghdr& header() { return *static_cast<cmsghdr*>(message_.msg_control); }

  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control_{};
  msghdr message_ = {.msg_control = control_.data(), .msg_controllen = control_.size()};
};

}  // namespace

std::vector<fs::path> installed_under(const fs::path& prefix) {
  constexpr std::array<std::string_view, 8> kNames = {"bin",   "sbin",    "lib",     "lib32",
                                                      "lib64", "libexec", "include", "share"};
  std::vector<fs::path> folders;
  std::error_code missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(prefix, missing)) {
    const std::string name = entry.path().filename();
    // A compiler's own folder is named for its target, as in x86_64-conda-linux-gnu.
    if (std::ranges::count(kNames, name) > 0 || name.ends_with("-linux-gnu")) folders.push_back(entry);
  }
  return folders;
}

bool is_system_file(const fs::path& path) {
  return std::ranges::any_of(system_paths(), [&](const fs::path& each) { return is_within(path, each); });
}

int landlock_abi() {
  static const int abi = [] {
    constexpr int kAskVersion = 1;
    const auto kernels = static_cast<int>(::syscall(kCreateRuleset, nullptr, 0, kAskVersion));
    const char* const asked = std::getenv("PLATEMAZE_LANDLOCK_ABI");
    return std::min(kernels, parse_number<int>(asked != nullptr ? asked : "").value_or(kernels));
  }();
  if (abi < 1) throw SystemError("the kernel offers no Landlock");
  return abi;
}

Confinement::Confinement(const FileAccess& access, int input) : ruleset_(ruleset_for(access, input)) {
  static const std::string filter = seccomp_filter(landlock_abi() < kFirstAbiWithScopes);
  filter_ = filter;
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw SystemError::from_errno("cannot confine a program");
  sender_ = Descriptor(ends[0]);
  receiver_ = Descriptor(ends[1]);
}

bool Confinement::enter() const {
  if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || !drop_capabilities() ||
      ::syscall(kRestrictSelf, ruleset_.get(), 0) != 0)
    return false;
  const int listener = install_filter(filter_);
  return listener >= 0 && ::sendmsg(sender_.get(), DescriptorMessage(listener).get(), 0) >= 0;
}

Descriptor Confinement::take_listener() const {
  DescriptorMessage message(-1);
  if (::recvmsg(receiver_.get(), message.get(), MSG_CMSG_CLOEXEC | MSG_DONTWAIT) < 0) return {};
  return Descriptor(message.descriptor());
}

}  // namespace platemaze::internal
