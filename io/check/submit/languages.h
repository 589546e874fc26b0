#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/check/submit/command_text.h"
#include "io/system/supervisor.h"

namespace platemaze::internal {

constexpr Limits kNativeLimits = {2, 512};

// A source file, as it is copied to the solver's private folder.
struct SourceCopy {
  std::filesystem::path name;  // within that folder
  std::string text;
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
  Limits limits = kNativeLimits;
  // What the runtime prints if it runs out of memory before it reaches our limit.
  std::vector<std::string_view> out_of_memory_signs;

  // Whether a program starts in this file, which is one of a person's sources.
  bool (*is_entry_point)(const std::filesystem::path& file, std::span<const std::filesystem::path> sources);
  // A script can import another entry point, where a linker would find two `main`s.
  bool is_script = false;
  // Gives the copies the names that the tools need, and adds any placeholders of the language's own. The
  // first copy is the entry point, which is `main` with the first extension until this changes it.
  void (*prepare)(const std::filesystem::path& entry, std::span<SourceCopy> copies,
                  Placeholders& placeholders) = nullptr;

  [[nodiscard]] bool has_source(const std::filesystem::path& file) const;
  [[nodiscard]] bool has_header(const std::filesystem::path& file) const;
};

std::vector<Language> built_in_languages(bool use_pypy = false);

// In UTF-8 with no byte-order mark, however it was saved. Throws BadInput.
std::string read_source(const std::filesystem::path& file);

}  // namespace platemaze::internal
