#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/range.h"
#include "engine/generate/workloads.h"
#include "engine/parallel/shard.h"
#include "engine/parallel/thread_pool.h"
#include "engine/search/solve.h"
#include "io/cli/command_line.h"
#include "io/puzzles/formats/results.h"
#include "io/puzzles/stream/endings.h"
#include "io/puzzles/stream/puzzle_stream.h"

namespace platemaze::internal {

constexpr int kMostThreads = 1024;

// VALUE, or LOW..HIGH with either end left open.
template <class Number>
Range<Number> parse_range(std::string_view text, Range<Number> limits) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos && !parse_number<Number>(text) &&
      text.find_first_of("-:,", 1) != std::string_view::npos)
    throw std::invalid_argument("write a range with two dots, as LOW..HIGH");
  const auto end = [&](std::string_view part, Number open) {
    return part.empty() && dots != std::string_view::npos ? open
                                                          : number_within(part, limits.low, limits.high);
  };
  const Number low = end(text.substr(0, dots), limits.low);
  const Number high = dots == std::string_view::npos ? low : end(text.substr(dots + 2), limits.high);
  if (low > high) throw std::invalid_argument("put the lower end first");
  return {low, high};
}

void add_from_option(CommandLine& line, const Format*& format);
// For --with-answers: throws if the format has no place for them.
void refuse_answers_in(const Format& format);
void add_to_option(CommandLine& line, std::string& format, std::span<const std::string_view> names);
void add_keep_going_option(
    CommandLine& line, ReadOptions& read,
    const std::string& help = "Print `error` for a damaged puzzle and go on. The exit status is still 2");
void add_kernel_option(CommandLine& line, const Kernel*& kernel);
void add_search_option(CommandLine& line, Search& search);

void add_answer_option(CommandLine& line, std::optional<Range<Answer>>& answers);
void add_density_option(CommandLine& line, std::optional<Range<Density>>& density);
// After parsing: gives the recipe a workload's family, and its density unless --density gave one.
void take_workload(const Workload& workload, Recipe& recipe);
// The words of a list such as 1,2,4.
std::vector<std::string_view> comma_separated(std::string_view list);
// For measuring: the counts rise, and start with 1.
void add_thread_counts_option(CommandLine& line, std::vector<int>& counts, const std::string& help);
// --weak and --pin.
void add_scaling_options(CommandLine& line, bool& is_weak, std::optional<std::string>& pinning);
// Each one that is named is passed to `take`.
void add_workload_option(CommandLine& line, const std::function<void(const Workload&)>& take,
                         const std::string& help, std::span<const Workload> workloads = kWorkloads);
// Each may be named once or more, in a list or by repeating the option.
void add_workloads_option(CommandLine& line, std::vector<std::string>& names, const std::string& help);
void add_seed_option(CommandLine& line, std::optional<std::uint64_t>& seed);
void add_shard_option(CommandLine& line, Shard& shard);

// After parsing. A new seed is short enough to type, and is printed so that the run can be repeated.
std::uint64_t seed_or_new(std::optional<std::uint64_t> given, Shard shard = {});

// For an option that needs the number of puzzles. Throws if an input can be read only once.
std::uint64_t count_first(const StreamOptions& options, std::string_view option, ThreadPool& pool);

// FILE..., --from and --strict.
class InputOptions {
 public:
  explicit InputOptions(CommandLine& line);

  [[nodiscard]] StreamOptions stream(ReadOptions read = {}) const;
  // Just that shard's run of the puzzles.
  [[nodiscard]] StreamOptions stream(ReadOptions read, Shard shard, ThreadPool& pool) const;
  [[nodiscard]] bool has_file(const std::string& path) const { return std::ranges::count(paths_, path) > 0; }
  [[nodiscard]] bool has_files() const { return !paths_.empty(); }

 private:
  std::vector<std::string> paths_;
  const Format* format_ = nullptr;
  bool strict_ = false;
};

// -o, --to and --witness, for a command that writes puzzles.
class SetOutputOptions {
 public:
  explicit SetOutputOptions(CommandLine& line);

  // These are for after parsing.
  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] bool with_witness() const { return with_witness_; }
  // Throws if it has no place for the witnesses.
  [[nodiscard]] const Format& format() const;

 private:
  std::string path_;
  const Format* to_ = nullptr;
  bool with_witness_ = false;
};

// -o and --to, for one that writes a result for each puzzle.
class ResultOutputOptions {
 public:
  ResultOutputOptions(CommandLine& line, ResultKind kind);

  // These are for after parsing. The first throws if the output would replace an input or any other set.
  [[nodiscard]] const std::string& path_for(StreamOptions& stream) const;
  [[nodiscard]] ResultFormat format() const;

 private:
  std::string path_;
  std::vector<std::string_view> writable_;
  std::string to_;
};

// --threads, and the pool that it asks for.
class ThreadOptions {
 public:
  explicit ThreadOptions(CommandLine& line);
  void add_search_options(CommandLine& line);  // --split and --kernel

  // These are for after parsing.
  [[nodiscard]] int threads() const;
  ThreadPool& pool();
  SearchContext context() { return {.kernel = kernel_, .executor = &pool()}; }

  // For the benchmarks: where a command's pool records what its threads do.
  static inline Timeline* timeline = nullptr;

 private:
  std::optional<int> threads_;
  Split split_ = Split::kAuto;
  const Kernel* kernel_ = &best_kernel();
  std::optional<ThreadPool> pool_;
};

}  // namespace platemaze::internal
