#include "io/puzzles/stream/inputs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <libdeflate.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <optional>
#include <set>
#include <tuple>

#include "io/base/os/terminal/terminal.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/hash.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

// Removes a run of digits or one other character, and returns a key that sorts it.
std::tuple<char, std::size_t, std::string_view> take_sort_key(std::string_view& text) {
  const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
  std::string_view piece = text.substr(0, std::max<std::size_t>(digits, 1));
  text.remove_prefix(piece.size());
  if (digits == 0) return {piece[0], 0, piece};
  piece.remove_prefix(std::min(piece.find_first_not_of('0'), piece.size()));
  return {'0', piece.size(), piece};
}

// With or without compression.
std::optional<std::string> first_that_exists(const std::vector<fs::path>& names) {
  for (const fs::path& name : names) {
    for (const char* suffix : {"", ".gz", ".zst"}) {
      if (fs::exists(name.string() + suffix)) return name.string() + suffix;
    }
  }
  return std::nullopt;
}

// The same word as "input", in the same letter case.
std::string output_for(const std::string& name) {
  return (name[0] == 'i'   ? "output"
          : name[1] == 'n' ? "Output"
                           : "OUTPUT") +
         name.substr(std::string_view("input").size());
}

// NAME.in has its answers in NAME.out or NAME.ans. inputN.txt has them in outputN.txt, which is beside it
// or in a folder `output` beside its folder `input`.
std::optional<Input> as_test(const fs::path& path) {
  const bool compressed = path.extension() == ".gz" || path.extension() == ".zst";
  const fs::path name = compressed ? fs::path(path).replace_extension() : path;
  const std::string extension = lower_cased(name.extension());
  std::vector<fs::path> answers;
  if (extension == ".in") {
    for (const char* other : {".out", ".ans", ".OUT", ".ANS"})
      answers.push_back(fs::path(name).replace_extension(other));
  } else {
    const std::string stem = lower_cased(name.stem());
    const std::size_t number = stem.starts_with("input")
                                   ? stem.find_first_not_of("_-. ", std::string_view("input").size())
                                   : std::string::npos;
    if (extension != ".txt" || number == std::string::npos ||
        stem.find_first_not_of(kDigits, number) != std::string::npos)
      return std::nullopt;
    const fs::path folder = name.parent_path();
    answers.push_back(folder / output_for(name.filename()));
    if (lower_cased(folder.filename()).starts_with("input"))
      answers.push_back(folder.parent_path() / output_for(folder.filename()) / answers[0].filename());
  }
  return Input{path, first_that_exists(answers).value_or("")};
}

// Every file in and below the folder, but not what editors and archivers hide there. A link to a folder is
// followed, last, unless that folder has been seen.
std::vector<fs::path> files_below(const fs::path& top) {
  std::vector<fs::path> files;
  std::set<fs::path> seen;
  for (std::deque<fs::path> folders = {top}; !folders.empty();) {
    const fs::path folder = folders.front();
    folders.pop_front();
    if (!seen.insert(fs::canonical(folder)).second) continue;
    const std::set<fs::directory_entry> entries(fs::directory_iterator(folder), {});
    for (const fs::directory_entry& entry : entries) {
      const std::string name = entry.path().filename();
      std::error_code broken_link;
      if (name.starts_with('.') || name == "__MACOSX") continue;
      if (!entry.is_directory(broken_link)) {
        files.push_back(entry);
      } else if (entry.is_symlink()) {
        folders.push_back(entry);
      } else {
        folders.push_front(entry);
      }
    }
  }
  return files;
}

}  // namespace

TestFolder tests_in_folder(const std::string& folder) {
  TestFolder found;
  try {
    for (const fs::path& file : files_below(folder)) {
      if (const auto test = as_test(file)) {
        found.tests.push_back(*test);
      } else {
        found.others.push_back(file);
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw BadInput("cannot read the folder " + printable(error.path1().native()) + ": " +
                   error.code().message());
  }
  std::set<std::string> answers;
  for (const Input& test : found.tests) answers.insert(test.answers_path);
  std::erase_if(found.others, [&](const std::string& file) { return answers.contains(file); });
  std::ranges::sort(found.tests, naturally_before, &Input::path);
  std::ranges::sort(found.others, naturally_before);
  return found;
}

std::string checksum_of(std::span<const Input> inputs, ThreadPool& pool) {
  Hash hash;
  for (const Input& input : inputs) {
    const InputFile file(input.path);
    file.require_unchanged(input.stamp);
    const std::uint64_t size = file.size().value_or(0);
    std::vector<std::uint32_t> sums((size + kMebibyte - 1) / kMebibyte);
    pool.for_each(sums.size(), [&](std::size_t part) {
      thread_local ReadBuffer buffer;
      const std::uint64_t begin = part * kMebibyte;
      const std::string_view bytes =
          file.read_at(begin, std::min<std::uint64_t>(kMebibyte, size - begin), buffer);
      sums[part] = libdeflate_crc32(0, bytes.data(), bytes.size());
    });
    hash.add(fmt::format("{} {};", size, fmt::join(sums, " ")));
  }
  return hash.text();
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
      const auto [tests, others] = tests_in_folder(path);
      if (tests.empty())
        throw BadInput("the folder " + printable(path) + " has no NAME.in files, nor any inputN.txt");
      // A test is there to be run, so an empty one has been lost.
      for (const Input& test : tests) {
        if (test.stamp && test.stamp->size == 0)
          throw BadInput("the test " + printable(test.path) + " is empty");
      }
      if (!others.empty()) {
        tell_user(fmt::format("skipping {} not named NAME.in or inputN.txt, such as {}",
                              counted(others.size(), "file"), printable(others[0])));
      }
      inputs.insert(inputs.end(), tests.begin(), tests.end());
    } else {
      inputs.push_back({path, {}});
    }
  }
  return inputs;
}

}  // namespace platemaze::internal
