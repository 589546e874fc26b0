#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <span>

#include "io/runner/submission.h"
#include "io/runner/tools.h"

namespace platemaze::internal {

// What the user's options say of confinement.
struct ConfinementOptions {
  bool is_on = true;
  std::vector<std::filesystem::path> allowed;
  Arguments variables;  // by name

  // A command that the user typed is theirs, as it would be under `time`.
  [[nodiscard]] bool applies_to(const Submission& submission) const {
    return is_on && (submission.language() != nullptr || std::holds_alternative<Executable>(submission.kind));
  }
};

// Whether this machine can confine those of these that must be. If not, it tells the user what to do.
bool can_confine(std::span<const Submission> submissions, const ConfinementOptions& confinement);

// What one confined solver and its compiler may read, and the variables that they get.
class Permissions {
 public:
  // The folder is the solver's private one.
  Permissions(const Submission& submission, const ConfinementOptions& confinement, const Arguments& wrapper,
              std::filesystem::path folder, Supervisor& supervisor);

  // Adds a program of the solver's own, with its libraries or its tools. Returns the libraries that are not
  // the system's.
  std::vector<std::filesystem::path> allow_program(const std::filesystem::path& program);

  // Lets a Python file that the solver's script runs find its modules.
  void allow_imports_beside(const std::filesystem::path& module);

  // Links the user's packages into the private folder, where the tools are told to look.
  void link_packages() const;

  // It may write in that folder, which is also its home.
  void confine(Launch& launch, const std::filesystem::path& work) const;

 private:
  void keep_variables(const Arguments& names);
  void allow_typed(const Arguments& words, const std::filesystem::path& origin);
  void allow_tool(const std::string& command);
  bool allow_if_safe(const std::filesystem::path& path);

  const Submission& submission_;
  std::filesystem::path folder_;
  Supervisor& supervisor_;
  std::set<std::filesystem::path> readable_;
  std::vector<std::filesystem::path> listable_;
  std::set<std::string> tools_;
  std::map<std::string, std::string> variables_;
  std::map<std::filesystem::path, std::filesystem::path> package_links_;  // each with its target
};

}  // namespace platemaze::internal
