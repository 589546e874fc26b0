#pragma once

#include <string>

#include "io/formats/chunk.h"

// From a parsed JSON value to its cells.
namespace platemaze::internal {

// Where in the text it stops being JSON that we can read, and why. Nothing after that can be trusted.
struct NotJson {
  const char* at;
  std::string cause;
};

// These throw NotJson, or BadInput if the value is JSON but its cells are spoilt.
void add_json_puzzle(std::string_view text, Tokens& tokens, const ScanOptions& options);
void add_json_rows(std::string_view text, Tokens& tokens);

// The first run of cells in a value that is long enough to be most of a puzzle, whatever keys part them.
// Empty if there is none.
std::string cells_within(std::string_view value);

}  // namespace platemaze::internal
