#include "io/system/process_tree.h"

#include <fmt/format.h>
#include <unistd.h>

#include <filesystem>
#include <sstream>

#include "io/system/descriptor.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// The fields of /proc/PID/stat, by their numbers in proc(5).
class Stat {
 public:
  enum Field { kState = 3, kParent = 4, kUserTime = 14, kChildSystemTime = 17, kResidentPages = 24 };

  explicit Stat(pid_t process) {
    const std::string text = read_kernel_file(fmt::format("/proc/{}/stat", process));
    // The name before this may hold anything, even brackets.
    std::istringstream fields(text.substr(text.rfind(')') + 1));
    std::string field;
    for (int i = kState; i <= kResidentPages && fields >> field; ++i)
      numbers_[i] = parse_number<std::int64_t>(field).value_or(0);
  }

  std::int64_t operator[](int field) const { return numbers_[field]; }

 private:
  std::array<std::int64_t, kResidentPages + 1> numbers_{};
};

std::vector<pid_t> numbered_entries(const std::string& folder) {
  std::vector<pid_t> numbers;
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone); entry != fs::directory_iterator(); entry.increment(gone)) {
    if (const auto number = parse_number<pid_t>(entry->path().filename().native()))
      numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

std::vector<pid_t> children_of(pid_t process) {
  static const bool kernel_lists_children = ::access("/proc/thread-self/children", R_OK) == 0;
  std::vector<pid_t> children;
  if (!kernel_lists_children) {
    children = numbered_entries("/proc");
    std::erase_if(children, [&](pid_t other) { return Stat(other)[Stat::kParent] != process; });
    return children;
  }
  for (const pid_t thread : numbered_entries(fmt::format("/proc/{}/task", process))) {
    std::istringstream list(read_kernel_file(fmt::format("/proc/{}/task/{}/children", process, thread)));
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

void add_tree_usage(pid_t process, Usage& usage) {
  const Stat stat(process);
  for (int field = Stat::kUserTime; field <= Stat::kChildSystemTime; ++field) {
    usage.cpu_seconds += static_cast<double>(stat[field]) / static_cast<double>(::sysconf(_SC_CLK_TCK));
  }
  usage.resident_bytes += stat[Stat::kResidentPages] * ::sysconf(_SC_PAGESIZE);
  ++usage.processes;
  for (const pid_t child : children_of(process)) add_tree_usage(child, usage);
}

}  // namespace platemaze::internal
