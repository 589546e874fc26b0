#include "io/os/files/spool.h"

#include <unistd.h>

#include <filesystem>

#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

[[noreturn]] void fail_to_spool() {
  const int error = errno;
  throw SystemError::from_errno(
      "cannot write a temporary file in " + printable(std::filesystem::temp_directory_path().native()),
      error);
}

}  // namespace

Spool::Spool() : descriptor_(unlinked_temporary_file()) {
  if (!descriptor_.is_open()) fail_to_spool();
}

void Spool::write(std::string_view bytes) {
  if (!write_all(descriptor_.get(), bytes)) fail_to_spool();
}

std::unique_ptr<InputFile> Spool::finish() {
  ::lseek(descriptor_.get(), 0, SEEK_SET);
  return std::make_unique<InputFile>(std::move(descriptor_), "a temporary file");
}

}  // namespace platemaze::internal
