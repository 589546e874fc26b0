#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/cli/shared_options.h"
#include "io/sets/select/selector.h"

namespace platemaze::internal {

// A puzzle's number, counted from the start of a set or from its end.
struct Position {
  std::uint64_t number;
  bool is_from_end = false;
};

// Which of the input's puzzles are read: a range, or else a shard.
struct Extent {
  Range<Position> range = {{1}, {UINT64_MAX}};
  Shard shard;
};

// What `convert` and `select` share: reading puzzles and writing them again.
class Rewriting {
 public:
  explicit Rewriting(CommandLine& line);

  struct Totals {
    Range<std::uint64_t> numbers;  // that were wanted
    std::uint64_t last_number;
    std::uint64_t written;
    std::map<Answer, std::uint64_t> offered;
    ExitStatus status;
  };

  // After parsing.
  Totals run(const Filters& filters = {}, const Extent& extent = {});

 private:
  // Returns the stamp of the input that is rewritten in place, if one is.
  std::optional<FileStamp> protect_inputs(const StreamOptions& stream);

  InputOptions inputs_;
  SetOutputOptions target_;
  std::string column_;
  ReadOptions read_;
  bool with_answers_ = false;
  bool no_answers_ = false;
  ThreadOptions threading_;
};

}  // namespace platemaze::internal
