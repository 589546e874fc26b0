#pragma once

#include <string>
#include <string_view>

#include "io/stream/puzzle_stream.h"

// Which files an output may not replace. These throw BadInput, in which `writer` is the output's option.
namespace platemaze::internal {

// Either may be `-`.
bool is_same_file(const std::string& input, const std::string& output);
void refuse_to_replace_input(std::string_view writer, const std::string& output, const std::string& input);
void refuse_to_replace_inputs(std::string_view writer, const std::string& output,
                              std::span<const Input> inputs);

// For every output: a source or a program, under whatever name.
void refuse_to_replace_code(const std::string& output);
// For an output that is not itself a set of puzzles.
void refuse_to_replace_set(std::string_view writer, const std::string& output);

// For a set that is rewritten in place, and is read with these options. It must have nothing but cells, and
// answers if `may_have_answers`.
void refuse_lossy_rewrite(const std::string& path, StreamOptions options, bool may_have_answers,
                          ThreadPool& pool);

}  // namespace platemaze::internal
