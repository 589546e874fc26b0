#include "io/runner/permissions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/base/os/files/paths.h"
#include "io/base/os/terminal/terminal.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 10> kKeptVariables = {
    "PATH",         "LANG",  "RAYON_NUM_THREADS", "GOMAXPROCS",        "RUSTUP_TOOLCHAIN", "LD_LIBRARY_PATH",
    "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH",    "CPLUS_INCLUDE_PATH"};

constexpr std::string_view kBubblewrapRecipe =
    R"sh(env -i PATH=/usr/bin:/bin "$(command -v platemaze)" check submissions/ --unconfined --wrapper 'bwrap
  --unshare-all --die-with-parent --setenv HOME {work} --ro-bind /usr /usr --symlink usr/bin /bin
  --symlink usr/lib /lib --symlink usr/lib64 /lib64 --ro-bind /etc /etc --proc /proc --dev /dev --tmpfs /tmp
  --ro-bind {folder} {folder} --bind {work} {work}')sh";

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find_first_of(separators);
    if (end != 0 && !text.empty()) pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

// The word itself, and its parts, as in -Wl,-rpath,/opt/lib or NAME=/a:/b.
std::vector<std::string_view> pieces_of(std::string_view word) {
  std::vector<std::string_view> pieces = {word, word.substr(word.find('=') + 1)};
  std::ranges::copy(split_at(word, "=,:;'\" "), std::back_inserter(pieces));
  // An option may be joined to its path, as in -I/opt/include.
  for (std::string_view& piece : pieces) {
    const std::size_t end = piece.find_first_of("/{.");
    if ((piece.starts_with('-') || piece.starts_with('@')) && end != std::string_view::npos)
      piece.remove_prefix(end);
  }
  return pieces;
}

}  // namespace

bool can_confine(std::span<const Submission> submissions, const ConfinementOptions& confinement) {
  if (std::ranges::none_of(submissions, [&](const Submission& each) { return confinement.applies_to(each); }))
    return true;
  const auto obstacle = obstacle_to_confining();
  if (obstacle) {
    tell_user(fmt::format(
        "nothing was run, because this machine cannot confine solvers: {}.\n"
        "For code that you trust, give --unconfined, or set PLATEMAZE_UNCONFINED=1.\n"
        "For other people's code, use Linux 5.13 or later with Landlock on, or run it inside bubblewrap:\n{}",
        *obstacle, kBubblewrapRecipe));
  }
  return !obstacle;
}

Permissions::Permissions(const Submission& submission, const ConfinementOptions& confinement,
                         const Arguments& wrapper, fs::path folder, Supervisor& supervisor)
    : submission_(submission), folder_(std::move(folder)), supervisor_(supervisor) {
  readable_ = {confinement.allowed.begin(), confinement.allowed.end()};
  readable_.insert(folder_);
  allow_if_safe(submission.own_folder);
  keep_variables(confinement.variables);
  for (const fs::path& path : confinement.allowed) {
    if (is_runnable(path)) allow_tool(path);
  }
  allow_typed(wrapper, {});
  const auto* const code = std::get_if<SourceCode>(&submission.kind);
  if (code == nullptr) return;
  const Language& language = *code->language;
  allow_typed(language.user_words, fs::absolute(code->entry).parent_path());
  allow_tool(language.run[0]);
  if (!language.compile.empty()) allow_tool(language.compile[0]);
  if (code->project) allow_tool(language.project->build[0]);
}

void Permissions::keep_variables(const Arguments& names) {
  for (const std::string& setting : our_environment()) {
    const std::string name = setting.substr(0, setting.find('='));
    const auto is_among = [&](const auto& list) { return std::ranges::count(list, name) > 0; };
    if (!name.starts_with("LC_") && !name.starts_with("OMP_") && !is_among(kKeptVariables) &&
        !is_among(names))
      continue;
    variables_[name] = variable(name);
    // A variable such as CPATH lists folders of libraries.
    if (!name.ends_with("PATH") || name == "PATH") continue;
    for (const std::string_view folder : split_at(variables_[name], ":")) {
      if (folder.starts_with('/')) allow_if_safe(folder);
    }
  }
}

// What the user names is allowed, except that {origin} must not open a class to its members.
void Permissions::allow_typed(const Arguments& words, const fs::path& origin) {
  for (const std::string& word : words) {
    for (const std::string_view piece : pieces_of(word)) {
      const std::string path = filled_in({std::string(piece)}, {{"origin", {origin}}})[0];
      if (path != piece && !submission_.class_entry.empty()) {
        allow_if_safe(path);
      } else if (path.starts_with('/')) {
        readable_.insert(path);
      }
      if (is_runnable(path)) allow_tool(path);
    }
  }
}

void Permissions::allow_tool(const std::string& command) {
  if (!tools_.insert(command).second ||
      submission_.belongs_to_another_solver(find_program(command).value_or("")))
    return;
  const Tool& tool = tool_named(command, supervisor_);
  for (const fs::path& path : tool.paths) allow_if_safe(path);
  for (const std::string& helper : tool.helpers) allow_tool(helper);
  if (tool.shim_and_real) {
    const auto& [shim, real] = *tool.shim_and_real;
    std::string folders;
    for (const std::string_view each : split_at(variables_["PATH"], ":"))
      folders += fmt::format(":{}{}", fs::path(each) / "" == fs::path(shim) / "" ? real + ':' : "", each);
    variables_["PATH"] = folders.erase(0, 1);
  }
  for (const PackageStore& store : tool.stores) {
    const std::string moved = variable(store.variable);
    const fs::path users = moved.empty() ? fs::path(variable("HOME")) / store.folder : fs::path(moved);
    variables_[store.variable] = folder_ / store.folder;
    for (const std::string& part : store.parts) {
      if (allow_if_safe(users / part))
        package_links_[folder_ / store.folder / part] = real_path(users / part);
    }
  }
}

// A path that we worked out ourselves must not expose the user's files or another solver's. Returns whether
// it may be read.
bool Permissions::allow_if_safe(const fs::path& path) {
  const fs::path real = real_path(path);
  if (real.empty() || is_system_file(real)) return !real.empty();
  if (holds_users_files(real) || submission_.belongs_to_another_solver(real)) return false;
  readable_.insert(real);
  return true;
}

std::vector<fs::path> Permissions::allow_program(const fs::path& program) {
  // What a compiler built could be a link to any file.
  if (!is_within(program, folder_)) allow_if_safe(program);
  for (const std::string& tool : tools_named_in(program)) allow_tool(tool);
  std::vector<fs::path> libraries = libraries_of(program, supervisor_);
  std::erase_if(libraries, [&](const fs::path& library) {
    return !allow_if_safe(library) || is_system_file(real_path(library));
  });
  return libraries;
}

// Python finds a module by listing its folder.
void Permissions::allow_imports_beside(const fs::path& module) {
  const fs::path folder = real_path(module).parent_path();
  if (submission_.class_entry.empty() && !is_within(real_path(variable("HOME")), folder))
    listable_.push_back(folder);
}

void Permissions::link_packages() const {
  for (const auto& [link, target] : package_links_) {
    fs::create_directories(link.parent_path());
    fs::create_symlink(target, link);
  }
}

void Permissions::confine(Launch& launch, const fs::path& work) const {
  launch.confined_to = {{readable_.begin(), readable_.end()}, work, listable_};
  Arguments settings = {"HOME=" + work.native()};
  for (const auto& [name, value] : variables_) settings.push_back(name + '=' + value);
  launch.settings.insert(launch.settings.begin(), settings.begin(), settings.end());
}

}  // namespace platemaze::internal
