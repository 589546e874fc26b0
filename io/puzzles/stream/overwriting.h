#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/puzzles/stream/puzzle_stream.h"

// Which files an output may not replace. These throw BadInput, in which `writer` is the output's option.
namespace platemaze::internal {

// Whether an output of this name would replace anything.
bool has_contents(const std::string& output);
// Whether it would replace puzzles.
bool holds_a_set(const std::string& output);

// Either may be `-`.
bool is_same_file(const std::string& input, const std::string& output);
void refuse_to_replace_input(std::string_view writer, const std::string& output, const std::string& input);
void refuse_to_replace_inputs(std::string_view writer, const std::string& output,
                              std::span<const Input> inputs);

// Whether the file is a source or a program, by its name or by how it starts. No output may replace one.
bool holds_code(const std::string& path);
void refuse_to_replace_code(const std::string& output);
// For an output that is not itself a set of puzzles.
void refuse_to_replace_set(std::string_view writer, const std::string& output);

// What a batch's input has beside cells and answers, in words. Empty if nothing.
std::string dropped_from(const Batch& batch);

// The end of a message about these columns or keys, which are left out. Empty unless a witness is among them.
std::string_view advice_on_left_out(std::span<const std::string> names);

// For a set that is rewritten in place, and is read with these options. It must have nothing but cells, and
// answers if `may_have_answers`.
void refuse_lossy_rewrite(const std::string& path, StreamOptions options, bool may_have_answers,
                          ThreadPool& pool);

}  // namespace platemaze::internal
