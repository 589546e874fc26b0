#include "io/base/quota/quota.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <cmath>
#include <cstdio>
#include <memory>

#include "io/base/text/numbers.h"

namespace platemaze::internal {
namespace {

// The text is empty if there is no such file.
std::string read_setting(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  std::string text(1 << 12, 0);
  text.resize(file ? std::fread(text.data(), 1, text.size(), file.get()) : 0);
  return std::string(without_outer_space(text));
}

std::optional<double> quota_in(const std::string& folder, bool is_version_2) {
  const std::string setting = read_setting(folder + (is_version_2 ? "/cpu.max" : "/cpu.cfs_quota_us"));
  const std::size_t space = setting.find(' ');
  const auto quota = parse_number<std::int64_t>(setting.substr(0, space));
  if (quota <= 0) return std::nullopt;
  const auto period = parse_number<std::int64_t>(is_version_2 ? setting.substr(space + 1)
                                                              : read_setting(folder + "/cpu.cfs_period_us"));
  if (period <= 0) return std::nullopt;
  return static_cast<double>(*quota) / static_cast<double>(*period);
}

}  // namespace

std::optional<double> cpu_quota(const std::string& root) {
  std::optional<double> tightest;
  const std::string groups = read_setting(root + "/proc/self/cgroup");
  // Each line is `number:controllers:path`, and version 2 names no controllers.
  for (std::string_view rest = groups; !rest.empty();) {
    std::string_view line = take_line(rest);
    line.remove_prefix(line.find(':') + 1);
    const std::string controllers(line.substr(0, line.find(':')));
    const bool is_version_2 = controllers.empty();
    if (!is_version_2 && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string mount = root + (is_version_2 ? "/sys/fs/cgroup" : "/sys/fs/cgroup/cpu");
    for (std::string_view path = line.substr(line.find(':') + 1);; path = path.substr(0, path.rfind('/'))) {
      const auto quota = quota_in(mount + std::string(path), is_version_2);
      if (quota && (!tightest || quota < tightest)) tightest = quota;
      if (path.size() <= 1 || path[0] != '/') break;
    }
  }
  return tightest;
}

int within_quota(int cores) {
  // With no lock around the first use, since a forked child would find it held.
  static constinit std::atomic<int> most = 0;
  if (most == 0) most = static_cast<int>(std::min<double>(std::ceil(cpu_quota().value_or(INT_MAX)), INT_MAX));
  return std::min<int>(cores, most);
}

}  // namespace platemaze::internal
