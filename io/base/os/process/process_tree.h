#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

// What /proc says of processes. One that has just gone reads as having and using nothing.
namespace platemaze::internal {

std::vector<pid_t> children_of(pid_t process);
pid_t process_of(pid_t thread);

// What some files take.
struct FileSizes {
  std::int64_t total = 0;  // on disk
  std::int64_t largest = 0;
};

// Measures all the files in and below a folder. The total is huge if files could be hidden from us there.
FileSizes sizes_in(const std::filesystem::path& folder);

// These are the sizes of the files that some processes have open for writing.
struct OpenFiles {
  std::int64_t largest_named = 0;
  std::int64_t deleted = 0;
  std::int64_t in_memory = 0;
};

// Some processes and all their descendants, at one moment.
class ProcessTree {
 public:
  // The pages of this input that they map are not their memory: we chose its size.
  explicit ProcessTree(int input);

  void add_tree(pid_t process);

  // This includes the time of the children that they have waited for.
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }
  // This is each process's time, without that of its children.
  [[nodiscard]] const std::map<pid_t, double>& own_seconds() const { return own_seconds_; }
  [[nodiscard]] std::int64_t resident_bytes() const { return resident_bytes_; }
  // This leaves out the pages that may be those of the input.
  [[nodiscard]] std::int64_t own_bytes() const { return resident_bytes_ - input_bytes_; }
  [[nodiscard]] bool maps_input() const;
  [[nodiscard]] std::size_t size() const { return members_.size(); }
  // Whether every thread is waiting for something other than a core or a disk.
  [[nodiscard]] bool is_asleep() const;
  // Only their own memory counts. A page that several of them share counts once.
  [[nodiscard]] bool holds_more_than(std::int64_t bytes) const;
  [[nodiscard]] OpenFiles open_files() const;

 private:
  struct stat input_ {};
  std::vector<pid_t> members_;
  double cpu_seconds_ = 0;
  std::map<pid_t, double> own_seconds_;
  std::int64_t resident_bytes_ = 0;
  std::int64_t input_bytes_ = 0;
  bool is_awake_ = false;
};

// How many processes Linux has killed for want of memory since it started.
std::int64_t out_of_memory_kills();

}  // namespace platemaze::internal
