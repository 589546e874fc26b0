#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "io/runner/languages.h"

namespace platemaze::internal {

struct RunOptions;

// One of a person's other files, which is copied beside an entry point.
struct Companion {
  std::filesystem::path file;
  bool is_compiled;  // and not only included or imported
  bool is_used;      // the entry point names it, or something that it names does
};

// A folder with a manifest, which the language's own tool can build.
struct ProjectFiles {
  std::filesystem::path folder;
  std::vector<std::filesystem::path> files;
};

// Sources in one language, which make one program.
struct SourceCode {
  const Language* language;
  std::filesystem::path entry;
  std::vector<Companion> companions;
  std::optional<ProjectFiles> project;
  bool may_be_helper = false;  // another script imports it, so only a run can tell
};

// The programs that one person's files make in a language: none only if there is no source in it.
std::vector<SourceCode> find_programs(std::span<const std::filesystem::path> files, const Language& language);

// Corrects a guess at one person's programs in one language, where reading the sources cannot settle it. A
// project's own tool lists its programs, and a script that another imports is one if it answers a puzzle.
// The guess stands if the tools fail. There must be no Supervisor yet.
std::vector<SourceCode> confirm_programs(const std::vector<SourceCode>& guessed, const RunOptions& options);

}  // namespace platemaze::internal
