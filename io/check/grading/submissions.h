#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/runner/solver.h"

namespace platemaze::internal {

// Each path is a source, an executable, or a class: a folder or an archive with a file, folder or archive for
// each person. Archives are unpacked in `scratch`, and `encoding` is that of their unmarked names. Says which
// of a class's own files it passes over. It may try a source, with these options, to see if it is a program.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::vector<Language>& languages, const RunOptions& options,
                                         const std::filesystem::path& scratch,
                                         const std::optional<std::string>& encoding = std::nullopt);

}  // namespace platemaze::internal
