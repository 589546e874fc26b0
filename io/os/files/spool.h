#pragma once

#include <memory>
#include <string_view>

#include "io/os/files/input_file.h"

namespace platemaze::internal {

// A temporary file with no name, for data that must be gone through again. Throws SystemError.
class Spool {
 public:
  Spool();

  void write(std::string_view bytes);
  // All that was written, to be read from its start.
  std::unique_ptr<InputFile> finish();

 private:
  Descriptor descriptor_;
};

}  // namespace platemaze::internal
