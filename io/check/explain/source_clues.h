#pragma once

#include <optional>
#include <string>

#include "io/runner/solver.h"

// What a solver's source shows about a failure. Each text is printable.
namespace platemaze::internal {

// "maze.cpp, line 12: the text of that line".
std::string quote_line(const SourceCopy& source, std::size_t line);

// The first line that seems to open a file, other than a standard stream.
std::optional<std::string> find_opened_file(const Solver& solver);

// Advice for C or C++ that compiles once some standard headers are included. It is compiled so, to be sure.
std::optional<std::string> find_missing_headers(const Solver& solver, const NotCompiled& failure);

}  // namespace platemaze::internal
