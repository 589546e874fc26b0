#pragma once

#include <string>

#include "io/base/os/files/descriptor.h"

namespace platemaze::internal {

// A file that takes its name only once it is complete. Until then it has no name at all, so not even
// SIGKILL leaves anything behind. A file system that cannot do that gets a hidden `.platemaze-*` file.
class StagedFile {
 public:
  explicit StagedFile(const std::string& path);
  StagedFile(const StagedFile&) = delete;
  ~StagedFile();

  [[nodiscard]] int descriptor() const { return descriptor_.get(); }

  // Replaces whatever had the name, in one step. Where that cannot be done, or would change its owner, group
  // or access list, the finished contents are copied into it.
  void publish();

  // For a signal handler: removes the hidden file, if there is one.
  static void abandon_current();

 private:
  bool open_in(const std::string& folder);
  void copy_into_target() const;
  [[noreturn]] void fail() const;

  std::string name_;    // as the user gave it
  std::string target_;  // with symbolic links followed
  std::string hidden_;
  bool has_hidden_name_ = false;
  bool must_copy_ = false;
  Descriptor descriptor_;
};

}  // namespace platemaze::internal
