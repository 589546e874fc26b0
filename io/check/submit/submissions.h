#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/check/submit/languages.h"

namespace platemaze::internal {

// One solver, as found on the command line or in a folder.
struct Submission {
  std::string name;                               // printable, and unlike any other's
  const Language* language = nullptr;             // null for an executable or a command
  std::filesystem::path file;                     // empty for a command, or a folder with no program in it
  std::vector<std::filesystem::path> companions;  // a person's other sources and headers
  Arguments command;
  Arguments selector;  // the arguments of `check` that name just this solver
};

// Each path is a source, an executable or a folder of submissions. Says which files it passes over.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::vector<Language>& languages);

Submission submission_for_command(const Arguments& command);

// Copied beside the sources, but not compiled.
bool is_header(const std::filesystem::path& file);

// In UTF-8 with no byte-order mark, however it was saved. Throws BadInput.
std::string read_source(const std::filesystem::path& file);

}  // namespace platemaze::internal
