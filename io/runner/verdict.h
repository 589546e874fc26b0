#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace platemaze::internal {

// What a judge says of a run. kVerdicts has a row for each, in this order, which is also that of reports.
enum class Verdict { kAC, kWA, kTLE, kMLE, kOLE, kRE, kCE };

struct VerdictFacts {
  std::string_view name;
  std::string_view meaning;
  bool finished_normally;  // so all that the solver meant to print is there
};

inline constexpr auto kVerdicts = std::to_array<VerdictFacts>({
    {"AC", "accepted", true},
    {"WA", "wrong answer", true},
    {"TLE", "too much time", false},
    {"MLE", "too much memory", false},
    {"OLE", "too much output", false},
    {"RE", "crashed", false},
    {"CE", "did not compile", false},
});

constexpr std::string_view name_of(Verdict verdict) { return kVerdicts[static_cast<int>(verdict)].name; }
constexpr bool finished_normally(Verdict verdict) {
  return kVerdicts[static_cast<int>(verdict)].finished_normally;
}

constexpr auto names_of(Verdict /*any*/) {
  std::array<std::string_view, kVerdicts.size()> names;
  std::ranges::transform(kVerdicts, names.begin(), &VerdictFacts::name);
  return names;
}

}  // namespace platemaze::internal
