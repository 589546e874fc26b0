
#include <filesystem>
#include <nlohmann/json.hpp>
#include <regex>
#include <set>
#include <sstream>

#include "io/base/text/strings.h"
#include "tests/io/cli/cli_test.h"

namespace platemaze::internal {
namespace {

// In a `console` block, a line after `$ ` is run, and must print the lines that follow it; `...` stands
// for any text. It must succeed, unless it ends in `# exits N`.
struct Example {
  std::string command;
  std::string output;
};

std::vector<Example> examples_in(const std::string& page) {
  std::vector<Example> examples;
  std::istringstream lines(contents_of(page));
  bool in_block = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      examples.push_back({line.substr(2), ""});
    } else if (in_block) {
      examples.back().output += line + '\n';
    }
  }
  return examples;
}

bool matches(std::string_view text, std::string_view pattern) {
  const std::size_t gap = pattern.find("...");
  if (gap == std::string_view::npos) return text == pattern;
  if (!text.starts_with(pattern.substr(0, gap))) return false;
  const bool whole_line = gap == 0 || pattern[gap - 1] == '\n';
  for (std::size_t at = gap; at <= text.size(); ++at) {
    if (matches(text.substr(at), pattern.substr(gap + (whole_line ? 4 : 3)))) return true;
  }
  return false;
}

std::vector<std::string> pages() {
  std::vector<std::string> paths = {source_path("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") paths.push_back(entry.path());
  }
  return paths;
}

TEST(Manual, ExamplesDoWhatTheyShow) {
  int count = 0;
  for (const std::string& page : pages()) {
    const Sandbox sandbox;
    ASSERT_EQ(sandbox.run(R"(ln -s "$ROOT"/{docs,io,scripts,tests} .)").status, 0);
    for (const auto& [command, output] : examples_in(page)) {
      const std::size_t exits = command.find("# exits ");
      const Ran ran = sandbox.run("exec 2>&1\n" + command);
      EXPECT_EQ(ran.status, exits == std::string::npos ? 0 : std::stoi(command.substr(exits + 8)))
          << command << '\n'
          << ran.out;
      EXPECT_TRUE(matches(ran.out, output)) << page << ": " << command << '\n' << ran.out;
      ++count;
    }
  }
  EXPECT_GT(count, 20);
}

// The places of a report's fields. A list's items count as one, and so do the answers that are counted.
std::set<std::string> fields_of(const std::string& report) {
  std::set<std::string> fields;
  const auto flat = nlohmann::json::parse(report).flatten();
  for (const auto& field : flat.items())
    fields.insert(std::regex_replace(field.key(), std::regex("/-?[0-9]+"), "") + '/');
  return fields;
}

// An object may be null on another machine, so its members are not required.
void expect_among(const std::set<std::string>& fields, const std::set<std::string>& others) {
  for (const std::string& field : fields) {
    const auto is_alike = [&](const std::string& other) {
      return other.starts_with(field) || field.starts_with(other);
    };
    EXPECT_TRUE(std::ranges::any_of(others, is_alike)) << field;
  }
}

TEST_F(Cli, HasASampleOfEachReport) {
  output_of(R"("$ROOT"/scripts/sample-reports .)");
  for (const std::string name : {"check.json", "verify.json", "survey.json", "scale.json", "bench.json"}) {
    const auto now = fields_of(output_of("cat " + name));
    const auto sample = fields_of(contents_of(source_path("docs/reports/" + name)));
    expect_among(now, sample);
    expect_among(sample, now);
  }
}

TEST(Manual, LinksLeadSomewhere) {
  const std::regex link(R"(\]\(([^)#]*)#?([^)]*)\))");
  int count = 0;
  for (const std::filesystem::path page : pages()) {
    const std::string text = contents_of(page);
    for (std::sregex_iterator found(text.begin(), text.end(), link), end; found != end; ++found, ++count) {
      const std::string target =
          lower_cased(contents_of(found->length(1) == 0 ? page : page.parent_path() / found->str(1)));
      if (found->length(2) == 0) continue;
      EXPECT_THAT(target, HasSubstr("# " + replaced_all(found->str(2), "-", " ") + '\n')) << page;
    }
  }
  EXPECT_GT(count, 20);
}

}  // namespace
}  // namespace platemaze::internal
