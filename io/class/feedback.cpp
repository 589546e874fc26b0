#include "io/class/feedback.h"

#include <fmt/format.h>

#include <set>

#include "io/text/unicode.h"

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

std::vector<FeedbackPage> to_feedback(const Report& report) {
  std::set<std::string> people;
  for (const SolverResult& result : report.solvers) people.insert(result.person);
  std::vector<FeedbackPage> pages;
  pages.reserve(people.size());
  std::set<std::string> taken;
  for (const std::string& person : people)
    pages.push_back({file_name_for(person, taken), page_for_author(report, person)});
  return pages;
}

}  // namespace platemaze::internal
