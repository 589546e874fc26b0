#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/kernel/kernel.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/tokens.h"

namespace platemaze::internal {

constexpr std::size_t kLongestLine = kMebibyte;
constexpr int kDeepestJson = 64;
// An input's format is told from this much of its start, and a header must come within it.
constexpr std::size_t kOpeningSize = 64 << 10;
constexpr int kMostTitles = 50;

class AnswerSink;

struct ReadOptions {
  // A damaged puzzle keeps its place, provided that the next one's start is certain.
  bool keep_going = false;
  // A claim follows its puzzle, so this holds each puzzle back until the next line has come.
  bool with_claims = false;
  // Any doubt about which column or key has the claims is an error.
  bool needs_claims = false;
  // The column or key that has them, if the user has named one.
  std::string_view column;
  // The columns or keys of a witness are not left out. It is read along with its claim.
  bool with_witnesses = false;
  // No line may be passed over.
  bool strict = false;
  // Columns of cells are taken from left to right, whatever their names.
  bool ignores_headers = false;
  // For a file that has only answers.
  AnswerSink* answers = nullptr;

  const Kernel* kernel = &best_kernel();
  // They change nothing but the speed. Tests turn them off to show that.
  bool fast_paths = true;
};

// Adds the tokens for some bytes of an input, without knowing those before them.
using Scanner = std::function<void(std::string_view bytes, Tokens& tokens, const ReadOptions& options)>;

// A stretch of input that can be scanned without the rest.
struct Chunk {
  struct Piece {
    Scanner scan;
    std::size_t begin;
    std::size_t end;
  };

  bool is_binary = false;  // and so has no lines for a message to name
  std::string_view bytes;
  std::vector<Piece> pieces;  // only headers and the ends of lines lie between them
  std::string broken;         // why the input cannot go on after the pieces
  bool may_be_empty = false;  // the input may end with no puzzles

  void reset(bool binary) {
    is_binary = may_be_empty = binary;
    bytes = {};
    pieces.clear();
    broken.clear();
  }
};

// Finds where an input may be cut. This step cannot run in parallel, so it does as little as it can.
class Splitter {
 public:
  virtual ~Splitter() = default;

  // `pending` is what earlier calls did not take, and then whatever has come since. Lists its complete
  // pieces in the chunk, and returns how many bytes the chunk takes.
  virtual std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) = 0;

  // If the input can be cut at any line, and so be read by all threads at once: what scans its lines.
  [[nodiscard]] virtual Scanner line_scanner() const { return nullptr; }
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

void scan(const Chunk& chunk, Tokens& tokens, const ReadOptions& options = {});
// Keeps the tokens that are there, which must be of the bytes just before.
void scan_more(const Chunk& chunk, Tokens& tokens, const ReadOptions& options);

}  // namespace platemaze::internal
