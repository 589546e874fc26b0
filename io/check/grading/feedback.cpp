#include "io/check/grading/feedback.h"

#include <fmt/format.h>

#include <set>

#include "io/base/os/files/input_file.h"
#include "io/base/text/strings.h"
#include "io/puzzles/stream/output.h"

namespace platemaze::internal {

// Safe in any folder and on any system, and unlike the names before it in any letter case.
static std::string file_name_for(std::string_view person, std::set<std::string>& taken) {
  constexpr std::size_t kLongest = 200;
  std::string stem;
  for (std::size_t size = 0; !person.empty() && stem.size() < kLongest; person.remove_prefix(size)) {
    size = first_code_point(person).size;
    const bool is_unsafe =
        person.substr(0, 1).find_first_of(stem.empty() ? R"(/\:*?"<>|.-)" : R"(/\:*?"<>|)") == 0;
    stem += is_unsafe ? "_" : person.substr(0, size);
  }
  std::string name = stem + ".html";
  for (int copy = 2; !taken.insert(lower_cased(name)).second; ++copy)
    name = fmt::format("{} ({}).html", stem, copy);
  return name;
}

void write_feedback(const Report& report, const std::filesystem::path& folder) {
  std::set<std::string> people;
  for (const SolverResult& result : report.solvers) people.insert(result.person);
  std::set<std::string> taken;
  for (const std::string& person : people) {
    const std::filesystem::path page = folder / file_name_for(person, taken);
    if (!report.interrupted || !stamp_of(page)) write_file(page, page_for_author(report, person));
  }
}

}  // namespace platemaze::internal
