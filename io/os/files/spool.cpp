#include "io/os/files/spool.h"

#include <unistd.h>

#include "io/os/files/scratch_folder.h"

namespace platemaze::internal {

Spool::Spool() : descriptor_(unlinked_temporary_file()) {
  if (!descriptor_.is_open()) throw temporary_folder_error();
}

void Spool::write(std::string_view bytes) {
  if (!write_all(descriptor_.get(), bytes)) throw temporary_folder_error();
}

std::unique_ptr<InputFile> Spool::finish() {
  ::lseek(descriptor_.get(), 0, SEEK_SET);
  return std::make_unique<InputFile>(std::move(descriptor_), "a temporary file");
}

}  // namespace platemaze::internal
