#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "io/puzzles/formats/format.h"

// What the ending of a file's name means, in any letter case and under .gz or .zst. Formats go by the names
// that options give them, such as `csv` and `junit`. In messages, `writer` is the option or the function.
namespace platemaze::internal {

// The format to write: the one that was `given`, or else the ending's. It is empty if neither says. Throws
// BadInput if the ending stands for anything that is not `writable`.
std::string_view format_for_output(std::string_view writer, const std::string& path,
                                   std::span<const std::string_view> writable, std::string_view given = {});

// The same among the formats for puzzles, of which `judge` is the default.
const Format& format_for_set(std::string_view writer, const std::string& path, const Format* given);

// Throws BadInput if a new folder would be named like a file.
void check_folder_name(std::string_view writer, const std::string& path);

bool has_known_ending(const std::string& path);
bool is_named_as_source(const std::string& path);
// The language of a source that `check` cannot run by itself, if we know its name.
std::optional<std::string_view> other_language_of(const std::string& path);

}  // namespace platemaze::internal
