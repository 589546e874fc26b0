#include "io/base/os/process/process_tree.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

#include "io/base/os/files/descriptor.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// The fields of /proc/PID/stat, by their numbers in proc(5).
class Stat {
 public:
  enum Field { kParent = 4, kUserTime = 14, kSystemTime = 15, kChildSystemTime = 17 };

  explicit Stat(const std::string& folder) {
    const std::string text = read_kernel_file(folder + "/stat");
    // The name before this may hold anything, even brackets.
    std::istringstream fields(text.substr(text.rfind(')') + 1));
    fields >> state_;
    std::string field;
    for (int i = kParent; i <= kChildSystemTime && fields >> field; ++i)
      numbers_[i] = parse_number<std::int64_t>(field).value_or(0);
  }

  std::int64_t operator[](int field) const { return numbers_[field]; }
  // Running, ready to run, or waiting for a disk. What cannot be read is not called asleep.
  [[nodiscard]] bool is_awake() const { return state_ == 'R' || state_ == 'D' || state_ == '?'; }

 private:
  char state_ = '?';
  std::array<std::int64_t, kChildSystemTime + 1> numbers_{};
};

std::string folder_of(pid_t process) { return fmt::format("/proc/{}", process); }

struct Memory {
  explicit Memory(pid_t process) {
    std::int64_t size = 0;
    std::istringstream(read_kernel_file(folder_of(process) + "/statm")) >> size >> resident >> in_files;
    resident *= ::sysconf(_SC_PAGESIZE);
    in_files *= ::sysconf(_SC_PAGESIZE);
  }

  std::int64_t resident = 0;
  std::int64_t in_files = 0;  // the part of that which maps a file or shared memory
};

// The number after a label, in a file of such lines.
std::optional<std::int64_t> number_in(const std::string& path, std::string_view label) {
  const std::string text = '\n' + read_kernel_file(path);
  const std::size_t at = text.find('\n' + std::string(label));
  std::int64_t number = 0;
  if (at == std::string::npos || !(std::istringstream(text.substr(at + 1 + label.size())) >> number))
    return std::nullopt;
  return number;
}

}  // namespace

std::vector<pid_t> children_of(pid_t process) {
  static const bool kernel_lists_children = ::access("/proc/thread-self/children", R_OK) == 0;
  std::vector<pid_t> children;
  if (!kernel_lists_children) {
    children = numbered_entries("/proc");
    std::erase_if(children, [&](pid_t other) { return Stat(folder_of(other))[Stat::kParent] != process; });
    return children;
  }
  for (const pid_t thread : numbered_entries(fmt::format("/proc/{}/task", process))) {
    std::istringstream list(read_kernel_file(fmt::format("/proc/{}/task/{}/children", process, thread)));
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

pid_t process_of(pid_t thread) {
  return static_cast<pid_t>(number_in(folder_of(thread) + "/status", "Tgid:").value_or(0));
}

FileSizes sizes_in(const fs::path& folder) {
  // Even an empty file takes some room.
  constexpr std::int64_t kSmallest = 4096;
  FileSizes sizes;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
       entry != end(entry); entry.increment(error)) {
    struct stat file {};
    const bool is_too_deep = ::lstat(entry->path().c_str(), &file) != 0 && errno == ENAMETOOLONG;
    if (is_too_deep || (S_ISDIR(file.st_mode) && (file.st_mode & S_IRWXU) == (S_IWUSR | S_IXUSR)))
      return {INT64_MAX / 2, sizes.largest};
    sizes.total += std::max<std::int64_t>(file.st_blocks * S_BLKSIZE, kSmallest);
    if (S_ISREG(file.st_mode)) sizes.largest = std::max<std::int64_t>(sizes.largest, file.st_size);
  }
  return sizes;
}

ProcessTree::ProcessTree(int input) { ::fstat(input, &input_); }

bool ProcessTree::maps_input() const {
  return input_bytes_ >= static_cast<std::int64_t>(kMebibyte) &&
         std::ranges::any_of(members_, [&](pid_t member) {
           return contains(read_kernel_file(folder_of(member) + "/maps"), fmt::format(" {} ", input_.st_ino));
         });
}

void ProcessTree::add_tree(pid_t process) {
  const Stat stat(folder_of(process));
  const auto seconds_up_to = [&](int last) {
    std::int64_t ticks = 0;
    for (int field = Stat::kUserTime; field <= last; ++field) ticks += stat[field];
    return static_cast<double>(ticks) / static_cast<double>(::sysconf(_SC_CLK_TCK));
  };
  cpu_seconds_ += seconds_up_to(Stat::kChildSystemTime);
  // The scheduler's count is exact, where a short life has no whole tick. But it is only the first thread's.
  const std::string schedule = read_kernel_file(folder_of(process) + "/schedstat");
  own_seconds_[process] = std::max(seconds_up_to(Stat::kSystemTime),
                                   parse_number<double>(first_digits(schedule)).value_or(0) / 1e9);
  const Memory memory(process);
  resident_bytes_ += memory.resident;
  input_bytes_ += std::min<std::int64_t>(memory.in_files, input_.st_size);
  is_awake_ = is_awake_ || stat.is_awake();
  members_.push_back(process);
  for (const pid_t child : children_of(process)) add_tree(child);
}

bool ProcessTree::is_asleep() const {
  return !is_awake_ && std::ranges::none_of(members_, [](pid_t member) {
    const std::string threads = folder_of(member) + "/task/";
    return std::ranges::any_of(numbered_entries(threads), [&](pid_t thread) {
      return Stat(threads + std::to_string(thread)).is_awake();
    });
  });
}

// The quick sum counts a shared page for each process, so it is checked against their shares of each page.
// That is done twice, as a fork between two readings counts a page in the parent and again in the child.
bool ProcessTree::holds_more_than(std::int64_t bytes) const {
  const auto shares = [&] {
    std::int64_t sum = 0;
    for (const pid_t member : members_) {
      const auto share = number_in(folder_of(member) + "/smaps_rollup", "Pss:");
      sum += share ? *share << 10 : Memory(member).resident;
    }
    return sum - std::min<std::int64_t>(input_bytes_, input_.st_size);
  };
  if (own_bytes() <= bytes || members_.size() == 1) return own_bytes() > bytes;
  const std::int64_t first_sum = shares();
  return first_sum > bytes && shares() > bytes;
}

OpenFiles ProcessTree::open_files() const {
  OpenFiles sizes;
  std::set<std::pair<dev_t, ino_t>> seen = {{input_.st_dev, input_.st_ino}};
  for (const pid_t member : members_) {
    const std::string descriptors = folder_of(member) + "/fd/";
    for (const int descriptor : numbered_entries(descriptors)) {
      const std::string path = descriptors + std::to_string(descriptor);
      struct stat link {};
      struct stat file {};
      if (::stat(path.c_str(), &file) != 0 || !S_ISREG(file.st_mode) || ::lstat(path.c_str(), &link) != 0 ||
          (link.st_mode & S_IWUSR) == 0 || !seen.emplace(file.st_dev, file.st_ino).second)
        continue;
      std::error_code gone;
      if (file.st_nlink > 0) {
        sizes.largest_named = std::max<std::int64_t>(sizes.largest_named, file.st_size);
      } else {
        const bool is_memory = fs::read_symlink(path, gone).native().starts_with("/memfd:");
        (is_memory ? sizes.in_memory : sizes.deleted) += file.st_blocks * S_BLKSIZE;
      }
    }
  }
  return sizes;
}

std::int64_t out_of_memory_kills() { return number_in("/proc/vmstat", "oom_kill ").value_or(0); }

}  // namespace platemaze::internal
