#include "io/check/submit/submissions.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/check/submit/command_text.h"
#include "io/read/stream/decoding.h"
#include "io/read/stream/inputs.h"
#include "io/system/input_file.h"
#include "io/system/terminal.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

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

bool defines_main(const fs::path& file) {
  std::string source;
  try {
    source = read_source(file);
  } catch (const BadInput&) {
    return true;  // so that it gets a verdict which says what is wrong
  }
  for (std::size_t at = 0; (at = source.find("main", at + 1)) != std::string::npos;) {
    const bool starts_word = std::isspace(static_cast<unsigned char>(source[at - 1])) != 0;
    if (starts_word && trimmed(std::string_view(source).substr(at + 4)).starts_with('(')) return true;
  }
  return false;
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
      throw BadInput(fmt::format(
          "{} is not executable, nor a source in C, C++, Java, Kotlin, Python, JavaScript, Rust or Go; "
          "put the command that runs it after --",
          printable(path)));
    }
    add(path, path);
  }

  std::vector<Submission> found;

 private:
  [[nodiscard]] const Language* language_of(const fs::path& file) const {
    const std::string extension = lower_cased(file.extension());
    const auto language = std::ranges::find_if(
        languages_, [&](const Language& l) { return std::ranges::count(l.extensions, extension) > 0; });
    return language == languages_.end() ? nullptr : &*language;
  }

  Submission& add(const std::string& wanted_name, const fs::path& file) {
    std::string name = printable(wanted_name);
    for (int copy = 2; !names_.insert(name).second; ++copy)
      name = fmt::format("{} ({})", printable(wanted_name), copy);
    const std::string operand = file.native().starts_with('-') ? "./" + file.native() : file.native();
    return found.emplace_back(
        Submission{.name = name, .language = language_of(file), .file = file, .selector = {operand}});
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
    const auto is_source = [&](const fs::path& file) { return language_of(file) != nullptr; };
    const bool has_main_script = std::ranges::any_of(
        files, [&](const fs::path& file) { return is_source(file) && file.stem() == "main"; });
    const auto is_entry = [&](const fs::path& file) {
      return is_source(file) &&
             (language_of(file)->is_script ? !has_main_script || file.stem() == "main" : defines_main(file));
    };
    // A source with no `main` still earns the compiler's opinion, and a binary counts only if nothing else
    // does.
    std::vector<fs::path> programs;
    std::ranges::copy_if(files, std::back_inserter(programs), is_entry);
    if (programs.empty()) std::ranges::copy_if(files, std::back_inserter(programs), is_source);
    if (programs.empty()) std::ranges::copy_if(files, std::back_inserter(programs), is_program);
    return programs;
  }

  void add_person(const fs::path& folder, const fs::path& name) {
    std::vector<fs::path> files;
    add_files_below(folder, files);
    const std::vector<fs::path> programs = programs_among(files);
    if (programs.empty()) add(name, {});
    for (const fs::path& program : programs) {
      Submission& submission =
          add(programs.size() == 1 ? name : name / program.lexically_relative(folder), program);
      for (const fs::path& file : files) {
        const bool helps =
            submission.language != nullptr && (is_header(file) || language_of(file) == submission.language);
        if (helps && file != program &&
            (submission.language->is_script || std::ranges::count(programs, file) == 0)) {
          submission.companions.push_back(file);
        }
      }
      const fs::path within =
          programs.size() == 1 ? folder.filename() : program.lexically_relative(folder.parent_path());
      if (!submission.companions.empty())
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
  Submission submission = {.name = shell_quoted(command), .command = command, .selector = command};
  submission.selector.insert(submission.selector.begin(), "--");
  return submission;
}

bool is_header(const fs::path& file) { return file.extension() == ".h" || file.extension() == ".hpp"; }

std::string read_source(const fs::path& file) {
  std::string source = read_text_file(file, 4 * kMebibyte);
  // A legacy encoding is almost always in comments, and javac, python3 and rustc refuse even that.
  for (std::string_view rest = source; !rest.empty(); rest.remove_prefix(first_code_point(rest).size)) {
    if (first_code_point(rest).valid) continue;
    std::ranges::replace_if(
        source, [](unsigned char c) { return c >= 0x80; }, '_');
    break;
  }
  return source;
}

}  // namespace platemaze::internal
