#include "io/puzzles/stream/overwriting.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/base/os/files/paths.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/text/columns.h"
#include "io/puzzles/formats/text/witness_text.h"
#include "io/puzzles/stream/decoding.h"
#include "io/puzzles/stream/endings.h"

namespace platemaze::internal {
namespace {

// Only so much of a file is looked at, as it may be huge.
constexpr std::size_t kLookedAt = kMebibyte;

bool starts_code(std::string_view start) {
  constexpr auto kOpenings = std::to_array<std::string_view>(
      {"#include", "import ", "def ", "package ", "using ", "fn ", "int main", "public class "});
  if (start.starts_with("\177ELF") || start.starts_with("#!")) return true;
  while (!start.empty()) {
    const std::string_view line = take_line(start);
    if (std::ranges::any_of(kOpenings, [&](std::string_view opening) { return line.starts_with(opening); }))
      return true;
  }
  return false;
}

std::string target_of(const std::string& output) {
  return output.empty() || output == "-" ? "/dev/stdout" : output;
}

// Our reports quote puzzles too: in markup, in the CSV of `check`, and in the text of `verify`.
bool starts_a_report(std::string_view start) {
  const std::string_view line = trimmed(take_line(start));
  return line.starts_with('<') || line.starts_with("name,verdict,") || contains(line, "): expected ");
}

}  // namespace

bool has_contents(const std::string& output) {
  return output != "-" && stamp_of(output).value_or(FileStamp()).size > 0;
}

bool holds_a_set(const std::string& output) {
  if (!has_contents(output)) return false;
  try {
    if (starts_a_report(decode(std::make_unique<InputFile>(output)).bytes->peek(ReadBuffer::kPage)))
      return false;
    BatchReader reader({.inputs = {{output, {}}}, .read = {.keep_going = true}, .chunk_size = kOpeningSize});
    for (std::size_t read = 0; read < kLookedAt; read += kOpeningSize) {
      const Batch* const batch = reader.next();
      if (batch == nullptr) break;
      // Lines of results can look like damaged puzzles, and are slow to read as such.
      if (batch->size > 0) return batch->size > batch->damaged.size();
    }
  } catch (const BadInput&) {
    // It holds something else.
  }
  return false;
}

bool is_same_file(const std::string& input, const std::string& output) {
  const std::string target = target_of(output);
  std::error_code absent;
  return stamp_of(target) && std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, target, absent);
}

void refuse_to_replace_input(std::string_view writer, const std::string& output, const std::string& input) {
  if (!is_same_file(input, output)) return;
  if (output.empty() || output == "-")
    throw BadInput("standard output goes to the input " + printable(input_name(input)) +
                   ", which `>` empties before it can be read; use -o");
  throw BadInput(
      fmt::format("{} would replace the input {}; give it its own file", writer, printable(output)));
}

void refuse_to_replace_inputs(std::string_view writer, const std::string& output,
                              std::span<const Input> inputs) {
  // A folder may have very many tests, and a new file is none of them.
  if (!stamp_of(target_of(output))) return;
  for (const Input& input : inputs) {
    for (const std::string& path : {input.path, input.answers_path})
      refuse_to_replace_input(writer, output, path);
  }
}

bool holds_code(const std::string& path) {
  if (!has_contents(path) || !is_readable_file(path)) return false;
  const std::string start = read_start_of(path, ReadBuffer::kPage);
  return is_named_as_source(real_path(path)) || (starts_code(start) && !starts_a_report(start));
}

void refuse_to_replace_code(const std::string& output) {
  if (holds_code(output))
    throw BadInput(printable(output) +
                   " is a source or a program, and is never replaced; give the output another name");
}

void refuse_to_replace_set(std::string_view writer, const std::string& output) {
  if (!holds_a_set(output)) return;
  throw BadInput(
      fmt::format("{} would replace the puzzles in {}. If you meant that file as an input, the output's name "
                  "is missing. Otherwise remove it first",
                  writer, printable(output)));
}

std::string dropped_from(const Batch& batch) {
  if (!batch.left_out.empty()) return "its " + list_of_names(batch.left_out);
  if (batch.passed_over.lines > 0) return fmt::format("the text on line {}", batch.passed_over.first);
  if (!batch.damaged.empty()) return fmt::format("puzzle {}, which is damaged", batch.damaged[0].puzzle);
  return std::string(batch.unread);
}

std::string_view advice_on_left_out(std::span<const std::string> names) {
  return witness_columns(names).empty()
             ? ""
             : ". To keep the order, turns and path, give --witness and write csv or jsonl";
}

void refuse_lossy_rewrite(const std::string& path, StreamOptions options, bool may_have_answers,
                          ThreadPool& pool) {
  options.inputs = {{path, {}}};
  options.numbers = StreamOptions().numbers;
  const auto inspect = [&](StreamedBatch& batch) {
    std::string lost = dropped_from(batch);
    if (lost.empty() && !may_have_answers && std::ranges::any_of(batch.claims, &Claim::has_value))
      lost = "its answers";
    if (lost.empty()) return;
    throw BadInput(fmt::format("rewriting {} in place would drop {}; give -o another name{}", printable(path),
                               lost, advice_on_left_out(batch.left_out)));
  };
  stream_puzzles(options, pool, {.deliver = inspect});
}

}  // namespace platemaze::internal
