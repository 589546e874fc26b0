
#include <filesystem>
#include <sstream>

#include "io/cli/commands.h"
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

TEST(Manual, ExamplesDoWhatTheyShow) {
  std::vector<std::string> pages = {source_path("README.md")};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  int count = 0;
  for (const std::string& page : pages) {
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

// The text under the heading that starts so.
std::string section_of(const std::string& page, const std::string& heading) {
  const std::size_t start = page.find("\n## " + heading);
  return start == std::string::npos ? "" : page.substr(start, page.find("\n## ", start + 1) - start);
}

TEST_F(Cli, HasEveryOptionUnderItsCommandInTheManual) {
  const std::string page = contents_of(source_path("docs/commands.md"));
  for (const Command* command : kCommands) {
    const std::string text = section_of(page, "Everywhere") + section_of(page, std::string(command->name));
    const std::vector<std::string> options = options_of(command->name);
    EXPECT_GT(options.size(), 3) << command->name;
    for (const std::string& option : options)
      EXPECT_THAT(text, testing::ContainsRegex(option + "[ `]")) << command->name;
  }
}

}  // namespace
}  // namespace platemaze::internal
