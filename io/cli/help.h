#pragma once

#include <span>
#include <string>

#include "io/cli/command_line.h"

// What the program says about itself, all made from the commands' own definitions.
namespace platemaze::internal {

// Writes to standard output, and succeeds.
ExitStatus print(const std::string& text);

std::string overview();
std::string help_for(const CommandLine& line);
std::string version();
std::string man_page();

// What the last of these words could be completed to, one to a line. They follow the program's name.
std::string completions_for(std::span<const std::string> typed);

}  // namespace platemaze::internal
