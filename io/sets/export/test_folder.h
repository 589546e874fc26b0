#pragma once

#include <span>
#include <string>

#include "engine/core/function_ref.h"
#include "engine/core/puzzle.h"

namespace platemaze::internal {

enum class FolderLayout { kPairs, kPolygon, kIcpcLegacy, kIcpc2025 };

constexpr bool is_problem_package(FolderLayout layout) {
  return layout == FolderLayout::kIcpcLegacy || layout == FolderLayout::kIcpc2025;
}

using AddFile = FunctionRef<void(const std::string& relative_path, std::string_view contents)>;

// Produces each file of a folder of tests, with their answers.
void lay_out_tests(FolderLayout layout, std::span<const Puzzle> puzzles, AddFile add);

}  // namespace platemaze::internal
