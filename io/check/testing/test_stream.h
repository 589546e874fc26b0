#pragma once

#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "engine/generate/mixes.h"
#include "io/base/os/process/streams.h"

namespace platemaze::internal {

constexpr std::array<std::string_view, 3> kDeliveryNames = {"file", "pipe", "pieces"};
constexpr auto names_of(Delivery /*any*/) { return kDeliveryNames; }

// A stream is the puzzles that one process of a batch solver gets, and how it gets them. It may be far
// longer than memory, as it only says where each segment of puzzles comes from.
class TestStream {
 public:
  TestStream() = default;
  explicit TestStream(std::vector<Puzzle> puzzles);
  TestStream(const Mix& mix, std::uint64_t count);
  static TestStream copies(const Puzzle& puzzle, std::uint64_t count);
  static TestStream easy(std::uint64_t count) { return {Mix(), count}; }

  [[nodiscard]] std::uint64_t size() const;
  void fill(std::uint64_t first, std::span<Puzzle> puzzles) const;
  [[nodiscard]] Puzzle at(std::uint64_t index) const;
  [[nodiscard]] std::vector<Puzzle> puzzles() const;

  // It keeps the delivery.
  [[nodiscard]] TestStream slice(std::uint64_t first, std::uint64_t count = UINT64_MAX) const;
  void append(const TestStream& more);

  // A few words for --replay, such as `pipe,x20,easy*65535,random:7:0*1000,CELLS`. There are none if it would
  // take too many puzzles to spell out.
  [[nodiscard]] std::optional<std::string> words() const;
  // Throws std::invalid_argument.
  static TestStream from_words(std::span<const std::string_view> words, const std::optional<Recipe>& only);

  Delivery delivery = Delivery::kFile;
  int runs = 1;  // that it takes to be fairly sure of seeing its failure

 private:
  // A list repeats. An easy puzzle depends on its place in the stream, so that easy segments join.
  using List = std::shared_ptr<const std::vector<Puzzle>>;
  struct Segment {
    std::variant<Mix, List> source;
    std::uint64_t first;
    std::uint64_t count;

    [[nodiscard]] bool is_easy() const {
      return std::holds_alternative<Mix>(source) && std::get<Mix>(source).kind == Mix::kEasy;
    }
  };

  std::vector<Segment> segments_;
};

}  // namespace platemaze::internal
