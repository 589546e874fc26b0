#include "io/check/grading/class_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/base/os/files/input_file.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/process/spawn.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/encoding.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"
#include "io/puzzles/stream/compression.h"
#include "io/puzzles/stream/inputs.h"
#include "io/runner/named_files.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

bool has_build_folder_name(const fs::path& folder) {
  constexpr std::string_view kNames =
      "benches examples build debug deps dist env external obj out release target test tests third_party "
      "vendor venv x64";
  const std::string name = lower_cased(folder.filename());
  return is_listed(name, kNames) || name.starts_with("build-") || name.starts_with("build_");
}

void add_below(const fs::path& folder, bool enters_build_folders, Listing& listing) {
  for (const fs::path& entry : entries_of(folder)) {
    std::error_code gone;
    const fs::file_status status = fs::symlink_status(entry, gone);
    if (!fs::is_directory(status)) {
      (fs::is_regular_file(status) ? listing.files : listing.links).push_back(entry);
    } else if (is_made_by_tools(entry)) {
      listing.tool_folders.push_back(entry);
    } else if (!enters_build_folders && has_build_folder_name(entry)) {
      listing.build_folders.push_back(entry);
    } else {
      add_below(entry, enters_build_folders, listing);
    }
  }
}

// The escape is %XX, because a backslash would split the path. The second byte of a character may be one too.
std::string escaped_bytes(std::string_view& rest) {
  const std::size_t size = rest.substr(1).starts_with('\\') ? 2 : 1;
  std::string text;
  for (const unsigned char byte : rest.substr(0, size)) text += fmt::format("%{:02X}", byte);
  rest.remove_prefix(size);
  return text;
}

// libarchive looks neither at gzip's checksum, nor for the zeros that end a tar.
void check_gzip(const fs::path& archive, ArchiveBudget budget) {
  constexpr std::int64_t kMostForAHeader = 4096;
  auto file = std::make_unique<Lookahead>(std::make_unique<InputFile>(archive));
  if (compression_of_data(file->peek(4)) != Compression::kGzip) return;
  const auto bytes = decompress(std::move(file), Compression::kGzip, 0);
  std::vector<char> buffer(1 << 16);
  constexpr std::size_t kZerosAtTheEnd = 512;
  std::size_t zeros = 0;
  budget.bytes += budget.entries * kMostForAHeader;
  while (const std::size_t size = *bytes->read(buffer, Wait::kForever)) {
    throw_if_interrupted();
    const std::size_t last = std::string_view(buffer.data(), size).find_last_not_of('\0');
    zeros = last == std::string_view::npos ? zeros + size : size - 1 - last;
    if ((budget.bytes -= static_cast<std::int64_t>(size)) < 0)
      throw BadInput("it unpacks to more than the limit");
  }
  if (zeros < kZerosAtTheEnd) throw BadInput("it is cut short or damaged");
}

}  // namespace

std::vector<fs::path> entries_of(const fs::path& folder) {
  std::vector<std::pair<std::string, fs::path>> named;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    const std::string name = as_typed(entry->path().filename().native());
    if (!name.starts_with('.') && !is_listed(name, "__MACOSX __pycache__ Thumbs.db"))
      named.emplace_back(name, *entry);
  }
  if (error)
    throw BadInput("cannot read the folder " + printable(folder.filename().native()) + ": " +
                   error.message());
  std::ranges::sort(named, [](const auto& a, const auto& b) { return naturally_before(a.first, b.first); });
  std::vector<fs::path> entries(named.size());
  std::ranges::transform(named, entries.begin(), [](const auto& each) { return each.second; });
  return entries;
}

bool is_made_by_tools(const fs::path& folder) {
  const std::string name = folder.filename();
  if (is_listed(name, "node_modules site-packages CMakeFiles") || name.starts_with("cmake-build-"))
    return true;
  std::error_code missing;
  const auto has = [&](const char* mark) { return fs::exists(folder / mark, missing); };
  // A build may also be made among the sources.
  return has("pyvenv.cfg") || has("conda-meta") || has("CACHEDIR.TAG") ||
         (has("CMakeCache.txt") && !has("CMakeLists.txt"));
}

Listing list_below(const fs::path& folder, bool enters_build_folders) {
  Listing listing;
  add_below(folder, enters_build_folders, listing);
  return listing;
}

void find_project(SourceCode& code, const fs::path& persons_folder) {
  constexpr int kMostLevels = 3;
  // Go leaves a file with such a line out of its package.
  if (!code.language->project ||
      (is_readable_file(code.entry) && contains(read_start_of(code.entry, kMebibyte), "build ignore")))
    return;
  fs::path folder =
      (persons_folder.empty() ? fs::absolute(code.entry).lexically_normal() : code.entry).parent_path();
  std::optional<fs::path> top;
  // The outermost is a workspace, if there are several.
  for (int level = 1;; ++level, folder = folder.parent_path()) {
    if (fs::is_regular_file(fs::symlink_status(folder / code.language->project->manifest))) top = folder;
    if (persons_folder.empty()
            ? top || level == kMostLevels
            : folder.lexically_relative(persons_folder) == "." || !folder.has_relative_path())
      break;
  }
  if (top) code.project = {*top, list_below(*top, true).files};
}

bool is_program(const fs::path& file) {
  return is_runnable(fs::absolute(file)) && (is_script(file) || is_machine_code(file));
}

std::vector<RefusedEntry> ArchiveOpener::open(const fs::path& archive, const fs::path& folder,
                                              ArchiveBudget& budget) {
  check_gzip(archive, budget);
  return unpack(archive, folder, budget, [this](std::span<std::string> names) { convert(names); });
}

std::string ArchiveOpener::shown(const fs::path& path) {
  fs::path whole;
  for (std::string name : path) {
    if (!is_utf8(name)) convert({&name, 1});
    whole /= name;
  }
  return printable(as_typed(whole.native()));
}

// macOS writes UTF-8 without marking it, and many bytes in a row are seldom that by chance. Any other
// code page would be a guess, which could give a person's mark to another name.
void ArchiveOpener::convert(std::span<std::string> names) {
  if (names.empty()) return;
  const bool are_utf8 = std::ranges::all_of(names, is_utf8);
  for (std::string& name : names)
    name = converted(name, encoding_.value_or(are_utf8 ? "UTF-8" : "ASCII"), escaped_bytes);
  if (encoding_ || std::exchange(has_warned_, true)) return;
  tell_user(
      fmt::format("the archive does not give the encoding of some file names, so they are {}, as in {}. If "
                  "that looks wrong, give --encoding, such as --encoding CP949 for Korean Windows",
                  are_utf8 ? "read as UTF-8" : "escaped", printable(names[0])));
}

}  // namespace platemaze::internal
