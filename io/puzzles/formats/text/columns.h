#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What names say of a table's columns, or of a JSON object's members. A name may be in any letter case, and
// have spaces, dots or dashes for its underscores.
namespace platemaze::internal {

using Names = std::span<const std::string>;

// The usual names for a column that holds whole puzzles.
constexpr std::string_view kCellNames = "cells plates maze grid cube board input puzzle";

// The form in which names are compared.
std::string plain_name(std::string_view name);

// The column whose name comes first in a list such as "id index".
std::optional<std::size_t> find_column(Names names, std::string_view list);

bool names_cells(std::string_view name);
// A name such as `answer` or `min_moves`.
bool names_answers(std::string_view name);
// A name such as `id` or `time_ms`, which is known to be neither.
bool names_something_else(std::string_view name);

// The columns of so many cells, in the cells' order. Their names differ only in one number, or give the
// plate, the row and the column. It is empty if there are no such names.
std::vector<std::size_t> numbered_columns(Names names, std::size_t count);

// The column that the user has named, or else the one that is named for answers. Throws BadInput if there
// are several.
std::optional<std::size_t> answer_column(Names names, std::string_view wanted);

// For a message, such as `"id" and "note"`.
std::string list_of_names(Names names);

}  // namespace platemaze::internal
