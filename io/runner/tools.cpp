#include "io/runner/tools.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "io/base/os/files/input_file.h"
#include "io/base/os/files/paths.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/runner/named_files.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr Limits kTrialLimits = {20, 4096};

// What a tool needs besides the usual folders of its installation.
struct KnownTool {
  Arguments names;   // without any version at the end
  Arguments locate;  // arguments that make it print the real program or its root, and then other folders
  Arguments parts;   // from the real program's folder
  Arguments helpers;
  std::vector<PackageStore> stores;
};

const KnownTool* known_tool(const fs::path& program) {
  static const std::vector<KnownTool> tools = {
      {.names = {"gcc", "g++", "cc", "c++", "clang", "clang++"}, .helpers = {"as", "ld"}},
      // -S leaves out editable installs, whose folders are whole projects of the user's.
      {.names = {"python", "pypy"},
       .locate = {"-I", "-S", "-c",
                  R"(import sys; print(sys.executable, sys.base_prefix + "/lib", *sys.path, sep="\n"))"},
       .stores = {{"PYTHONUSERBASE", ".local", {"lib"}}}},
      {.names = {"node"}, .locate = {"-p", "process.execPath"}, .parts = {"../ssl/openssl.cnf"}},
      {.names = {"go"}, .locate = {"env", "GOROOT"}, .stores = {{"GOPATH", "go", {"pkg/mod"}}}},
      // rustup's shims stay, as a project may choose its own toolchain.
      {.names = {"rustc", "cargo"},
       .helpers = {"rustc", "cc"},
       .stores = {{"RUSTUP_HOME", ".rustup", {"settings.toml", "toolchains"}},
                  {"CARGO_HOME", ".cargo", {"registry", "git"}}}},
      {.names = {"java", "javac"}, .parts = {"../conf", "../release"}},
      {.names = {"kotlinc"}, .parts = {"../build.txt"}},
      {.names = {"mono"}, .parts = {"../etc/mono"}},
      {.names = {"dotnet"}, .parts = {"."}},
  };
  std::string name = program.filename();
  name.erase(name.find_last_not_of("0123456789.-") + 1);
  const auto known = std::ranges::find_if(
      tools, [&](const KnownTool& each) { return std::ranges::count(each.names, name) > 0; });
  return known == tools.end() ? nullptr : &*known;
}

bool is_installed(const fs::path& program) {
  const fs::path folder = program.parent_path().filename();
  return folder == "bin" || folder == "sbin" || folder == "shims";
}

// In a home or a project, even `bin` and `share` have more than the tool.
void add_installation(const fs::path& program, Tool& tool) {
  tool.paths.push_back(program);
  if (!is_installed(program)) return;
  const fs::path prefix = program.parent_path().parent_path();
  const bool is_personal = holds_users_files(prefix) || prefix.filename() == ".local";
  for (const fs::path& folder : installed_under(prefix)) {
    const std::string name = folder.filename();
    if (!is_personal || name.starts_with("lib") || name == "include") tool.paths.push_back(folder);
  }
  tool.paths.push_back(prefix / "pyvenv.cfg");
  if (program.parent_path().filename() != "shims") return;
  for (const char* part : {"shims", "plugins", "version", "versions"}) tool.paths.push_back(prefix / part);
}

void add_program(const fs::path& program, Supervisor& supervisor, Tool& tool) {
  const fs::path real = real_path(program);
  add_installation(program, tool);
  add_installation(real, tool);
  std::ranges::copy(tools_named_in(real), std::back_inserter(tool.helpers));
  if (!is_system_file(real))
    std::ranges::copy(libraries_of(real, supervisor), std::back_inserter(tool.paths));
  if (const KnownTool* const known = known_tool(program)) {
    for (const std::string& part : known->parts) tool.paths.push_back(real.parent_path() / part);
  }
}

// The tool runs as the user, in an empty folder, so that no solver's file can choose what it starts.
void locate_real_program(const fs::path& program, Arguments question, Supervisor& supervisor, Tool& tool) {
  const ScratchFolder empty;
  question.insert(question.begin(), program);
  const ProcessResult ended = supervisor.run({.launch = {question, empty.path()}, .limits = kTrialLimits});
  std::string_view lines = ended.output;
  if (!ended.succeeded() || !lines.starts_with('/')) return;
  fs::path real = take_line(lines);
  if (fs::is_directory(real)) real = tool.paths.emplace_back(real) / "bin" / program.filename();
  while (!lines.empty()) tool.paths.emplace_back(take_line(lines));
  if (real == program) return;
  add_program(real, supervisor, tool);
  tool.shim_and_real = {program.parent_path(), real.parent_path()};
}

Tool find_tool(const std::string& command, Supervisor& supervisor) {
  Tool tool;
  const auto found = find_program(command);
  if (!found) return tool;
  const fs::path program = fs::absolute(*found);
  add_program(program, supervisor, tool);
  const KnownTool* const known = known_tool(program);
  if (known == nullptr) return tool;
  std::ranges::copy(known->helpers, std::back_inserter(tool.helpers));
  tool.stores = known->stores;
  const bool is_system_program = is_system_file(real_path(program)) && is_machine_code(program);
  if (!known->locate.empty() && !is_system_program)
    locate_real_program(program, known->locate, supervisor, tool);
  return tool;
}

}  // namespace

const Tool& tool_named(const std::string& command, Supervisor& supervisor) {
  static std::mutex mutex;
  static std::map<std::string, Tool> tools;
  const std::scoped_lock lock(mutex);
  if (!tools.contains(command)) tools.emplace(command, find_tool(command, supervisor));
  return tools.at(command);
}

// The script may be a solver's, so it cannot have the user's own scripts just by naming them.
Arguments tools_named_in(const fs::path& script) {
  Arguments tools;
  if (!is_script(script)) return tools;
  for (const std::string& word : paths_in(read_start_of(script, kMebibyte))) {
    if (contains(word, "/") && !(word.starts_with('/') && is_installed(word))) continue;
    const fs::path program = find_program(word).value_or("");
    if (!program.empty() && (is_machine_code(program) || known_tool(program) != nullptr ||
                             program.parent_path().filename() == "shims"))
      tools.push_back(word);
  }
  return tools;
}

// ldd may run some of the program's code. So it may write nothing, and only libraries are taken from what it
// says, in lines such as `libm.so.6 => /lib/libm.so.6 (0x7f...)`.
std::vector<fs::path> libraries_of(const fs::path& program, Supervisor& supervisor) {
  std::vector<fs::path> libraries;
  if (!is_machine_code(program) || !is_runnable("ldd")) return libraries;
  const ProcessResult ended = supervisor.run(
      {.launch = {.arguments = {"ldd", real_path(program)},
                  .folder = "/",
                  .settings = {"PATH=" + variable("PATH"), "LD_LIBRARY_PATH=" + variable("LD_LIBRARY_PATH")},
                  .confined_to = FileAccess{{"/"}}},
       .limits = kTrialLimits});
  const std::string listed = replaced_all(replaced_all(ended.output, " => ", "\n"), " (0x", "\n");
  for (std::string_view lines = listed; !lines.empty();) {
    const std::string_view line = trimmed(take_line(lines));
    if (line.starts_with('/') && is_machine_code(line)) libraries.emplace_back(line);
  }
  return libraries;
}

bool holds_users_files(const fs::path& folder) {
  return std::ranges::any_of(
      std::array<fs::path, 3>{variable("HOME"), ".", temporary_folder()},
      [&](const fs::path& each) { return is_within(real_path(each), real_path(folder)); });
}

}  // namespace platemaze::internal
