#include "io/stream/overwriting.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "io/os/files/paths.h"
#include "io/stream/decoding.h"
#include "io/stream/endings.h"
#include "io/text/escaping.h"
#include "io/text/prose.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

bool is_stored(const std::string& output) { return output != "-" && is_readable_file(output); }

// Our reports quote puzzles too: in markup, in the CSV of `check`, and in the text of `verify`.
bool starts_a_report(std::string_view start) {
  const std::string_view line = trimmed(take_line(start));
  return line.starts_with('<') || line.starts_with("name,verdict,") || contains(line, "): expected ");
}

// Only the start is read, as the file may be huge.
bool is_set(const std::string& path) {
  constexpr int kChunks = 2;
  try {
    if (starts_a_report(decode(std::make_unique<InputFile>(path)).bytes->peek(ReadBuffer::kPage)))
      return false;
    BatchReader reader({.inputs = {{path, {}}}, .read = {.keep_going = true}, .chunk_size = kOpeningSize});
    for (int chunk = 0; chunk < kChunks; ++chunk) {
      const Batch* const batch = reader.next();
      if (batch != nullptr && batch->size > batch->damaged.size()) return true;
    }
  } catch (const BadInput&) {
    // It holds something else.
  }
  return false;
}

}  // namespace

bool is_same_file(const std::string& input, const std::string& output) {
  const std::string target = output.empty() || output == "-" ? "/dev/stdout" : output;
  std::error_code absent;
  return stamp_of(target) && std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, target, absent);
}

void refuse_to_replace_input(std::string_view writer, const std::string& output, const std::string& input) {
  if (!is_same_file(input, output)) return;
  if (output.empty() || output == "-")
    throw BadInput("standard output goes to the input " + printable(input_name(input)));
  throw BadInput(
      fmt::format("{} would replace the input {}; give it its own file", writer, printable(output)));
}

void refuse_to_replace_inputs(std::string_view writer, const std::string& output,
                              std::span<const Input> inputs) {
  for (const Input& input : inputs) {
    for (const std::string& path : {input.path, input.answers_path})
      refuse_to_replace_input(writer, output, path);
  }
}

void refuse_to_replace_code(const std::string& output) {
  if (!is_stored(output)) return;
  // Editors and course sites add .txt to a source's name.
  const std::filesystem::path target = real_path(output);
  const std::string start = read_start_of(output, 4);
  if (is_named_as_source(target.extension() == ".txt" ? target.stem() : target) || start == "\177ELF" ||
      start.starts_with("#!"))
    throw BadInput(printable(output) +
                   " is a source or a program, and is never replaced; give the output another name");
}

void refuse_to_replace_set(std::string_view writer, const std::string& output) {
  if (!is_stored(output) || !is_set(output)) return;
  throw BadInput(
      fmt::format("{} would replace the puzzles in {}; give it another name, or remove that file first",
                  writer, printable(output)));
}

void refuse_lossy_rewrite(const std::string& path, StreamOptions options, bool may_have_answers,
                          ThreadPool& pool) {
  const auto refuse = [&](const std::string& lost) {
    throw BadInput(
        fmt::format("rewriting {} in place would drop {}; give -o another name", printable(path), lost));
  };
  options.inputs = {{path, {}}};
  options.numbers = StreamOptions().numbers;
  stream_puzzles(options, pool, {.deliver = [&](StreamedBatch& batch) {
                   if (!batch.left_out.empty()) refuse("its " + quoted_excerpt(batch.left_out));
                   if (batch.passed_over.lines > 0)
                     refuse(fmt::format("the text on line {}", batch.passed_over.first));
                   if (!batch.unread.empty()) refuse(std::string(batch.unread));
                   if (!batch.damaged.empty())
                     refuse(fmt::format("puzzle {}, which is damaged", batch.damaged[0].puzzle));
                   if (!may_have_answers && std::ranges::any_of(batch.claims, &Claim::has_value))
                     refuse("its answers");
                 }});
}

}  // namespace platemaze::internal
