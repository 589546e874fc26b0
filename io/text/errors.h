#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace platemaze::internal {

enum ExitStatus : int {
  kSuccess = 0,
  kWrongAnswer = 1,
  kBadInput = 2,
  kSystemFailed = 3,
  kInterrupted = 130
};

// The user can mend this by changing the input or the command line.
class BadInput : public std::runtime_error {
  using runtime_error::runtime_error;
};

// The system failed us: a full disk, a missing compiler.
class SystemError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;

  static SystemError from_errno(const std::string& what, int error = errno) {
    return SystemError(what + ": " + std::generic_category().message(error));
  }
};

}  // namespace platemaze::internal
