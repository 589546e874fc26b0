#include "io/os/files/output_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

#include "io/os/process/signals.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

// The descriptor of ours that the path names, perhaps through links. Opening it again would lose its place
// in the file, and what is written through the one would overwrite the other.
std::optional<int> descriptor_named(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  const std::filesystem::path ours = std::filesystem::canonical("/proc/self/fd", error);
  for (int links = 0; links < kMostLinks; ++links) {
    const std::filesystem::path folder = path.parent_path();
    if (folder == "/dev/fd" || (!ours.empty() && std::filesystem::canonical(folder, error) == ours))
      return parse_number<int>(path.filename().native());
    path = folder / std::filesystem::read_symlink(path, error);
    if (error) break;
  }
  return std::nullopt;
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : name_(printable(path)), descriptor_(STDOUT_FILENO) {
  struct stat status {};
  if (path.empty() || path == "-" || path == "/dev/stdout") {
    name_ = "standard output";
  } else if (const auto given = descriptor_named(path);
             given || (::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))) {
    opened_ = Descriptor(given ? ::fcntl(*given, F_DUPFD_CLOEXEC, 0)
                               : ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!opened_.is_open()) throw SystemError::from_errno("cannot write " + name_);
    descriptor_ = opened_.get();
  } else {
    staged_ = std::make_unique<StagedFile>(path);
    descriptor_ = staged_->descriptor();
  }
  is_terminal_ = ::isatty(descriptor_) != 0;
}

void OutputFile::write(std::string_view bytes) {
  if (write_all(descriptor_, bytes)) return;
  throw_if_interrupted();  // by a closed pipe
  throw SystemError::from_errno("cannot write " + name_);
}

void OutputFile::rewrite_start(std::string_view bytes) {
  if (::pwrite(descriptor_, bytes.data(), bytes.size(), 0) != std::ssize(bytes))
    throw SystemError::from_errno("cannot write " + name_);
}

void OutputFile::commit() {
  if (staged_) staged_->publish();
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw SystemError::from_errno("cannot make the folder " + printable(path), error.value());
}

}  // namespace platemaze::internal
