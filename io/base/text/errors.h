#pragma once

#include <cerrno>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace platemaze::internal {

enum ExitStatus : int {
  kSuccess = 0,
  kWrongAnswer = 1,
  kBadInput = 2,
  kSystemFailed = 3,
  kCannotBeTested = 125,  // to `git bisect run`
  kStopsBisecting = 128,  // which takes any lower status for a bad commit
  kInterrupted = 130
};

// What is wrong with the input, and where.
struct Damage {
  std::uint64_t line = 0;    // 0 if there is none to name
  std::uint64_t puzzle = 0;  // likewise
  std::string cause;
  std::string text;  // of the line, unescaped

  // `file:line: puzzle N: cause: "text"`, safe to print.
  [[nodiscard]] std::string message(std::string_view file) const;
  friend bool operator==(const Damage&, const Damage&) = default;
};

// The user can mend this by changing the input or the command line.
class BadInput : public std::runtime_error {
  using runtime_error::runtime_error;
};

// The system failed us: a full disk, a missing compiler.
class SystemError : public std::runtime_error {
 public:
  explicit SystemError(const std::string& what, int error = 0) : runtime_error(what), code(error) {}

  static SystemError from_errno(const std::string& what, int error = errno) {
    return SystemError(
        what + ": " + std::generic_category().message(error) + (error == EMFILE ? "; raise `ulimit -n`" : ""),
        error);
  }

  int code;  // from errno, or 0
};

}  // namespace platemaze::internal
