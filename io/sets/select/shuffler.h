#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/random.h"
#include "io/base/os/files/temporary_files.h"
#include "io/puzzles/formats/batch.h"

namespace platemaze::internal {

// A puzzle with its claim, in a form that can be stored as it is.
class PuzzleWithClaim {
 public:
  PuzzleWithClaim() = default;
  PuzzleWithClaim(const Puzzle& given, Claim claim)
      : puzzle(given), has_claim_(claim ? 1 : 0), claim_(claim.value_or(0)) {}

  [[nodiscard]] Claim claim() const { return has_claim_ != 0 ? Claim(claim_) : std::nullopt; }

  Puzzle puzzle;

 private:
  std::uint32_t has_claim_ = 0;
  std::int64_t claim_ = 0;
};

// Shuffles any number of puzzles in fixed memory, by the method of Rao and Sandelius. If there are too many
// to hold, they are scattered at random into buckets in temporary files, and then each bucket is shuffled in
// the same way.
class Shuffler {
 public:
  // The last stream but one of the seed, as a Sample has the last.
  explicit Shuffler(std::uint64_t seed, std::size_t most_held = 1 << 19)
      : random_(seed, UINT64_MAX - 1), most_held_(most_held) {}

  void add(const PuzzleWithClaim& item);
  // The next puzzles in their new order, or none at the end. Nothing may be added afterwards.
  std::vector<PuzzleWithClaim> take();

 private:
  struct Bucket {
    Spool file;
    std::vector<PuzzleWithClaim> unwritten;

    void write();
  };

  void scatter(const PuzzleWithClaim& item);

  Random random_;
  std::size_t most_held_;
  std::vector<PuzzleWithClaim> held_;
  std::vector<Bucket> open_;  // which are still being filled
  std::vector<Spool> waiting_;
};

}  // namespace platemaze::internal
