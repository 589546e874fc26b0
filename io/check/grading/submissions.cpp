#include "io/check/grading/submissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "io/base/os/files/paths.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/check/grading/class_files.h"
#include "io/puzzles/stream/endings.h"
#include "io/runner/programs.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;
using Kind = decltype(Submission::kind);

constexpr ArchiveBudget kClassBudget = {2048 * kMebibyte, 200'000};
constexpr ArchiveBudget kPersonBudget = {256 * kMebibyte, 50'000};
constexpr int kDeepestArchives = 3;  // within one person's work
constexpr const char* kLinkReason = "it is a link, which is not followed; put the file itself there";

// The name, or else "name (2)" and so on: the first that is not yet taken.
std::string take_name(const std::string& wanted, std::set<std::string>& taken) {
  std::string name = wanted;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{} ({})", wanted, copy);
  return name;
}

Unusable unsupported_language(std::string_view language, const fs::path& file) {
  return {
      fmt::format("{0} is not a built-in language; add it with --language {0}={1} --run '{0}=COMMAND "
                  "{{source}}', and --compile if it needs that",
                  language, printable(file.extension().native()))};
}

Unusable bad_archive(const std::string& cause) { return {"the archive cannot be used: " + cause}; }
Unusable bad_archive(const RefusedEntry& entry) {
  return bad_archive(fmt::format("{}: {}", printable(entry.name), entry.reason));
}

// What one person handed in.
struct PersonsFiles {
  struct Item {
    fs::path file;  // within the person's folder or archive
    Kind kind;
    std::vector<std::string> unreferenced_sources;
    fs::path folder;  // that it is in, as a whole
  };

  std::vector<Item> items;
  std::vector<std::string> passed_over;
  ArchiveBudget budget = kPersonBudget;
};

class SubmissionFinder {
 public:
  SubmissionFinder(const std::vector<Language>& languages, const RunOptions& options, fs::path scratch,
                   const std::optional<std::string>& encoding)
      : languages_(languages), options_(options), scratch_(std::move(scratch)), opener_(encoding) {}

  std::string shown(const fs::path& path) { return opener_.shown(path); }

  // The submissions are named as if this were the only operand.
  std::vector<Submission> find_in(const std::string& path) {
    std::error_code error;
    if (!fs::exists(path, error))
      throw BadInput(
          fmt::format("there is no file or folder {}; to run a command, put it after --", printable(path)));
    operand_ = path.starts_with('-') ? "./" + path : path;
    names_.clear();
    if (fs::is_directory(path)) {
      add_class(path, {});
    } else if (archive_stem(path) || kind_of_archive(path)) {
      add_class_archive(path);
    } else {
      std::optional<Kind> kind = kind_of_file(path);
      if (auto* const code = kind ? std::get_if<SourceCode>(&*kind) : nullptr) find_project(*code, {});
      if (!kind && !is_runnable(fs::absolute(path))) throw BadInput(not_a_solver(path));
      found_.push_back({shown(path), kind.value_or(Executable{path}), {operand_}, shown(path), shown(path)});
    }
    if (found_.empty()) throw BadInput(fmt::format("{} has no solvers in it", printable(path)));
    return std::exchange(found_, {});
  }

 private:
  [[nodiscard]] std::string not_a_solver(const std::string& path) const {
    std::string titles;
    for (const Language& language : languages_) (titles += titles.empty() ? "" : ", ") += language.title;
    return fmt::format(
        "{} is not a program, or a source in a known language ({}). Add its language with --language, or put "
        "the command that runs it after --",
        printable(path), titles);
  }

  [[nodiscard]] const Language* language_of(const fs::path& file) const {
    const auto language =
        std::ranges::find_if(languages_, [&](const Language& l) { return l.has_source(file); });
    return language == languages_.end() ? nullptr : &*language;
  }

  // Classifies a file that stands alone.
  [[nodiscard]] std::optional<Kind> kind_of_file(const fs::path& file) const {
    if (const Language* language = language_of(file)) return SourceCode{language, file, {}};
    if (is_program(file)) return Executable{file};
    if (const auto language = other_language_of(file)) return unsupported_language(*language, file);
    return std::nullopt;
  }

  fs::path new_folder() { return scratch_ / std::to_string(++folders_made_); }

  // Archives often wrap everything in one folder. That is the class, unless it is one person's project.
  void add_class_archive(const fs::path& archive) {
    const fs::path top = new_folder();
    ArchiveBudget budget = kClassBudget;
    std::vector<RefusedEntry> refused;
    try {
      refused = opener_.open(archive, top, budget);
    } catch (const BadInput& error) {
      throw BadInput(fmt::format("{}: {}", printable(archive.native()), bad_archive(error.what()).reason));
    }
    fs::path folder = top;
    for (std::vector<fs::path> entries; (entries = entries_of(folder)).size() == 1 &&
                                        fs::is_directory(fs::symlink_status(entries[0])) &&
                                        has_several_people(entries[0]);)
      folder = entries[0];
    for (RefusedEntry& entry : refused) {
      const fs::path within =
          fs::path(entry.name).lexically_normal().lexically_relative(folder.lexically_relative(top));
      if (!within.empty() && *within.begin() != "..") entry.name = within;
    }
    add_class(folder, refused);
  }

  bool has_several_people(const fs::path& folder) {
    const std::vector<fs::path> files = list_below(folder, false).files;
    if (std::ranges::any_of(files, [](const fs::path& file) { return archive_stem(file).has_value(); }))
      return true;
    PersonsFiles work;
    add_tree(folder, {}, 0, work);
    return work.items.size() > 1;
  }

  // An entry that could not be unpacked makes its owner's work unusable, or else gets a row of its own.
  void add_class(const fs::path& folder, std::vector<RefusedEntry> refused) {
    if (refused.empty() && is_one_project(folder)) {
      PersonsFiles work;
      add_tree(folder, {}, 0, work);
      for (PersonsFiles::Item& item : work.items) item.folder.clear();
      return add_person(operand_, {}, work);
    }
    for (const fs::path& entry : entries_of(folder)) {
      const fs::path name = entry.filename();
      const auto is_theirs = [&](const RefusedEntry& each) {
        return !each.name.empty() && *fs::path(each.name).begin() == name;
      };
      if (const auto first_refused = std::ranges::find_if(refused, is_theirs);
          first_refused != refused.end()) {
        add_person(name, name, {{{{}, bad_archive(*first_refused)}}});
        std::erase_if(refused, is_theirs);
      } else {
        add_class_entry(entry);
      }
    }
    for (const RefusedEntry& entry : refused)
      add_person(entry.name, entry.name, {{{{}, bad_archive(entry)}}});
  }

  // A grader may keep a project of their own beside a class, so its programs must be where a project has
  // them.
  [[nodiscard]] bool is_one_project(const fs::path& folder) const {
    return std::ranges::any_of(languages_, [&](const Language& language) {
      if (!language.project || !fs::exists(folder / language.project->manifest)) return false;
      const std::vector<SourceCode> programs = find_programs(list_below(folder, false).files, language);
      return programs.size() == 1 ||
             (!programs.empty() && std::ranges::all_of(programs, [&](const SourceCode& code) {
               return is_within(code.entry, folder / "src") || is_within(code.entry, folder / "cmd");
             }));
    });
  }

  void add_class_entry(const fs::path& entry) {
    const fs::path name = entry.filename();
    std::error_code gone;
    const fs::file_status status = fs::symlink_status(entry, gone);
    const auto stem = fs::is_regular_file(status) ? archive_stem(name) : std::nullopt;
    PersonsFiles work;
    if (fs::is_symlink(status)) {
      work.items = {{{}, Unusable{kLinkReason}}};
    } else if (stem) {
      add_archive(entry, {}, 1, work);
    } else if (fs::is_directory(status) && (!is_made_by_tools(entry) || has_own_source(entry))) {
      add_tree(entry, {}, 0, work);
    } else if (const auto kind = fs::is_regular_file(status) ? kind_of_file(entry) : std::nullopt) {
      work.items = {{{}, *kind}};
    } else if (fs::is_regular_file(status) && may_be_someones_work(name)) {
      work.items = {{{}, Unusable{"it is not a source, a program or an archive of a known kind"}}};
    } else {
      return tell_user(
          fmt::format("skipping {}, which is not a source or a program", shown(fs::path(operand_) / name)));
    }
    const std::size_t before = found_.size();
    add_person(stem.value_or(name), name, work);
    for (Submission& submission : std::span(found_).subspan(before)) submission.class_entry = entry;
  }

  // A class may also hold the grader's own notes and tests, or a course site's files.
  [[nodiscard]] bool may_be_someones_work(const fs::path& name) const {
    return is_listed(lower_cased(name.extension()), ".alz .egg .jar .class") ||
           (name.extension() == ".txt" && language_of(name.stem()) != nullptr);
  }

  // A person may have made their environment in the very folder that they work in.
  [[nodiscard]] bool has_own_source(const fs::path& folder) const {
    return std::ranges::any_of(entries_of(folder),
                               [&](const fs::path& file) { return language_of(file) != nullptr; });
  }

  void add_person(const fs::path& wanted_name, const fs::path& entry, PersonsFiles work) {
    const std::string person = take_name(shown(wanted_name), names_);
    if (work.items.empty()) work.items = {{{}, EmptyFolder{}}};
    for (const PersonsFiles::Item& item : work.items) {
      const std::string name = work.items.size() == 1 ? person : person + '/' + shown(item.file);
      Submission& submission = found_.emplace_back(Submission{name,
                                                              item.kind,
                                                              {operand_, "--only", name},
                                                              person,
                                                              std::nullopt,
                                                              work.passed_over,
                                                              item.unreferenced_sources,
                                                              {},
                                                              item.folder});
      if (!std::holds_alternative<EmptyFolder>(item.kind))
        submission.file = shown(item.file.empty() ? entry : entry / item.file);
    }
  }

  void add_archive(const fs::path& archive, const fs::path& prefix, int depth, PersonsFiles& work) {
    if (depth > kDeepestArchives)
      return work.items.push_back(
          {prefix, bad_archive(fmt::format("it is nested inside {} other archives, which is the limit",
                                           kDeepestArchives))});
    const fs::path folder = new_folder();
    try {
      const std::vector<RefusedEntry> refused = opener_.open(archive, folder, work.budget);
      if (refused.empty()) return add_tree(folder, prefix, depth, work);
      work.items.push_back({prefix, bad_archive(refused[0])});
    } catch (const BadInput& error) {
      work.items.push_back({prefix, bad_archive(error.what())});
    }
    fs::remove_all(folder);
  }

  // Looks in a folder such as `build` only if the rest has nothing to run.
  void add_tree(const fs::path& folder, const fs::path& prefix, int depth, PersonsFiles& work) {
    try {
      Listing listing = list_below(folder, false);
      const auto is_work = [&](const fs::path& file) {
        return language_of(file) != nullptr || other_language_of(file) || archive_stem(file);
      };
      if (std::ranges::none_of(listing.files, is_work)) listing = list_below(folder, true);
      add_listed(listing, folder, prefix, depth, work);
    } catch (const BadInput& unreadable) {
      work.items.push_back({prefix, Unusable{unreadable.what()}});
    }
  }

  // Each file ends up as a solver, as part of one, or among those passed over.
  void add_listed(const Listing& listing, const fs::path& folder, const fs::path& prefix, int depth,
                  PersonsFiles& work) {
    const auto within = [&](const fs::path& file) { return prefix / file.lexically_relative(folder); };
    const std::size_t before = work.items.size();
    std::set<fs::path> used;
    const auto add = [&](const fs::path& file, Kind kind) {
      work.items.push_back({within(file), std::move(kind), {}, folder});
      used.insert(file);
    };
    for (const Language& language : languages_) {
      std::vector<SourceCode> guessed = find_programs(listing.files, language);
      for (SourceCode& code : guessed) find_project(code, folder);
      for (const SourceCode& code : confirm_programs(guessed, options_)) {
        if (code.project) used.insert(code.project->folder / language.project->manifest);
        add(code.entry, code);
        for (const Companion& companion : code.companions) {
          if (companion.is_used || companion.is_compiled) used.insert(companion.file);
          if (!companion.is_used && companion.is_compiled)
            work.items.back().unreferenced_sources.push_back(shown(within(companion.file)));
        }
      }
    }
    std::set<std::string_view> unsupported;
    for (const fs::path& file : listing.files) {
      const auto other =
          language_of(file) == nullptr && !is_program(file) ? other_language_of(file) : std::nullopt;
      // Compilers leave lists of dependencies with the extension of D.
      const bool is_byproduct = file.extension() == ".d" && work.items.size() > before;
      if (other && !is_byproduct && unsupported.insert(*other).second)
        add(file, unsupported_language(*other, file));
      if (archive_stem(file) && used.insert(file).second) add_archive(file, within(file), depth + 1, work);
    }
    // A binary, or else a link, counts only if nothing else does.
    const bool has_source = work.items.size() > before;
    for (const fs::path& file : listing.files) {
      if ((!has_source || (language_of(file) == nullptr && other_language_of(file))) && is_program(file))
        add(file, Executable{file});
    }
    if (work.items.size() == before && !listing.links.empty()) add(listing.links[0], Unusable{kLinkReason});
    std::ranges::stable_sort(std::span(work.items).subspan(before), {}, &PersonsFiles::Item::file);
    for (const auto* rest : {&listing.files, &listing.links, &listing.build_folders, &listing.tool_folders}) {
      for (const fs::path& file : *rest) {
        if (!used.contains(file)) work.passed_over.push_back(shown(within(file)));
      }
    }
  }

  const std::vector<Language>& languages_;
  const RunOptions& options_;
  fs::path scratch_;
  ArchiveOpener opener_;
  int folders_made_ = 0;
  std::string operand_;
  std::set<std::string> names_;
  std::vector<Submission> found_;
};

// The file or folder that has all of a submission's work.
fs::path place_of(const Submission& submission) {
  if (!submission.own_folder.empty()) return real_path(submission.own_folder);
  if (const auto* const code = std::get_if<SourceCode>(&submission.kind)) return real_path(code->entry);
  if (const auto* const executable = std::get_if<Executable>(&submission.kind))
    return real_path(executable->file);
  return {};
}

// Tells each solver what is not its own, and gives one that stands alone the rest of the sources that it
// names.
void isolate(std::vector<Submission>& submissions) {
  const auto places = std::make_shared<std::vector<fs::path>>();
  std::ranges::transform(submissions, std::back_inserter(*places), place_of);
  for (Submission& submission : submissions) {
    submission.belongs_to_another_solver = [places, own = place_of(submission)](const fs::path& path) {
      return std::ranges::any_of(*places, [&, real = real_path(path)](const fs::path& place) {
        return (is_within(real, place) || is_within(place, real)) && !is_within(real, own);
      });
    };
    auto* const code = std::get_if<SourceCode>(&submission.kind);
    if (code == nullptr || !code->companions.empty() || !submission.own_folder.empty()) continue;
    if (code->project) std::erase_if(code->project->files, submission.belongs_to_another_solver);
    // In a class's own folder, JSON is more likely to be the grader's than a module.
    code->companions = sources_named_by(code->entry, *code->language, [&](const fs::path& file) {
      return submission.belongs_to_another_solver(file) ||
             (!submission.class_entry.empty() && file.extension() == ".json");
    });
  }
}

}  // namespace

std::vector<Submission> find_submissions(const std::vector<std::string>& paths,
                                         const std::vector<Language>& languages, const RunOptions& options,
                                         const fs::path& scratch,
                                         const std::optional<std::string>& encoding) {
  SubmissionFinder finder(languages, options, scratch, encoding);
  std::vector<Submission> all;
  std::set<std::string> names;
  for (const std::string& path : paths) {
    const bool needs_prefix = paths.size() > 1 && (fs::is_directory(path) || archive_stem(path));
    const std::string prefix = needs_prefix ? finder.shown(fs::path(path) / "") : "";
    for (Submission& submission : finder.find_in(path)) {
      submission.name = take_name(prefix + submission.name, names);
      submission.person.insert(0, prefix);
      if (submission.file) submission.file->insert(0, prefix);
      all.push_back(std::move(submission));
    }
  }
  isolate(all);
  return all;
}

}  // namespace platemaze::internal
