#include "io/runner/named_files.h"

#include <algorithm>
#include <cctype>

#include "io/base/os/files/input_file.h"
#include "io/base/os/files/paths.h"
#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/stream/endings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// Grows a set of files by those whose names the set's outlines have.
class NamedSources {
 public:
  NamedSources(const fs::path& entry, const Language& language, const IsExcluded& is_excluded)
      : entry_(fs::absolute(entry)), language_(language), is_excluded_(is_excluded) {
    add(entry_);
    for (std::size_t count = 0; count != files_.size();) {
      count = files_.size();
      search(entry_.parent_path());
    }
  }

  // A source that only shares a name with something may be a stranger, so the build may do without it.
  [[nodiscard]] std::vector<Companion> companions() const {
    std::vector<Companion> companions;
    for (const fs::path& file : files_) {
      const bool is_compiled = language_.has_source(file) && !language_.is_script &&
                               !named_.includes.contains(file.filename().native());
      if (file != entry_) companions.push_back({file, is_compiled, !is_compiled});
    }
    return companions;
  }

 private:
  void add(const fs::path& file) {
    if (files_.contains(file)) return;
    try {
      Outline outline = language_.outline(file.filename().native(), read_source(file));
      named_.imports.merge(outline.imports);
      named_.includes.merge(outline.includes);
      named_.folders.merge(outline.folders);
      named_.named_files.merge(outline.named_files);
      files_.insert(file);
    } catch (const BadInput&) {
      return;  // If it is needed, the compiler will say so.
    }
  }

  void search(const fs::path& folder) {
    std::error_code gone;
    for (const fs::directory_entry& each : fs::directory_iterator(folder, gone)) {
      const fs::path& path = each.path();
      const std::string name = path.filename();
      if (each.is_symlink(gone) || name.starts_with('.')) continue;
      if (each.is_directory(gone)) {
        if (named_.imports.contains(name) || named_.folders.contains(name)) search(path);
      } else if (each.is_regular_file(gone) && (language_.has_source(path) || language_.has_header(path))) {
        const bool is_named = named_.imports.contains(path.stem().native()) ||
                              (language_.has_header(path) && named_.named_files.contains(name)) ||
                              (stands_for_its_folder(path) && folder != entry_.parent_path());
        if (is_named && !is_excluded_(path)) add(path);
      }
    }
  }

  fs::path entry_;
  const Language& language_;
  const IsExcluded& is_excluded_;
  std::set<fs::path> files_;
  Outline named_;
};

const std::vector<Language>& languages() {
  static const std::vector<Language> all = built_in_languages();
  return all;
}

bool is_code(const fs::path& file) {
  return is_machine_code(file) || other_language_of(file) ||
         is_listed(file.extension().native(), ".awk .class .dll .exe .jar") ||
         std::ranges::any_of(languages(), [&](const Language& each) { return each.has_source(file); });
}

bool starts_with(const fs::path& file, std::string_view start) {
  return is_readable_file(file) && read_start_of(file, start.size()) == start;
}

}  // namespace

std::vector<Companion> sources_named_by(const fs::path& entry, const Language& language,
                                        const IsExcluded& is_excluded) {
  return NamedSources(entry, language, is_excluded).companions();
}

// A path may start with a variable for the program's folder, so each of its tails is tried.
std::vector<fs::path> code_named_by(const fs::path& program) {
  const fs::path self = real_path(program);
  const bool is_binary = is_machine_code(self);
  std::set<fs::path> found = {self};
  for (std::string_view word : paths_in(read_start_of(self, 16 * kMebibyte))) {
    if (is_binary && !word.ends_with(".so")) continue;
    for (std::size_t slash = 0; slash != std::string_view::npos; word.remove_prefix(slash + 1)) {
      const fs::path file = real_path(self.parent_path() / word);
      if (is_within(file, self.parent_path()) && is_readable_file(file) && is_code(file)) found.insert(file);
      slash = word.find('/');
    }
  }
  for (const Language& language : languages()) {
    for (const fs::path& source : std::vector(found.begin(), found.end())) {
      if (!language.has_source(source)) continue;
      for (const Companion& module :
           sources_named_by(source, language, [](const fs::path&) { return false; }))
        found.insert(module.file);
    }
  }
  found.erase(self);
  return {found.begin(), found.end()};
}

void link_beside(const fs::path& origin, const fs::path& folder, std::span<const fs::path> given) {
  std::error_code taken;
  for (const fs::path& entry : fs::directory_iterator(real_path(origin), taken)) {
    const auto overlaps = [&](const fs::path& each) {
      return is_within(entry, real_path(each)) || is_within(real_path(each), entry);
    };
    if (std::ranges::none_of(given, overlaps)) continue;
    const fs::path link = folder / entry.filename();
    if (fs::is_directory(fs::symlink_status(link, taken))) link_beside(entry, link, given);
    fs::create_symlink(entry, link, taken);
  }
}

std::set<std::string> paths_in(std::string_view text) {
  constexpr std::size_t kLongest = 256;
  const auto is_in_path = [](unsigned char c) {
    return std::isalnum(c) != 0 || c >= 0x80 || std::string_view("/._+-").find(c) != std::string_view::npos;
  };
  std::set<std::string> paths;
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), is_in_path);
    end = std::find_if_not(start, text.end(), is_in_path);
    if (start != end && static_cast<std::size_t>(end - start) <= kLongest) paths.emplace(start, end);
  }
  return paths;
}

bool is_machine_code(const fs::path& file) { return starts_with(file, "\177ELF"); }
bool is_script(const fs::path& file) { return starts_with(file, "#!"); }

}  // namespace platemaze::internal
