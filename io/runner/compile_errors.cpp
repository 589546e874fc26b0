#include "io/runner/compile_errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/os/process/ulimits.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

constexpr std::array<std::string_view, 2> kLinkErrors = {"undefined reference", "multiple definition"};

// A compiler's output from its first error on, printable.
std::string first_error_in(std::string_view output) {
  constexpr std::size_t kLinesShown = 8;
  const std::size_t error = std::min({output.find("error:"), output.find("error["), output.find(": error "),
                                      output.find(kLinkErrors[0]), output.find(kLinkErrors[1])});
  if (error == std::string_view::npos) return printable_ends(output);
  return printable_lines(output.substr(output.rfind('\n', error) + 1), kLinesShown);
}

// Why a compiler's failure says nothing of the source, if that is so.
std::optional<std::string> fault_of_machine(const ProcessResult& ended, std::string_view diagnostics) {
  constexpr std::array<std::string_view, 9> kResourceErrors = {"memory",
                                                               "allocate",
                                                               "map segment",
                                                               "open files",
                                                               "too large",
                                                               "size limit",
                                                               "temporarily unavailable",
                                                               "internal compiler error",
                                                               "terminated"};
  if (auto fault = fault_of_confinement(ended)) return fault;
  if (const std::size_t denial = diagnostics.find(": Permission denied");
      ended.was_confined && denial != std::string_view::npos) {
    diagnostics.remove_prefix(diagnostics.rfind('\n', denial) + 1);
    return fmt::format(
        "the compiler is confined, and was refused a file (give --allow PATH if it needs it): {}",
        printable(trimmed(take_line(diagnostics)), 200));
  }
  if (contains_any(diagnostics, {"No space left on device", "Disk quota exceeded"}))
    return "the disk is too full to compile; TMPDIR chooses the folder";
  if (ended.stop == Stop::kStarved) return "the machine is too busy to compile";
  if (ended.was_killed_for_memory || contains(diagnostics, "Killed signal terminated program"))
    return "the compiler was killed, as if the machine had too little memory";
  const auto ulimit = ulimit_to_blame(ended, kCompilerLimits);
  if (ulimit && (ended.signal || contains_any(diagnostics, kResourceErrors)))
    return "the compiler failed, and " + *ulimit;
  // The shell's statuses for a command that it could not start.
  if (!ended.stop && (ended.signal || ended.exit_status == 126 || ended.exit_status == 127)) {
    return fmt::format(
        "the compiler could not run ({}): {}",
        ended.signal ? signal_name(*ended.signal) : fmt::format("exit status {}", ended.exit_status),
        printable(trimmed(diagnostics), 200));
  }
  return std::nullopt;
}

}  // namespace

NotCompiled NotCompiled::from_message(std::string message) {
  std::string_view rest = message;
  const std::size_t link_error = std::min(rest.find(kLinkErrors[0]), rest.find(kLinkErrors[1]));
  const std::size_t error = std::min(rest.find("error"), rest.find("Error"));
  if (error != std::string_view::npos || link_error != std::string_view::npos)
    rest.remove_prefix(link_error < error ? link_error : rest.rfind('\n', error) + 1);
  return {std::string(take_line(rest)), std::move(message)};
}

NotCompiled compile_failure(const ProcessResult& ended, std::string_view diagnostics) {
  if (const auto fault = fault_of_machine(ended, diagnostics)) throw SystemError(*fault);
  if (ended.stop == Stop::kFolder)
    return NotCompiled::from_message(fmt::format("the compiler wrote over {} MB", kMostInFolder >> 20));
  if (ended.stop && ended.stop != Stop::kOutput)
    return NotCompiled::from_message("the compiler ran out of time or memory");
  return NotCompiled::from_message(trimmed(diagnostics).empty() ? "the compiler failed and printed nothing"
                                                                : first_error_in(diagnostics));
}

Arguments options_wanted_by(std::string_view diagnostics) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kRemedies = {
      {{"undefined reference to `tbb::", "-ltbb"},
       {"undefined reference to `scalable_", "-ltbbmalloc"},
       {"undefined reference to `__atomic_", "-latomic"},
       {": No such file or directory\n", "-iquote{origin}"},
       {"' file not found", "-iquote{origin}"}}};
  Arguments options;
  for (const auto& [sign, option] : kRemedies) {
    if (contains(diagnostics, sign)) options.emplace_back(option);
  }
  return options;
}

std::optional<std::string> fault_of_confinement(const ProcessResult& ended) {
  if (!ended.was_confined || ended.succeeded()) return std::nullopt;
  if (ended.used_other_architecture)
    return "a 32-bit program cannot be confined; give --unconfined if you trust it";
  if (landlock_abi() > 1 || !contains(ended.errors, "cross-device link")) return std::nullopt;
  return "it moves a file between folders, which a confined program cannot do before Linux 5.19; give "
         "--unconfined if you trust it";
}

}  // namespace platemaze::internal
