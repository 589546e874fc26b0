#include "io/check/submit/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "io/check/submit/command_text.h"
#include "io/read/stream/inputs.h"
#include "io/system/input_file.h"
#include "io/system/terminal.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// What a folder holds, in natural order, without what editors and archivers add.
std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code unreadable;
  for (fs::directory_iterator entry(folder, unreadable); entry != fs::directory_iterator();
       entry.increment(unreadable)) {
    const std::string name = entry->path().filename();
    if (!name.starts_with('.') && name != "__MACOSX" && name != "__pycache__" && name != "node_modules")
      entries.push_back(*entry);
  }
  std::ranges::sort(
      entries, [](const fs::path& a, const fs::path& b) { return naturally_before(a.native(), b.native()); });
  return entries;
}

// Links are not followed: a submission must not pass off someone else's file as its own.
void add_files_below(const fs::path& folder, std::vector<fs::path>& files) {
  for (const fs::path& entry : entries_of(folder)) {
    std::error_code gone;
    const fs::file_status status = fs::symlink_status(entry, gone);
    if (fs::is_directory(status)) add_files_below(entry, files);
    if (fs::is_regular_file(status)) files.push_back(entry);
  }
}

// Files from a Windows drive are all marked executable, so the mark alone does not count.
bool is_program(const fs::path& file) {
  if (!is_runnable(fs::absolute(file))) return false;
  const std::string start = is_readable_file(file) ? read_start_of(file, 4) : "";
  return start.starts_with("#!") || start == "\177ELF";
}

class Finder {
 public:
  explicit Finder(const std::vector<Language>& languages) : languages_(languages) {}

  void add_operand(const std::string& path, bool is_only_operand) {
    std::error_code error;
    if (!fs::exists(path, error)) {
      throw BadInput(
          fmt::format("there is no file or folder {}; to run a command, put it after --", printable(path)));
    }
    if (fs::is_directory(path)) return add_folder(path, is_only_operand);
    if (language_of(path) == nullptr && !is_runnable(fs::absolute(path))) {
      std::string titles;
      for (const Language& language : languages_) (titles += titles.empty() ? "" : ", ") += language.title;
      throw BadInput(fmt::format(
          "{} is not executable, nor a source in any of {}; put the command that runs it after --",
          printable(path), titles));
    }
    add(path, path);
  }

  std::vector<Submission> found;

 private:
  [[nodiscard]] const Language* language_of(const fs::path& file) const {
    const auto language =
        std::ranges::find_if(languages_, [&](const Language& l) { return l.has_source(file); });
    return language == languages_.end() ? nullptr : &*language;
  }

  std::string unique_name(const std::string& wanted) {
    std::string name = printable(wanted);
    for (int copy = 2; !names_.insert(name).second; ++copy)
      name = fmt::format("{} ({})", printable(wanted), copy);
    return name;
  }

  Submission& add(const std::string& name, const fs::path& file) {
    const std::string operand = file.native().starts_with('-') ? "./" + file.native() : file.native();
    Submission& submission = found.emplace_back(Submission{unique_name(name), Executable{file}, {operand}});
    if (const Language* language = language_of(file)) submission.kind = SourceCode{language, file, {}};
    return submission;
  }

  void add_folder(const fs::path& folder, bool is_only_operand) {
    const std::size_t before = found.size();
    for (const fs::path& entry : entries_of(folder)) {
      const fs::path name = is_only_operand ? entry.filename() : entry;
      std::error_code broken_link;
      if (fs::is_directory(entry, broken_link)) {
        add_person(entry, name);
      } else if (fs::is_regular_file(entry, broken_link) &&
                 (language_of(entry) != nullptr || is_program(entry))) {
        add(name, entry);
      } else {
        tell_user(
            fmt::format("passing over {}, which is not a source or a program", printable(entry.native())));
      }
    }
    if (found.size() == before)
      throw BadInput(fmt::format("the folder {} has no solvers in it", printable(folder.native())));
  }

  [[nodiscard]] std::vector<fs::path> programs_among(const std::vector<fs::path>& files) const {
    std::vector<fs::path> sources = files;
    std::erase_if(sources, [&](const fs::path& file) { return language_of(file) == nullptr; });
    const auto is_entry = [&](const fs::path& file) {
      return language_of(file)->is_entry_point(file, sources);
    };
    // A source with no `main` still earns the compiler's opinion, and a binary counts only if nothing else
    // does.
    std::vector<fs::path> programs;
    std::ranges::copy_if(sources, std::back_inserter(programs), is_entry);
    if (programs.empty()) programs = sources;
    if (programs.empty()) std::ranges::copy_if(files, std::back_inserter(programs), is_program);
    return programs;
  }

  // Each entry point in a person's folder is a solver, which is built with the folder's other sources.
  void add_person(const fs::path& folder, const fs::path& name) {
    std::vector<fs::path> files;
    add_files_below(folder, files);
    const std::vector<fs::path> programs = programs_among(files);
    if (programs.empty()) found.push_back({unique_name(name), EmptyFolder{}, {folder}});
    for (const fs::path& program : programs) {
      Submission& submission =
          add(programs.size() == 1 ? name : name / program.lexically_relative(folder), program);
      auto* const code = std::get_if<SourceCode>(&submission.kind);
      if (code == nullptr) continue;
      const Language& language = *code->language;
      std::ranges::copy_if(files, std::back_inserter(code->companions), [&](const fs::path& file) {
        return (language.has_header(file) || language.has_source(file)) && file != program &&
               (language.is_script || std::ranges::count(programs, file) == 0);
      });
      const fs::path within =
          programs.size() == 1 ? folder.filename() : program.lexically_relative(folder.parent_path());
      if (!code->companions.empty())
        submission.selector = {folder.parent_path(), "--only", printable(within.native())};
    }
  }

  const std::vector<Language>& languages_;
  std::set<std::string> names_;
};

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::vector<Language>& languages) {
  Finder finder(languages);
  for (const std::string& path : paths) finder.add_operand(path, paths.size() == 1);
  return std::move(finder.found);
}

Submission submission_for_command(const Arguments& command) {
  Submission submission = {.name = shell_quoted(command), .kind = GivenCommand{command}, .selector = command};
  submission.selector.insert(submission.selector.begin(), "--");
  return submission;
}

}  // namespace platemaze::internal
