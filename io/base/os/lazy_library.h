#pragma once

#include <dlfcn.h>

#include "io/base/text/errors.h"

namespace platemaze::internal {

// A shared library that is loaded on first use. Some take longer to load than most of our runs do.
class LazyLibrary {
 public:
  explicit LazyLibrary(const char* file_name)
      : file_name_(file_name), handle_(::dlopen(file_name, RTLD_NOW)) {}

  // Returns null if the library or the function is missing.
  [[nodiscard]] void* find(const char* name) const {
    return handle_ != nullptr ? ::dlsym(handle_, name) : nullptr;
  }

  // Throws SystemError, which says what the library is for.
  template <class Function>
  Function* need(const char* name, const char* purpose) const {
    void* const function = find(name);
    if (function == nullptr)
      throw SystemError(std::string(file_name_) + " was not found; install it to " + purpose);
    return reinterpret_cast<Function*>(function);
  }

 private:
  const char* file_name_;
  void* handle_;
};

}  // namespace platemaze::internal
