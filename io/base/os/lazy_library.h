#pragma once

#include <dlfcn.h>

#include <atomic>

#include "io/base/text/errors.h"

namespace platemaze::internal {

// A shared library that is loaded on first use. Some take longer to load than most of our runs do.
class LazyLibrary {
 public:
  constexpr explicit LazyLibrary(const char* file_name) : file_name_(file_name) {}

  // Returns null if the library or the function is missing.
  [[nodiscard]] void* find(const char* name) {
    // Threads that race here get the same handle.
    if (handle_ == nullptr) handle_ = ::dlopen(file_name_, RTLD_NOW);
    return handle_ != nullptr ? ::dlsym(handle_, name) : nullptr;
  }

  // Throws SystemError, which says what the library is for.
  template <class Function>
  Function* need(const char* name, const char* purpose) {
    void* const function = find(name);
    if (function == nullptr)
      throw SystemError(std::string(file_name_) + " was not found; install it to " + purpose);
    return reinterpret_cast<Function*>(function);
  }

 private:
  const char* file_name_;
  std::atomic<void*> handle_ = nullptr;
};

}  // namespace platemaze::internal
