#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <vector>

// What /proc says of processes. One that has just gone reads as having and using nothing.
namespace platemaze::internal {

std::vector<pid_t> children_of(pid_t process);

// Some processes and all their descendants, at one moment.
class ProcessFamily {
 public:
  void add_tree(pid_t process);

  // With that of the children that they have waited for.
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }
  // Each one's, without those.
  [[nodiscard]] const std::map<pid_t, double>& own_seconds() const { return own_seconds_; }
  [[nodiscard]] std::int64_t resident_bytes() const { return resident_bytes_; }
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  // Whether every thread is waiting for something other than a core or a disk.
  [[nodiscard]] bool is_asleep() const;
  // A page that several of them share counts once.
  [[nodiscard]] bool holds_more_than(std::int64_t bytes) const;
  // Whether one is writing to a file that is larger than this.
  [[nodiscard]] bool writes_file_over(std::int64_t bytes) const;

 private:
  std::vector<pid_t> members_;
  double cpu_seconds_ = 0;
  std::map<pid_t, double> own_seconds_;
  std::int64_t resident_bytes_ = 0;
  bool is_awake_ = false;
};

// How many processes Linux has killed for want of memory since it started.
std::int64_t out_of_memory_kills();

}  // namespace platemaze::internal
