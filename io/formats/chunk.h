#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/kernel/kernel.h"
#include "io/formats/tokens.h"
#include "io/text/numbers.h"

namespace platemaze::internal {

constexpr std::size_t kLongestLine = kMebibyte;
constexpr std::size_t kLargestJsonValue = 16 * kMebibyte;
constexpr int kDeepestJson = 64;

// A table's header, or the first JSON in the midst of text, must come within this many bytes. Lines that have
// neither can then be cut anywhere, and so be read by all threads at once.
constexpr std::size_t kOpeningSize = 64 << 10;

struct ScanOptions {
  const Kernel* kernel = &best_kernel();
  // They change nothing but the speed. Tests turn them off to show that.
  bool fast_paths = true;
  // Text that came out of a JSON string may not hold JSON again, or nesting would have no limit.
  bool takes_json = true;
  // For `verify`: the column or key that holds the answers, and whether doubt about that is damage.
  std::string_view column;
  bool needs_sure_answers = false;
};

// A stretch of input that can be scanned without the rest.
struct Chunk {
  struct Piece {
    std::function<void(std::string_view bytes, Tokens& tokens, const ScanOptions& options)> scan;
    std::size_t begin;
    std::size_t end;
  };

  bool is_binary = false;  // and so has no lines for a message to name
  std::string_view bytes;
  std::vector<Piece> pieces;        // only punctuation and headers lie between them
  std::string broken;               // why the input cannot go on after the pieces
  bool starts_in_line_end = false;  // with the LF of a CRLF
  bool is_empty_set = false;        // and so it may end its input with no puzzles

  void reset(bool binary) {
    is_binary = binary;
    bytes = {};
    pieces.clear();
    broken.clear();
    starts_in_line_end = false;
    is_empty_set = false;
  }

  [[nodiscard]] std::string_view at(const Piece& piece) const {
    return bytes.substr(piece.begin, piece.end - piece.begin);
  }
};

// Finds where an input may be cut. This step cannot run in parallel, so it does as little as it can.
class Splitter {
 public:
  virtual ~Splitter() = default;

  // `pending` is what earlier calls did not take, and then whatever has come since. Lists its complete
  // pieces in the chunk, and returns how many bytes the chunk takes.
  virtual std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) = 0;
};

// A binary format can be cut by its headers alone, so a file's other bytes can be left for any thread to
// read.
class BinarySplitter : public Splitter {
 public:
  // Up to `size` of the bytes from `offset` on.
  using Peek = FunctionRef<std::string_view(std::size_t offset, std::size_t size)>;

  // As `split`, over so many `available` bytes, but it stops once it has taken about `enough`.
  virtual std::size_t split_by_headers(Peek peek, std::size_t available, bool is_all, std::size_t enough,
                                       Chunk& chunk) = 0;

  struct Skipped {
    std::uint64_t bytes = 0;
    std::uint64_t puzzles = 0;
  };

  // Passes over at most so many puzzles at the start of a whole file, reading only headers. It stops before
  // anything that is damaged, and the next split goes on from there.
  virtual Skipped skip(Peek peek, std::size_t file_size, std::uint64_t most) = 0;

  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) final {
    const auto peek = [=](std::size_t offset, std::size_t size) { return pending.substr(offset, size); };
    return split_by_headers(peek, pending.size(), is_all, SIZE_MAX, chunk);
  }
};

void scan(const Chunk& chunk, Tokens& tokens, const ScanOptions& options = {});
// Keeps the tokens that are there, which must be of the bytes just before.
void scan_more(const Chunk& chunk, Tokens& tokens, const ScanOptions& options);

}  // namespace platemaze::internal
