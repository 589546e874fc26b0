#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {

class Check : public Cli {
 protected:
  // Runs `check`, which must leave nothing running or in the temporary folder, and gives its report.
  nlohmann::json check(const std::string& arguments, int status = 1) {
    const std::string budget =
        arguments.find("--experiment-budget") == std::string::npos ? "--experiment-budget 40 " : "";
    last = run("mkdir -p tmp; TMPDIR=$PWD/tmp MARK=$SANDBOX platemaze check --json report " +
               (kForTests + budget) + arguments);
    EXPECT_EQ(last.status, status) << arguments << '\n' << last.out << last.err;
    expect_nothing_left();
    return nlohmann::json::parse(read("report"));
  }

  // The report's words, however they are wrapped.
  [[nodiscard]] std::string said() const {
    std::istringstream words(last.out);
    std::string text;
    for (std::string word; words >> word;) text += word + ' ';
    return text;
  }

  void expect_nothing_left() {
    // The text names a file for what is too long to show.
    for (const auto& file : std::filesystem::directory_iterator(path("tmp")))
      EXPECT_THAT(named_ += last.out, HasSubstr(file.path().filename().native()));
    EXPECT_EQ(run(R"(grep -lsz "^MARK=$SANDBOX$" /proc/[0-9]*/environ)").out, "");
  }

  void write_script(const std::string& name, const std::string& body) {
    write(name, "#!/bin/bash\n" + body + '\n');
    std::filesystem::permissions(path(name), std::filesystem::perms::owner_all);
  }

  // Each solver's name and verdict, with no time spent on explaining.
  std::string verdicts_of(const std::string& arguments, int status) {
    const nlohmann::json report = check("--shrink-budget 0 --experiment-budget 0 " + arguments, status);
    std::string verdicts;
    for (const nlohmann::json& solver : report["solvers"])
      verdicts += solver["name"].get<std::string>() + ' ' +
                  (solver["verdict"].is_null() ? "none" : solver["verdict"].get<std::string>()) + ';';
    return verdicts;
  }

  // A copy of a right solver with one edit.
  void write_edited(const std::string& name, const std::string& right_solver, const std::string& old = "",
                    const std::string& replacement = "") {
    std::string source = contents_of(source_path(right_solver));
    write(name, source.replace(source.find(old), old.size(), replacement));
  }

  // Solvers may run platemaze, and are marked so that any left running can be found.
  static constexpr const char* kForTests = "--env MARK --allow $BUILD/platemaze ";

  // An explanation is the same on every machine only if runs, and not seconds, end the search for it.
  static constexpr const char* kUntimed = " --explain-time 3600";

  static constexpr const char* kCpp = "io/sets/export/package/accepted.cpp";
  static constexpr const char* kJava = "tests/data/solvers/Maze.java";
  static constexpr const char* kPython = "tests/data/solvers/maze.py";

  Ran last;

 private:
  std::string named_;
};

}  // namespace platemaze::internal
