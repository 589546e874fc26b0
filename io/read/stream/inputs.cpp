#include "io/read/stream/inputs.h"

#include <algorithm>
#include <filesystem>
#include <optional>
#include <tuple>

#include "io/text/errors.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDigits = "0123456789";

// Removes a run of digits or one other character, and returns a key that sorts it.
std::tuple<char, std::size_t, std::string_view> take_sort_key(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
  text.remove_prefix(piece.size());
  if (digits == 0) return {piece[0], 0, piece};
  piece.remove_prefix(std::min(piece.find_first_not_of('0'), piece.size()));
  return {'0', piece.size(), piece};
}

std::optional<Input> as_test(const fs::path& path) {
  // Dot files include the `._1.in` that macOS adds to archives.
  if (path.filename().string().starts_with('.')) return std::nullopt;
  const bool compressed = path.extension() == ".gz" || path.extension() == ".zst";
  fs::path name = compressed ? fs::path(path).replace_extension() : path;
  if (name.extension() != ".in") return std::nullopt;
  for (const char* extension : {".out", ".ans"}) {
    name.replace_extension(extension);
    for (const char* suffix : {"", ".gz", ".zst"}) {
      if (fs::exists(name.string() + suffix)) return Input{path, name.string() + suffix};
    }
  }
  return Input{path, {}};
}

}  // namespace

std::vector<Input> tests_in_folder(const std::string& folder) {
  std::vector<Input> tests;
  try {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_directory()) continue;
      if (auto test = as_test(entry.path())) tests.push_back(*std::move(test));
    }
  } catch (const fs::filesystem_error& error) {
    throw BadInput("cannot read the folder " + printable(folder) + ": " + error.code().message());
  }

  std::ranges::sort(tests, naturally_before, &Input::path);
  return tests;
}

bool naturally_before(std::string_view a, std::string_view b) {
  const bool plainly_before = a < b;
  while (!a.empty() && !b.empty()) {
    if (const auto order = take_sort_key(a) <=> take_sort_key(b); std::is_neq(order))
      return std::is_lt(order);
  }
  return a.empty() && b.empty() ? plainly_before : a.empty();
}

std::vector<Input> list_inputs(const std::vector<std::string>& paths) {
  if (paths.empty()) return {{"-", {}}};
  std::vector<Input> inputs;
  for (const std::string& path : paths) {
    std::error_code left_to_open;
    if (path != "-" && fs::is_directory(path, left_to_open)) {
      const std::vector<Input> tests = tests_in_folder(path);
      if (tests.empty()) throw BadInput("the folder " + printable(path) + " has no NAME.in files");
      inputs.insert(inputs.end(), tests.begin(), tests.end());
    } else {
      inputs.push_back({path, {}});
    }
  }
  return inputs;
}

}  // namespace platemaze::internal
