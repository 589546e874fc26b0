#include "io/check/testing/saved_cases.h"

#include <filesystem>

#include "engine/search/solve.h"
#include "io/base/text/hash.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {
namespace {

constexpr std::uint64_t kMostUncompressed = 150'000;

std::string ending_for(Delivery delivery) {
  return '-' + std::string(kDeliveryNames[static_cast<int>(delivery)]);
}

void for_each_part(const TestStream& stream, FunctionRef<void(std::span<const Puzzle>)> take) {
  constexpr std::uint64_t kAtOnce = 4096;
  for (std::uint64_t first = 0; first < stream.size(); first += kAtOnce) {
    std::vector<Puzzle> puzzles(std::min(kAtOnce, stream.size() - first));
    stream.fill(first, puzzles);
    take(puzzles);
  }
}

}  // namespace

std::vector<TestStream> load_saved_cases(const std::string& folder) {
  std::vector<TestStream> cases;
  for (const Input& file : tests_in_folder(folder).tests) {
    TestStream& stream = cases.emplace_back(read_puzzles({file}));
    const std::string whole_name = std::filesystem::path(file.path).filename();
    std::string_view name = std::string_view(whole_name).substr(0, whole_name.find('.'));
    if (const std::size_t times = name.rfind("-x"); times != std::string_view::npos) {
      stream.runs = std::max<int>(1, parse_number<std::uint16_t>(name.substr(times + 2)).value_or(1));
      name = name.substr(0, times);
    }
    for (const Delivery delivery : {Delivery::kPipe, Delivery::kPieces}) {
      if (name.ends_with(ending_for(delivery))) stream.delivery = delivery;
    }
  }
  return cases;
}

std::string save_case(const std::string& folder, const TestStream& stream) {
  Hash hash;
  for_each_part(stream, [&](std::span<const Puzzle> puzzles) {
    for (const Puzzle& puzzle : puzzles) hash.add(digits_of(puzzle));
  });
  std::string name = std::filesystem::path(folder) / hash.text();
  if (stream.delivery != Delivery::kFile) name += ending_for(stream.delivery);
  // A flaky case's number of runs is an estimate, which differs each time that it fails.
  for (const Input& saved : tests_in_folder(folder).tests) {
    if (saved.path.starts_with(name + "-x")) return saved.path;
  }
  if (stream.runs > 1) name += "-x" + std::to_string(stream.runs);

  const std::string compression = stream.size() > kMostUncompressed ? ".zst" : "";
  Output answers(name + ".out" + compression);
  for_each_part(stream, [&](std::span<const Puzzle> puzzles) {
    std::vector<Answer> solved(puzzles.size());
    solve(puzzles, solved);
    for (const Answer answer : solved) answers.write(std::to_string(answer) + '\n');
  });
  answers.commit();
  Output input(name + ".in" + compression);
  for_each_part(stream, [&](std::span<const Puzzle> puzzles) { input.write(judge_text(puzzles)); });
  input.commit();
  return name + ".in" + compression;
}

}  // namespace platemaze::internal
