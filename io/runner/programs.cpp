#include "io/runner/programs.h"

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "io/base/os/files/paths.h"
#include "io/base/text/errors.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/format.h"
#include "io/runner/solver.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

using Indices = std::set<std::size_t>;

bool is_text(const fs::path& file) {
  try {
    return read_source(file).find('\0') == std::string::npos;
  } catch (const BadInput&) {
    return false;
  }
}

// A person's sources and headers in one language, and which of them use which.
class Project {
 public:
  Project(std::span<const fs::path> files, const Language& language) : language_(language) {
    for (const fs::path& file : files) {
      if (!language.has_source(file) && !language.has_header(file)) continue;
      try {
        files_.push_back({file, language.outline(file.filename().native(), read_source(file))});
      } catch (const BadInput&) {
        // As an entry point, it gets a row that says what is wrong.
        if (language.has_source(file))
          files_.push_back({file, {.starts_program = true, .reads_input = true}});
      }
    }
    for (File& file : files_) file.uses = imports_of(file);
    for (const fs::path& file : files) {
      if (!language.has_source(file) && !language.has_header(file)) add_if_named(file);
    }
  }

  [[nodiscard]] std::vector<SourceCode> programs() const {
    const Indices entries = entry_points();
    std::vector<SourceCode> programs;
    for (const std::size_t entry : entries) {
      SourceCode& code = programs.emplace_back(SourceCode{&language_, files_[entry].path, {}});
      code.may_be_helper =
          language_.is_script && !is_named_main(entry) && std::ranges::any_of(files_, [&](const File& other) {
            return !other.outline.is_test && other.uses.contains(entry);
          });
      const Indices used = used_from(entry);
      for (std::size_t i = 0; i < files_.size(); ++i) {
        const Outline& outline = files_[i].outline;
        const bool is_another_program =
            !language_.is_script && (entries.contains(i) || outline.starts_program || outline.is_test);
        const bool is_included =
            std::ranges::any_of(used, [&](std::size_t user) { return includes(files_[user], files_[i]); });
        // A header may have its code in a source of the same name, but not in one that has a `main` of its
        // own.
        const bool is_named = used.contains(i) && (files_[entry].outline.includes.empty() || is_included ||
                                                   !outline.starts_program);
        if (i == entry || (is_another_program && !is_named)) continue;
        code.companions.push_back(
            {files_[i].path, is_source(i) && !language_.is_script && !is_included, used.contains(i)});
      }
    }
    return programs;
  }

 private:
  struct File {
    fs::path path;
    Outline outline;
    Indices uses;
  };

  [[nodiscard]] bool is_source(std::size_t i) const { return language_.has_source(files_[i].path); }
  [[nodiscard]] bool is_named_main(std::size_t i) const {
    const std::string stem = lower_cased(files_[i].path.stem());
    return stem == "main" || stem == "__main__" || stem == "program";
  }
  static bool includes(const File& user, const File& file) {
    return user.outline.includes.contains(file.path.filename().native());
  }

  // A file of data goes with the sources that have its name in a string.
  void add_if_named(const fs::path& data) {
    bool is_named = false;
    for (File& file : files_) {
      if (!file.outline.named_files.contains(data.filename().native())) continue;
      if (!std::exchange(is_named, true) && !is_text(data)) return;
      file.uses.insert(files_.size());
    }
    if (is_named) files_.push_back({data, {}});
  }

  // Of several files with one name, those in the importer's own folder are meant.
  [[nodiscard]] Indices imports_of(const File& importer) const {
    const auto is_beside = [&](const File& file) {
      return file.path.parent_path() == importer.path.parent_path();
    };
    Indices found;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const fs::path& path = files_[i].path;
      const bool is_package = stands_for_its_folder(path);
      const bool is_named =
          importer.outline.imports.contains(path.stem().native()) ||
          (is_package && importer.outline.imports.contains(path.parent_path().filename().native()));
      const auto is_nearer = [&](const File& other) {
        return other.path.filename() == path.filename() && is_beside(other);
      };
      if (is_named && &files_[i] != &importer &&
          (is_package || is_beside(files_[i]) || std::ranges::none_of(files_, is_nearer)))
        found.insert(i);
    }
    return found;
  }

  // Gives the file itself, and all that it uses directly or indirectly.
  [[nodiscard]] Indices used_from(std::size_t start) const {
    Indices used = {start};
    for (std::vector<std::size_t> waiting = {start}; !waiting.empty();) {
      const std::size_t next = waiting.back();
      waiting.pop_back();
      for (const std::size_t i : files_[next].uses) {
        if (used.insert(i).second) waiting.push_back(i);
      }
    }
    return used;
  }

  // Whether another file makes it a part of itself. Tests do not count. One named `main` is a program
  // whatever uses it, such as a scratch file. So may one that reads the input be, unless a `main`
  // uses it.
  [[nodiscard]] bool is_helper(std::size_t i) const {
    const Outline& outline = files_[i].outline;
    for (std::size_t user = 0; user < files_.size(); ++user) {
      const File& other = files_[user];
      if (other.outline.is_test || !other.uses.contains(i) ||
          (!other.outline.includes.empty() && !includes(other, files_[i])))
        continue;
      const bool outranks_it = is_named_main(i) && outline.starts_program &&
                               (!is_named_main(user) || files_[i].uses.contains(user));
      const bool stands_alone = language_.is_script ? outline.reads_input && !is_named_main(user)
                                                    : other.outline.includes.empty() &&
                                                          (!other.outline.starts_program ||
                                                           (outline.reads_input && !is_named_main(user)));
      if (!outranks_it && !stands_alone) return true;
    }
    return false;
  }

  // A source is one if it starts a program and is no helper. Of scripts, which all could, those that read the
  // input are. If no source is, the likeliest still earns the compiler's opinion.
  [[nodiscard]] Indices entry_points() const {
    Indices sources;
    for (std::size_t i = 0; i < files_.size(); ++i) {
      if (is_source(i)) sources.insert(i);
    }
    const auto narrow = [&](const auto& wanted) {
      Indices kept = sources;
      std::erase_if(kept, std::not_fn(wanted));
      if (!kept.empty()) sources = kept;
      return !kept.empty();
    };
    narrow([&](std::size_t i) { return !files_[i].outline.is_test; });
    narrow([&](std::size_t i) { return !is_helper(i); });
    const bool has_entry = narrow([&](std::size_t i) { return files_[i].outline.starts_program; });
    const auto reads_input = [&](std::size_t i) {
      return std::ranges::any_of(used_from(i),
                                 [&](std::size_t used) { return files_[used].outline.reads_input; });
    };
    if (language_.is_script) narrow([&](std::size_t i) { return reads_input(i) || is_named_main(i); });
    if (has_entry || sources.empty()) return sources;
    narrow([&](std::size_t i) { return is_named_main(i); });
    return {*sources.begin()};
  }

  const Language& language_;
  std::vector<File> files_;
};

// Gives nothing if the machine cannot run the trial. A later try will say why.
template <class Result>
std::optional<Result> try_solver(const SourceCode& code, const RunOptions& options,
                                 Result (*trial)(Solver&)) {
  try {
    Supervisor supervisor(1);
    const Submission submission = {.kind = code};
    Solver solver(submission, options, supervisor);
    return trial(solver);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  } catch (const SpawnError&) {
    return std::nullopt;
  }
}

bool answers_a_puzzle(Solver& solver) {
  if (solver.compile()) return false;
  const ProcessResult ended =
      solver.run({.input = source_of(judge_text(kOpenPuzzle)), .limits = solver.limits()});
  return !ended.ignored_input && (!ended.output.empty() || !ended.succeeded());
}

// A source of the project's that is no target is part of one. But a person may also keep programs beside it.
void take_targets(const SourceCode& guess, std::span<const Target> targets,
                  std::vector<SourceCode>& programs) {
  const Language& language = *guess.language;
  std::erase_if(programs, [&](const SourceCode& code) {
    return std::ranges::count(targets, code.entry, &Target::entry) == 0 &&
           (is_within(real_path(code.entry), real_path(guess.project->folder / "src")) ||
            !language.outline("", read_source(code.entry)).starts_program);
  });
  for (const Target& target : targets) {
    if (std::ranges::count(programs, target.entry, &SourceCode::entry) > 0) continue;
    SourceCode& code = programs.emplace_back(guess);
    code.entry = target.entry;
    code.companions.push_back({guess.entry, true, false});
    std::erase_if(code.companions, [&](const Companion& each) { return each.file == target.entry; });
  }
}

}  // namespace

std::vector<SourceCode> find_programs(std::span<const fs::path> files, const Language& language) {
  return Project(files, language).programs();
}

std::vector<SourceCode> confirm_programs(const std::vector<SourceCode>& guessed, const RunOptions& options) {
  std::vector<SourceCode> programs = guessed;
  std::set<fs::path> projects;
  for (const SourceCode& code : guessed) {
    if (code.may_be_helper && programs.size() > 1 &&
        !try_solver<bool>(code, options, answers_a_puzzle).value_or(true))
      std::erase_if(programs, [&](const SourceCode& each) { return each.entry == code.entry; });
    if (!code.project || code.language->project->read_targets == nullptr ||
        !projects.insert(code.project->folder).second)
      continue;
    const auto targets =
        try_solver<std::vector<Target>>(code, options, [](Solver& solver) { return solver.list_targets(); });
    if (targets && !targets->empty()) take_targets(code, *targets, programs);
  }
  return programs;
}

}  // namespace platemaze::internal
