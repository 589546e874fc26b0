// Generating and surveying puzzles, and what `check` adds to the cost of starting a solver.

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include "bench/bench.h"
#include "engine/sets/density_tally.h"
#include "io/base/os/files/descriptor.h"
#include "io/check/testing/judge.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {

void add_tool_benchmarks() {
  for (std::size_t family = 0; family < kFamilyNames.size(); ++family) {
    add_benchmark(fmt::format("generate/{}", kFamilyNames[family]), [=](benchmark::State& state) {
      Recipe recipe = {.family = static_cast<Family>(family), .seed = 1};
      if (recipe.family == Family::kFair) recipe.answers = {30, 30};
      const Generator generator(recipe);
      std::string text;
      std::vector<Puzzle> puzzles(generator.is_quick() ? 1024 : 1);
      for (std::uint64_t first = 0; state.KeepRunning(); first += puzzles.size(), text.clear()) {
        generator.fill(first, puzzles);
        append_puzzles(text, kJudgeFormat, puzzles);
      }
      return puzzles.size();
    });
  }

  add_benchmark("survey/eleven_densities", [](benchmark::State& state) {
    constexpr std::uint64_t kCount = 16384;
    std::array<Density, 11> densities{};
    for (int step = 0; Density & density : densities) density = density_of(0.1 + 0.05 * step++);
    ThreadPool pool(1);
    for (std::uint64_t first = 0; state.KeepRunning(); first += kCount)
      tally_densities(1, densities, first, first + kCount, pool,
                      [](std::size_t /*density*/, const Tally& /*part*/) {});
    return kCount;
  });

  add_benchmark("check/just_start_the_solver", [](benchmark::State& state) {
    const Descriptor nowhere(::open("/dev/null", O_RDWR | O_CLOEXEC));
    while (state.KeepRunning())
      ::waitpid(spawn({{"sh", "-c", "echo 12"}}, {nowhere.get(), nowhere.get(), nowhere.get()}).id, nullptr,
                0);
    return 1;
  });
  for (const bool is_confined : {false, true}) {
    if (is_confined && obstacle_to_confining()) continue;
    add_benchmark(
        is_confined ? "check/run_and_judge_a_confined_test" : "check/run_and_judge_a_test",
        [=](benchmark::State& state) {
          Supervisor supervisor(1);
          const ScratchFolder folder;
          const Submission submission = {.kind = Executable{folder.write("solver", "#!/bin/sh\necho 12\n")}};
          std::filesystem::permissions(folder.path() / "solver", std::filesystem::perms::owner_all);
          const Solver solver(submission, {.confinement = {is_confined}}, supervisor);
          while (state.KeepRunning()) {
            if (Judge{solver, Batching::kOff}.run({&kOpenPuzzle, 1}).verdict != Verdict::kAC)
              state.SkipWithError("the solver did not pass");
          }
          return 1;
        });
  }
}

}  // namespace platemaze::internal
