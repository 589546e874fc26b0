#include "io/sets/export/test_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/search/solve.h"
#include "io/base/text/hash.h"
#include "io/base/text/strings.h"
#include "io/check/experiments/catalogue.h"
#include "io/puzzles/formats/format.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kAcceptedSource =
#include "embedded/accepted.cpp.inc"
    ;
constexpr std::string_view kValidatorSource =
#include "embedded/validator.cpp.inc"
    ;
constexpr std::string_view kAnswerValidatorSource =
#include "embedded/answer_validator.cpp.inc"
    ;
constexpr std::string_view kSolutionSlide =
#include "embedded/solution.txt.inc"
    ;
constexpr std::string_view kStatement =
#include "embedded/statement.txt.inc"
    ;
constexpr std::string_view kProblemName = "Five Plates";

// A wrong solution is the accepted one with one edit, which makes a catalogued mistake.
struct Edit {
  std::string_view mistake;
  std::string_view right;
  std::string_view wrong;
};

constexpr std::array<Edit, 5> kEdits = {{
    {"never-descends", "kDirections = 6", "kDirections = 5"},
    {"order-never-changed", "std::next_permutation(order.begin(), order.end())", "false"},
    {"blocked-corner-accepted", "(*stack[0])[0][0] == 0 || ", ""},
    {"first-path-kept", "best > 12", "best == kNone"},
    {"counts-cells", "-1 : best)", "-1 : best + 1)"},
}};

// A judge rejects a package whose wrong solution passes, so each needs a test that catches it.
void add_wrong_solutions(std::span<const Puzzle> secret, AddFile add) {
  for (const Edit& edit : kEdits) {
    const Mistake& mistake = mistake_named(edit.mistake);
    const auto catches = [&](const Puzzle& puzzle) {
      return solve_with(mistake.variants[0], puzzle) != solve(puzzle);
    };
    if (std::ranges::none_of(secret, catches)) continue;
    const std::string_view code = kAcceptedSource.substr(kAcceptedSource.find('\n'));
    add(fmt::format("submissions/wrong_answer/{}.cpp", mistake.name),
        fmt::format("// Wrong on purpose. {}{}", mistake.explanation,
                    replaced_all(code, edit.right, edit.wrong)));
  }
}

// The same tests give the same package. Version 8 is the UUID for contents of one's own design.
std::string uuid_for(std::span<const Puzzle> puzzles) {
  const std::string first = hash_of(puzzles);
  const std::string digits = first + Hash().add(first).text();
  return fmt::format("{}-{}-8{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3),
                     digits.substr(17, 3), digits.substr(20));
}

std::string statement_with(std::string_view input, std::string_view between, std::string_view end) {
  return replaced_all(replaced_all(replaced_all(kStatement, "@Input@", input), "@Output@", between), "@End@",
                      end);
}

// DOMjudge shows this, as it does not typeset LaTeX. The statement has no markup but its few formulas.
std::string statement_page() {
  std::string page = "<p>" + statement_with("</p><h2>Input</h2><p>", "</p><h2>Output</h2><p>", "") + "</p>";
  for (const auto& [old, replacement] :
       {std::pair{"\\times", "&times;"}, {"$", ""}, {"\n\n", "</p>\n<p>"}, {"<p></p>", ""}}) {
    page = replaced_all(page, old, replacement);
  }
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta "
      "charset=\"utf-8\"><title>{0}</title></head><body>\n<h1>{0}</h1>\n{1}\n</body></html>\n",
      kProblemName, page);
}

void add_problem(bool legacy, std::span<const Puzzle> puzzles, AddFile add) {
  // These are the limits of the original judge.
  constexpr int kSeconds = 2;
  constexpr int kMegabytes = 512;
  const std::string about = fmt::format(
      "name: {}\nsource: After Baekjoon Online Judge problem 16985\nuuid: {}\nlimits:\n  memory: {}\n",
      kProblemName, uuid_for(puzzles), kMegabytes);
  const std::string title = fmt::format("\\problemname{{{}}}\n\n", kProblemName);
  if (legacy) {
    add("problem.yaml", about);
    add(".timelimit", fmt::format("{}\n", kSeconds));
    add("problem_statement/problem.en.tex",
        title + statement_with("\\section*{Input}", "\\section*{Output}", ""));
  } else {
    add("problem.yaml",
        fmt::format("problem_format_version: 2025-09\ntype: pass-fail\n{}  time_limit: {}.0\n", about,
                    kSeconds));
    add("solution/solution.en.tex", kSolutionSlide);
    add("answer_validators/validator.cpp", kAnswerValidatorSource);
    add("statement/problem.en.tex",
        title + statement_with("\\begin{Input}", "\\end{Input}\n\n\\begin{Output}", "\\end{Output}"));
  }
  add("problem.html", statement_page());
  add("input_validators/validator.cpp", kValidatorSource);
  add("submissions/accepted/every-arrangement.cpp", kAcceptedSource);
}

}  // namespace

void lay_out_tests(FolderLayout layout, std::span<const Puzzle> puzzles, AddFile add) {
  const bool is_package = is_problem_package(layout);
  // A package must have a secret test, so a lone puzzle is not a sample.
  const std::size_t samples = is_package && puzzles.size() > 1 ? 1 : 0;
  // Polygon's pattern is tests/%02d, however many there are.
  const std::size_t width =
      layout == FolderLayout::kPolygon ? 2 : std::max<std::size_t>(2, std::to_string(puzzles.size()).size());
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    const std::string_view folder = layout == FolderLayout::kPolygon ? "tests/"
                                    : !is_package                    ? ""
                                    : i < samples                    ? "data/sample/"
                                                                     : "data/secret/";
    const std::string name = fmt::format("{}{:0{}}", folder, i + 1, width);
    add(layout == FolderLayout::kPolygon ? name : name + ".in", judge_text(puzzles[i]));
    add(name + (layout == FolderLayout::kPolygon ? ".a"
                : is_package                     ? ".ans"
                                                 : ".out"),
        fmt::format("{}\n", solve(puzzles[i])));
  }
  if (!is_package) return;
  add_problem(layout == FolderLayout::kIcpcLegacy, puzzles, add);
  add_wrong_solutions(puzzles.subspan(samples), add);
}

}  // namespace platemaze::internal
