#include "io/check/testing/test_stream.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

template <class Number = std::uint64_t>
Number number_in(std::string_view text) {
  const auto number = parse_number<Number>(text);
  if (!number)
    throw std::invalid_argument(
        "copy this value from a report's `replay` line. To run a saved file, use --tests");
  return *number;
}

// Removes the text up to a separator, and that too.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace

TestStream::TestStream(std::vector<Puzzle> puzzles) {
  const std::size_t count = puzzles.size();
  segments_.push_back({std::make_shared<const std::vector<Puzzle>>(std::move(puzzles)), 0, count});
}

TestStream::TestStream(const Mix& mix, std::uint64_t count) : segments_{{mix, 0, count}} {}

TestStream TestStream::copies(const Puzzle& puzzle, std::uint64_t count) {
  TestStream stream({puzzle});
  stream.segments_[0].count = count;
  return stream;
}

std::uint64_t TestStream::size() const {
  std::uint64_t size = 0;
  for (const Segment& segment : segments_) size += segment.count;
  return size;
}

void TestStream::fill(std::uint64_t first, std::span<Puzzle> puzzles) const {
  for (const Segment& segment : slice(first, puzzles.size()).segments_) {
    if (const auto* const list = std::get_if<List>(&segment.source)) {
      for (std::size_t i = 0; i < segment.count; ++i)
        puzzles[i] = (**list)[(segment.first + i) % (*list)->size()];
    } else {
      std::get<Mix>(segment.source)
          .fill(segment.is_easy() ? first : segment.first, puzzles.first(segment.count));
    }
    first += segment.count;
    puzzles = puzzles.subspan(segment.count);
  }
}

Puzzle TestStream::at(std::uint64_t index) const {
  Puzzle puzzle;
  fill(index, {&puzzle, 1});
  return puzzle;
}

std::vector<Puzzle> TestStream::puzzles() const {
  std::vector<Puzzle> all(size());
  fill(0, all);
  return all;
}

TestStream TestStream::slice(std::uint64_t first, std::uint64_t count) const {
  TestStream part;
  part.delivery = delivery;
  for (const Segment& segment : segments_) {
    const std::uint64_t skipped = std::min(first, segment.count);
    const std::uint64_t taken = std::min(count, segment.count - skipped);
    if (taken > 0) part.segments_.push_back({segment.source, segment.first + skipped, taken});
    first -= skipped;
    count -= taken;
  }
  return part;
}

void TestStream::append(const TestStream& more) {
  for (const Segment& segment : more.segments_) {
    if (segment.is_easy() && !segments_.empty() && segments_.back().is_easy()) {
      segments_.back().count += segment.count;
    } else if (segment.count > 0) {
      segments_.push_back(segment);
    }
  }
}

std::optional<std::string> TestStream::words() const {
  // Puzzles that are spelt out mean the same to every release.
  constexpr std::uint64_t kFew = 4;
  constexpr std::size_t kMostWords = 120;
  std::vector<std::string> words;
  if (delivery != Delivery::kFile) words.emplace_back(kDeliveryNames[static_cast<int>(delivery)]);
  if (runs > 1) words.push_back(fmt::format("x{}", runs));
  std::uint64_t place = 0;
  for (const Segment& segment : segments_) {
    const auto* const mix = std::get_if<Mix>(&segment.source);
    if (segment.count <= kFew || (mix == nullptr && std::get<List>(segment.source)->size() > 1)) {
      if (words.size() + segment.count > kMostWords) return std::nullopt;
      for (std::uint64_t i = 0; i < segment.count; ++i) words.push_back(digits_of(at(place + i)));
    } else if (mix == nullptr) {
      words.push_back(fmt::format("{}*{}", digits_of(at(place)), segment.count));
    } else if (segment.is_easy()) {
      words.push_back(fmt::format("easy*{}", segment.count));
    } else {
      words.push_back(
          fmt::format("{}:{}:{}*{}", Mix::kNames[mix->kind], mix->seed, segment.first, segment.count));
    }
    place += segment.count;
  }
  return fmt::format("{}", fmt::join(words, ","));
}

TestStream TestStream::from_words(std::span<const std::string_view> words,
                                  const std::optional<Recipe>& only) {
  TestStream stream;
  for (std::string_view word : words) {
    std::string_view source = take_until(word, '*');
    const std::uint64_t count = word.empty() ? 1 : number_in<std::uint32_t>(word);
    const std::string_view name = take_until(source, ':');
    const auto* const delivery = std::ranges::find(kDeliveryNames, name);
    const auto* const kind = std::ranges::find(Mix::kNames, name);
    if (delivery != kDeliveryNames.end()) {
      stream.delivery = static_cast<Delivery>(delivery - kDeliveryNames.begin());
    } else if (const auto puzzle = puzzle_from_digits(name)) {
      stream.append(copies(*puzzle, count));
    } else if (name == Mix::kNames[Mix::kEasy]) {
      stream.append(easy(count));
    } else if (kind != Mix::kNames.end()) {
      const Mix mix = {static_cast<Mix::Kind>(kind - Mix::kNames.begin()), number_in(take_until(source, ':')),
                       only};
      stream.segments_.push_back({mix, number_in(source), count});
    } else {
      stream.runs = std::max<int>(1, number_in<std::uint16_t>(name.starts_with('x') ? name.substr(1) : ""));
    }
  }
  if (stream.size() == 0) throw std::invalid_argument("the stream has no puzzles");
  return stream;
}

}  // namespace platemaze::internal
