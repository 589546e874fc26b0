#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/base/os/process/supervisor.h"
#include "io/base/text/errors.h"

// Whose fault it is when a compiler fails.
namespace platemaze::internal {

constexpr Limits kCompilerLimits = {120, 4096};

// Why a submission could not be made into a program. The texts are printable.
struct NotCompiled {
  std::string summary;  // one line
  std::string message;
  std::optional<std::string> advice;

  // The summary is the line that says most: an undefined name, or else the first error.
  static NotCompiled from_message(std::string message);
};

// This submission needs a package or a tool that the machine lacks, though others may not.
class MissingDependency : public SystemError {
  using SystemError::SystemError;
};

// Describes a compiler's failure, from what it printed. Throws SystemError if that says nothing of the
// source.
NotCompiled compile_failure(const ProcessResult& ended, std::string_view diagnostics);

// What the author would add to a GCC or Clang command that gave these errors: a library for threaded code,
// or the source's own folder, which its copy has left.
Arguments options_wanted_by(std::string_view diagnostics);

// Why a confined program's failure is the kernel's doing, if it is.
std::optional<std::string> fault_of_confinement(const ProcessResult& ended);

}  // namespace platemaze::internal
