#pragma once

#include <array>
#include <optional>
#include <string>

#include "io/cli/command_line.h"
#include "io/report/report.h"
#include "io/stream/output.h"

namespace platemaze::internal {

// The report options that `check` and `merge` share.
class ReportFiles {
 public:
  explicit ReportFiles(CommandLine& line);

  // After parsing, and before the work: a path that cannot be written should not waste an hour.
  void open();
  void write(const Report& report);

 private:
  struct File {
    std::string path;
    std::optional<Output> output;
  };

  std::array<File, 4> files_;
  File text_;
};

}  // namespace platemaze::internal
