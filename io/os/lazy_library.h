#pragma once

#include <dlfcn.h>

namespace platemaze::internal {

// A shared library that is loaded on first use. Some take longer to load than most of our runs do.
class LazyLibrary {
 public:
  explicit LazyLibrary(const char* file_name) : handle_(::dlopen(file_name, RTLD_NOW)) {}

  // Null if the library or the function is missing.
  [[nodiscard]] void* find(const char* name) const {
    return handle_ != nullptr ? ::dlsym(handle_, name) : nullptr;
  }

 private:
  void* handle_;
};

}  // namespace platemaze::internal
