#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "io/runner/named_files.h"

namespace platemaze::internal {

struct Executable {
  std::filesystem::path file;
};

// What followed `--`.
struct GivenCommand {
  Arguments words;
};

// A person's folder with nothing in it that could run.
struct EmptyFolder {
  static constexpr const char* kReason = "the folder has no source or program in it";
};

// Something that we cannot or will not run: a language that we lack, a link, or a bad archive.
struct Unusable {
  std::string reason;  // printable
};

// One solver, as found on the command line or in a class. The texts are printable.
struct Submission {
  std::string name;  // unlike any other's
  std::variant<SourceCode, Executable, GivenCommand, EmptyFolder, Unusable> kind;
  Arguments selector;                    // the arguments of `check` that name just this solver
  std::string person;                    // who handed it in; they may have several
  std::optional<std::string> file;       // the one that is run, as it was handed in
  std::vector<std::string> passed_over;  // the person's files and folders that none of their solvers uses
  std::vector<std::string>
      unreferenced_sources;           // sources that it does not name, and is built with unless they clash
  std::filesystem::path class_entry;  // the entry of a class that it came from
  std::filesystem::path own_folder;   // the person's, if they have one in a class
  // Whether a path has any of another solver's files.
  IsExcluded belongs_to_another_solver = [](const std::filesystem::path& /*any*/) { return false; };

  // Returns null unless it is source code.
  [[nodiscard]] const Language* language() const {
    const auto* const code = std::get_if<SourceCode>(&kind);
    return code != nullptr ? code->language : nullptr;
  }
};

inline Submission submission_for_command(const Arguments& command) {
  Submission submission = {shell_quoted(command), GivenCommand{command}, command, shell_quoted(command)};
  submission.selector.insert(submission.selector.begin(), "--");
  return submission;
}

}  // namespace platemaze::internal
