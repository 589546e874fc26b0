#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace platemaze::internal {

// A name such as p1_r2_c3, as the text before each number and the numbers.
struct NumberedName {
  std::vector<std::string_view> labels;
  std::vector<int> numbers;

  explicit NumberedName(std::string_view name);
};

// For each cell in turn, which of these names is its column's. There is no result unless the names show their
// order, or rise as they stand.
std::optional<std::vector<std::size_t>> order_of_cells(std::span<const std::string> names);

// Whether they are the numbered names of a row's or a plate's columns, and out of order.
bool are_shuffled_part_names(std::span<const std::string> names);

constexpr const char* kUnknownPartOrder =
    "the names of the columns of cells are out of order; sort them by their numbers";
constexpr const char* kUnknownOrder =
    "the names of the 125 columns of cells do not show their order; number them from 0 to 124";

}  // namespace platemaze::internal
