#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/base/os/process/supervisor.h"
#include "io/runner/command_text.h"
#include "io/runner/outline.h"

namespace platemaze::internal {

constexpr Limits kNativeLimits = {2, 512};

// A source file, as it is copied to the solver's private folder.
struct SourceCopy {
  std::filesystem::path name;  // within that folder
  std::string text;
  bool is_compiled = true;  // and not only there to be included or imported
  std::string given_name;   // of the file that it is a copy of, if any
};

// A program that a project makes.
struct Target {
  std::string name;
  std::filesystem::path entry;
};

// The tool that builds a language's projects, in the folder of their manifest.
struct ProjectTool {
  std::string manifest;
  Arguments build;  // which may use {package}, the entry point's folder, and {target}
  Arguments environment;
  std::vector<std::string_view>
      missing_dependency_signs;  // in its errors, if it needs a package or a newer tool
  // If it builds a named target into a folder, and not {program}: the command that lists its programs.
  Arguments list_targets;
  std::vector<Target> (*read_targets)(std::string_view list) = nullptr;
  std::string target_folder;
};

// Everything that `check` knows about a language.
struct Language {
  std::string name;   // in options and reports
  std::string title;  // in sentences
  std::vector<std::string> extensions;
  std::vector<std::string> header_extensions;  // of files that are copied, but not given to the compiler
  Arguments compile;                           // in the solver's private folder; a failure is CE
  Arguments compile_environment;
  Arguments run;
  Arguments flags;       // for {flags} in the command that compiles
  Arguments user_words;  // the words of all this that the user gave
  std::optional<ProjectTool> project;
  Limits limits = kNativeLimits;
  // What the runtime prints if it runs out of memory before it reaches our limit.
  std::vector<std::string_view> out_of_memory_signs;

  // A right program that does nothing. If it fails, the tools are broken. None for a user's own language.
  std::optional<std::string_view> empty_program;

  // Tells which of a person's sources start a program, and which others those use.
  Outline (*outline)(std::string_view name, std::string_view source) = outline_by_names;
  bool is_script = false;
  bool takes_gcc_options = false;
  // Gives the copies the names that the tools need, and adds any files or placeholders of the language's own.
  // The first copy is the entry point, which is `main` with the first extension until this changes it.
  void (*prepare)(const std::filesystem::path& entry, std::vector<SourceCopy>& copies,
                  Placeholders& placeholders) = nullptr;

  [[nodiscard]] bool has_source(const std::filesystem::path& file) const;
  [[nodiscard]] bool has_header(const std::filesystem::path& file) const;
};

std::vector<Language> built_in_languages(bool use_pypy = false);

// With LF line ends and no byte-order mark, however it was saved. It is in UTF-8, unless it declares another
// encoding to its interpreter. Throws BadInput.
std::string read_source(const std::filesystem::path& file);

}  // namespace platemaze::internal
