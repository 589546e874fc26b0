#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The whole public interface of the library. Any function may be called from many threads at once, and
// in a forked child. None prints, touches a file, or changes a setting of the process.
#pragma GCC visibility push(default)
namespace platemaze {

// Plates, layers, rows and columns count from 0 to 4.
struct Puzzle {
  // Bit 5 * row + column is set where the cell is open. Higher bits are ignored.
  std::array<std::uint32_t, 5> plates{};

  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

inline constexpr int kNoPath = -1;

struct Witness {
  // Layer z holds plate order[z], after turns[z] clockwise quarter turns.
  std::array<int, 5> order{};
  std::array<int, 5> turns{};
  // The layer, row and column of each cell, from {0, 0, 0} to {4, 4, 4}.
  std::vector<std::array<int, 3>> path;
};

// The options of `platemaze generate`.
struct Recipe {
  // If left empty, it is chosen as the command chooses: "long" if `answer` starts above 12 and `density` is
  // left as it is, and otherwise "random".
  std::string family;
  std::uint64_t seed = 0;
  std::pair<double, double> density = {0.2, 0.5};            // lowest and highest
  std::optional<std::pair<int, int>> answer = std::nullopt;  // likewise
  std::uint64_t effort = 2'000'000;
};

// Reads any input that the command does, once it is decompressed and not in UTF-16. Claimed answers are
// dropped. Throws std::invalid_argument, which gives the line, the puzzle and the cause.
std::vector<Puzzle> parse(std::string_view bytes);

// The fewest moves over all arrangements, or kNoPath.
int solve(const Puzzle& puzzle);

// Far quicker for each puzzle than the above. Uses at most `threads` cores, or all of them for 0.
std::vector<int> solve(std::span<const Puzzle> puzzles, int threads = 0);

// The same as `platemaze solve --witness` gives, or nothing if there is no path.
std::optional<Witness> witness(const Puzzle& puzzle);

// How many of the 122,880 arrangements have each length that occurs, kNoPath among them.
std::map<int, int> census(const Puzzle& puzzle);

// Puzzle `index` + 1 of the set that `platemaze generate` writes. Throws std::invalid_argument for an
// impossible recipe, and std::runtime_error if its effort runs out.
Puzzle generate(const Recipe& recipe, std::uint64_t index);

}  // namespace platemaze
#pragma GCC visibility pop
