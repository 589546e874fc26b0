// Parsing and formatting, in memory.

#include <fmt/format.h>

#include "bench/bench.h"
#include "engine/search/solve.h"
#include "io/puzzles/formats/assembler.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/formats/results.h"

namespace platemaze::internal {
namespace {

// About one chunk.
constexpr std::size_t kTextPuzzles = 1000;

std::span<const Puzzle> text_puzzles() {
  return std::span(sample_of(workload_named("mixed"))).first(kTextPuzzles);
}

void write_all_as(const Format& format, std::string& text) {
  text.clear();
  append_puzzles(text, format, text_puzzles());
  if (format.frame_block != nullptr) format.frame_block(text, {0, kTextPuzzles, true});
}

// Ends each line with `line_end`, and each fifth also with `after_plate`.
void add_parse(const std::string& name, const Format& format, std::string_view line_end = "\n",
               std::string_view after_plate = "", const ReadOptions& options = {}) {
  add_benchmark(fmt::format("parse/{}", name), [=](benchmark::State& state) {
    std::string plain;
    write_all_as(format, plain);
    std::string text;
    int lines = 0;
    for (const char c : plain) {
      c == '\n' ? text.append(line_end).append(++lines % kSide == 0 ? after_plate : "") : text += c;
    }
    const Chunk chunk = chunk_of(text);
    Tokens tokens;
    Batch batch;
    while (state.KeepRunning()) {
      scan(chunk, tokens, options);
      Assembler({}).assemble(tokens, true, batch);
      batch.unpack(tokens);
    }
    state.counters["bytes"] = static_cast<double>(text.size()) / kTextPuzzles;
    return batch.size;
  });
}

}  // namespace

void add_text_benchmarks() {
  for (const KernelChoice& choice : kernel_choices()) {
    if (choice.supported)
      add_parse(fmt::format("judge/{}", choice.kernel->name), kJudgeFormat, "\n", "",
                {.kernel = choice.kernel});
  }
  add_parse("judge-crlf", kJudgeFormat, "\r\n");
  add_parse("judge-blank-lines", kJudgeFormat, "\n", "\n");
  add_parse("judge-general-path", kJudgeFormat, "            \n");
  for (const Format* format : {&kJudgeFormat, &kLineFormat, &kJsonlFormat, &kPackedFormat}) {
    add_parse(std::string(format->name), *format);
    add_benchmark(fmt::format("format/puzzles/{}", format->name), [format](benchmark::State& state) {
      for (std::string text; state.KeepRunning();) write_all_as(*format, text);
      return kTextPuzzles;
    });
  }
  for (const auto& [name, format] : {std::pair{"plain", ResultFormat::kPlain},
                                     {"csv", ResultFormat::kCsv},
                                     {"jsonl", ResultFormat::kJsonl}}) {
    add_benchmark(fmt::format("format/answers/{}", name), [format = format](benchmark::State& state) {
      std::vector<Answer> answers(kTextPuzzles);
      solve(text_puzzles(), answers);
      for (std::string text; state.KeepRunning(); text.clear())
        ResultText(text, format, ResultKind::kAnswer, 1).add(answers);
      return kTextPuzzles;
    });
  }
}

}  // namespace platemaze::internal
