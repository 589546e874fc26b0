#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/reference/checker.h"
#include "io/puzzles/formats/text/columns.h"

// Reads a witness, whether it stands in a file of answers or beside its puzzle.
namespace platemaze::internal {

constexpr std::array<std::string_view, 3> kWitnessParts = {"order", "turns", "path"};

// The column of each part. It is empty unless all are there, as a set may have an `order` or a `path` of its
// own.
std::vector<std::size_t> witness_columns(Names names);

// Makes the witness if there is none yet. Throws BadInput.
void set_witness_part(std::optional<reference::StatedWitness>& witness, std::string_view part,
                      std::string_view text);

}  // namespace platemaze::internal
