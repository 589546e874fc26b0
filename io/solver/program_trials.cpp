#include "io/solver/program_trials.h"

#include <algorithm>
#include <set>

#include "io/formats/puzzle_text.h"
#include "io/os/files/paths.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// Nothing if the machine is not up to it. A later try will say why.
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
