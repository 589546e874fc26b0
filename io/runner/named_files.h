#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "io/runner/programs.h"

// The code that a file names, at or below its own folder. Data is never among it unless it is given, as that
// could be the answers or a secret, and links are not followed.
namespace platemaze::internal {

using IsExcluded = std::function<bool(const std::filesystem::path&)>;

// The headers and modules of a source that stands alone, and those that they name in turn.
std::vector<Companion> sources_named_by(const std::filesystem::path& entry, const Language& language,
                                        const IsExcluded& is_excluded);

// The sources, programs and libraries that a script or an executable has the name of, and their modules.
std::vector<std::filesystem::path> code_named_by(const std::filesystem::path& program);

// A solver may look for data beside its source, of which it runs a copy. So the copy's folder gets a link to
// each thing in the origin that is one of these paths, is within one, or leads to one.
void link_beside(const std::filesystem::path& origin, const std::filesystem::path& folder,
                 std::span<const std::filesystem::path> given);

// Each run of the characters that paths are usually made of.
std::set<std::string> paths_in(std::string_view text);

// These go by a file's first bytes.
bool is_machine_code(const std::filesystem::path& file);
bool is_script(const std::filesystem::path& file);

}  // namespace platemaze::internal
