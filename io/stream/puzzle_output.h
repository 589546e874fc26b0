#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/formats/format.h"
#include "io/os/files/spool.h"
#include "io/stream/output.h"

namespace platemaze::internal {

// Takes what a format appended, in order, and frames it if the format is binary.
class PuzzleOutput {
 public:
  // A file may start with the number of its puzzles. If that is not given, it is filled in at the end.
  // Where the output cannot be changed, as in a pipe, the puzzles wait in a temporary file until then.
  PuzzleOutput(Output& output, const Format& format, std::optional<std::uint64_t> count = std::nullopt);

  void write(std::string_view puzzles);
  void commit();

 private:
  Output& output_;
  const Format& format_;
  bool is_counted_;
  std::uint64_t bytes_ = 0;
  std::unique_ptr<Framer> framer_;
  std::string framed_;
  std::optional<Spool> spool_;
};

void write_judge_file(const std::string& path, std::span<const Puzzle> puzzles);

}  // namespace platemaze::internal
