#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "io/check/submit/languages.h"

namespace platemaze::internal {

// Sources in one language, which make one program.
struct SourceCode {
  const Language* language;
  std::filesystem::path entry;
  std::vector<std::filesystem::path> companions;  // a person's other sources and headers
};

struct Executable {
  std::filesystem::path file;
};

// What followed `--`.
struct GivenCommand {
  Arguments words;
};

// A person's folder with nothing in it that could run.
struct EmptyFolder {};

// One solver, as found on the command line or in a folder.
struct Submission {
  std::string name;  // printable, and unlike any other's
  std::variant<SourceCode, Executable, GivenCommand, EmptyFolder> kind;
  Arguments selector;  // the arguments of `check` that name just this solver

  // Null unless it is source code.
  [[nodiscard]] const Language* language() const {
    const auto* const code = std::get_if<SourceCode>(&kind);
    return code != nullptr ? code->language : nullptr;
  }
};

// Each path is a source, an executable or a folder of submissions. Says which files it passes over.
std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::vector<Language>& languages);
Submission submission_for_command(const Arguments& command);

}  // namespace platemaze::internal
