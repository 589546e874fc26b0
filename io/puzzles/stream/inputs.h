#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/base/os/files/input_file.h"

namespace platemaze::internal {

struct Input {
  std::string path;          // `-` for standard input
  std::string answers_path;  // for a test in a folder, the file with its answers, if there is one
  // As it was when it was listed. It may be opened much later, or more than once.
  std::optional<FileStamp> stamp = stamp_of(path);
};

struct TestFolder {
  std::vector<Input> tests;
  std::vector<std::string> others;  // files that are neither tests nor their answers
};

// Every NAME.in and inputN.txt in and below the folder, in natural order.
TestFolder tests_in_folder(const std::string& folder);

// No path at all is standard input. A folder stands for its tests, and must have some.
std::vector<Input> list_inputs(const std::vector<std::string>& paths);

// Of all the bytes of these stored files.
std::string checksum_of(std::span<const Input> inputs, ThreadPool& pool);

// Compares runs of digits by value, so that 2.in comes before 10.in.
bool naturally_before(std::string_view a, std::string_view b);

}  // namespace platemaze::internal
