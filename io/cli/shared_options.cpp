#include "io/cli/shared_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <random>
#include <set>

#include "io/base/os/files/input_file.h"
#include "io/base/os/machine/system.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {

static void add_output_option(CommandLine& line, std::string& path) {
  line.output.file("-o,--output", path,
                   "Write to this file. Its extension, such as .csv, chooses the format, and a further .gz "
                   "or .zst compresses it");
}

static Choices<const Format*> named_formats(bool to_write) {
  Choices<const Format*> choices;
  for (const Format* format : kFormats) {
    if (!format->name.empty() && (!to_write || format->is_written()))
      choices.emplace_back(format->name, format);
  }
  return choices;
}

void add_from_option(CommandLine& line, const Format*& format) {
  line.input.choice("--from", format, named_formats(/*to_write=*/false),
                    "The input's format (default: recognised from its content)");
}

void refuse_answers_in(const Format& format) {
  if (format.holds_answers) return;
  throw BadUsage(
      fmt::format("the {} format holds only cells, so it cannot be used with --with-answers; use `solve` to "
                  "write the answers to another file",
                  format.name));
}

void add_to_option(CommandLine& line, std::string& format, std::span<const std::string_view> names) {
  Choices<std::string_view> choices;
  for (const std::string_view name : names) choices.emplace_back(name, name);
  line.output.choice("--to", format, choices,
                     "The output's format (default: from the extension of -o, or else plain)");
}

void add_keep_going_option(CommandLine& line, ReadOptions& read, const std::string& help) {
  line.input.flag("--keep-going", read.keep_going, help);
}

void add_kernel_option(CommandLine& line, const Kernel*& kernel) {
  std::vector<std::string> names;
  for (const Kernel* usable : usable_kernels()) names.emplace_back(usable->name);
  line.search.option(
      "--kernel", "NAME", [&kernel](const std::string& name) { kernel = &kernel_named(name); },
      "Use this instruction set, such as avx2. --version lists them (default: the fastest)", names);
}

void add_search_option(CommandLine& line, Search& search) {
  line.search.choice<Search>(
      "--search", search,
      {{"bounded", Search::kBounded}, {"exhaustive", Search::kExhaustive}, {"plain", Search::kPlain}},
      "bounded, the default, uses every pruning rule. exhaustive uses almost none, as a cross-check. plain "
      "is brute force, and takes milliseconds a puzzle");
}

void add_answer_option(CommandLine& line, std::optional<Range<Answer>>& answers) {
  line.puzzles.option(
      "--answer", "N|LOW..HIGH",
      [&answers](const std::string& text) {
        answers = parse_range<Answer>(text, {kNoPath, INT32_MAX});
      },
      "Only puzzles with this answer, or one in this range. Either end may be left out, and -1 means no "
      "path");
}

void add_density_option(CommandLine& line, std::optional<Range<Density>>& density) {
  const auto set = [&density](const std::string& text) {
    const Range<double> shares = parse_range<double>(text, {0, 1});
    density = {density_of(shares.low), density_of(shares.high)};
  };
  line.puzzles.option("--density", "P|LOW..HIGH", set,
                      "The share of cells that are open, in the workloads random and fair (default: "
                      "0.2..0.5, drawn for each puzzle)");
}

void take_workload(const Workload& workload, Recipe& recipe) {
  if (recipe.density && workload.name != "random" && workload.name != "fair")
    throw BadUsage("--density works only with the workloads random and fair");
  recipe.family = workload.recipe.family;
  if (!recipe.density) recipe.density = workload.recipe.density;
}

std::vector<std::string_view> comma_separated(std::string_view list) {
  std::vector<std::string_view> words;
  for (std::size_t comma = 0; comma != std::string_view::npos; list.remove_prefix(comma + 1)) {
    comma = list.find(',');
    words.push_back(list.substr(0, comma));
  }
  if (words.size() > 1 && words.back().empty()) words.pop_back();
  return words;
}

void add_thread_counts_option(CommandLine& line, std::vector<int>& counts, const std::string& help) {
  const auto set = [&counts](const std::string& list) {
    std::set<int> sorted = {1};
    for (const std::string_view count : comma_separated(list))
      sorted.insert(count_within(count, 1, kMostThreads));
    counts.assign(sorted.begin(), sorted.end());
  };
  line.timing.option("--thread-counts", "1,2,4", set, help);
}

void add_scaling_options(CommandLine& line, bool& is_weak, std::optional<std::string>& pinning) {
  line.timing.flag("--weak", is_weak, "Give N threads N times as many puzzles");
  line.timing.choice<const char*>(
      "--pin", pinning, {{"compact", "compact"}, {"spread", "spread"}},
      "Keep a run with N threads on N cores. compact fills one socket first, and spread takes from each in "
      "turn. Hyperthreads come last. In `bench`, N is 1 unless you give --thread-counts");
}

static std::vector<std::string> names_of(std::span<const Workload> workloads) {
  std::vector<std::string> names(workloads.size());
  std::ranges::transform(workloads, names.begin(), &Workload::name);
  return names;
}

static const Workload& workload_among(std::span<const Workload> workloads, std::string_view name) {
  if (std::ranges::count(workloads, name, &Workload::name) == 0)
    throw std::invalid_argument(fmt::format("expected one of {}", fmt::join(names_of(workloads), "|")));
  return workload_named(name);
}

void add_workload_option(CommandLine& line, const std::function<void(const Workload&)>& take,
                         const std::string& help, std::span<const Workload> workloads) {
  const auto set = [=](const std::string& name) { take(workload_among(workloads, name)); };
  line.puzzles.repeatable("--workload", "NAME", set, help, names_of(workloads));
}

void add_workloads_option(CommandLine& line, std::vector<std::string>& names, const std::string& help) {
  const auto add = [&names](const std::string& list) {
    for (const std::string_view name : comma_separated(list)) {
      if (std::ranges::count(names, name) == 0) names.emplace_back(workload_among(kWorkloads, name).name);
    }
  };
  line.puzzles.repeatable("--workload", "NAME,...", add, help, names_of(kWorkloads));
}

void add_seed_option(CommandLine& line, std::optional<std::uint64_t>& seed) {
  line.puzzles.number("--seed", "S", seed, std::uint64_t{0}, UINT64_MAX,
                      "The random seed (default: a new one, which is printed)");
}

void add_shard_option(CommandLine& line, Shard& shard) {
  const auto set = [&shard](std::string_view text) {
    const std::size_t slash = text.find('/');
    const auto number = parse_number<std::uint32_t>(text.substr(0, slash));
    const auto count = parse_number<std::uint32_t>(text.substr(slash + 1));
    if (slash == std::string_view::npos || number < 1U || count < number)
      throw std::invalid_argument("expected K/N with K from 1 to N, such as 2/8");
    shard = {*number, *count};
  };
  line.parallelism.option("--shard", "K/N", set,
                          "Do only part K of N, counted from 1, so that several machines can share a job");
}

std::uint64_t seed_or_new(std::optional<std::uint64_t> given, Shard shard) {
  if (given) return *given;
  if (shard.count > 1) throw BadUsage("--shard needs --seed, so that the shards belong to one run");
  const std::uint64_t seed = std::random_device()();
  tell_user(fmt::format("seed {}", seed));
  return seed;
}

std::uint64_t count_first(const StreamOptions& options, std::string_view option, ThreadPool& pool) {
  for (const Input& input : options.inputs) {
    std::error_code left_to_open;
    if (input.path == "-" || std::filesystem::is_other(input.path, left_to_open)) {
      throw BadUsage(
          fmt::format("{} must count the puzzles first, so it needs a stored file, and {} is not one", option,
                      printable(input_name(input.path))));
    }
  }
  return count_puzzles(options, pool);
}

InputOptions::InputOptions(CommandLine& line) {
  line.operands("FILE", paths_, "Files of puzzles, or folders of NAME.in files (default: standard input)");
  add_from_option(line, format_);
  line.input.flag("--strict", strict_, "Refuse title lines and comments, which are normally skipped");
}

StreamOptions InputOptions::stream(ReadOptions read) const {
  read.strict = strict_;
  return {.inputs = list_inputs(paths_), .format = format_, .read = read};
}

StreamOptions InputOptions::stream(ReadOptions read, Shard shard, ThreadPool& pool) const {
  StreamOptions options = stream(read);
  if (shard.count == 1) return options;
  const std::uint64_t total = count_first(options, "--shard", pool);
  options.numbers.low = shard.begin(total) + 1;
  if (!shard.is_last()) options.numbers.high = shard.end(total);
  return options;
}

SetOutputOptions::SetOutputOptions(CommandLine& line) {
  add_output_option(line, path_);
  line.output.choice("--to", to_, named_formats(/*to_write=*/true),
                     "The output's format (default: from the extension of -o, or else judge, which is 25 "
                     "lines for each puzzle)");
  line.output.flag("--witness", with_witness_,
                   "Also write each puzzle's answer, with the order, turns and path that prove it. The "
                   "format must be csv or jsonl");
}

const Format& SetOutputOptions::format() const {
  const Format& format = format_for_set("-o", path_, to_);
  if (with_witness_ && format.append_with_witness == nullptr)
    throw BadUsage(fmt::format("the {} format has no place for --witness; write csv or jsonl", format.name));
  return format;
}

ResultOutputOptions::ResultOutputOptions(CommandLine& line, ResultKind kind)
    : writable_(kResultFormatNames.begin(), kResultFormatNames.end()) {
  if (kind == ResultKind::kCensus) std::erase(writable_, "npy");
  add_output_option(line, path_);
  add_to_option(line, to_, writable_);
}

const std::string& ResultOutputOptions::path_for(StreamOptions& stream) const {
  stream.refuses_empty_pipe = has_contents(path_);
  refuse_to_replace_inputs("-o", path_, stream.inputs);
  refuse_to_replace_set("-o", path_);
  return path_;
}

ResultFormat ResultOutputOptions::format() const {
  const std::string_view name = format_for_output("-o", path_, writable_, to_);
  return static_cast<ResultFormat>(
      name.empty() ? 0 : std::ranges::find(kResultFormatNames, name) - kResultFormatNames.begin());
}

ThreadOptions::ThreadOptions(CommandLine& line) {
  line.parallelism.count("-j,--threads", "N", threads_, 1, kMostThreads,
                         "How many threads to use (default: one for each usable core)");
}

void ThreadOptions::add_search_options(CommandLine& line) {
  line.parallelism.choice<Split>(
      "--split", split_,
      {{"auto", Split::kAuto}, {"puzzles", Split::kPuzzles}, {"arrangements", Split::kArrangements}},
      "Whether the threads take different puzzles, or share one puzzle's arrangements. auto, the default, "
      "starts with puzzles and lets idle threads help with a slow one");
  add_kernel_option(line, kernel_);
}

int ThreadOptions::threads() const { return threads_ ? *threads_ : usable_cores(); }

ThreadPool& ThreadOptions::pool() {
  if (pool_) return *pool_;
  pool_.emplace(threads(), split_, move_off_this_core);
  if (threads_) pool_->oversubscribe();
  if (timeline != nullptr) pool_->record_to(*timeline = Timeline(threads()));
  return *pool_;
}

}  // namespace platemaze::internal
