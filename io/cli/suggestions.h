#pragma once

#include <span>
#include <string>

#include "io/cli/command_line.h"
#include "io/runner/submission.h"

// What a user probably meant. Nothing here changes what a command does.
namespace platemaze::internal {

// The end of a message about a word that is no command, or that this command does not take. It may be empty.
std::string suggestion_for_command(const std::string& word);
std::string suggestion_for_word(const CommandLine& line, const std::string& word);

// The error, or a better one if it is about an operand that belongs elsewhere.
std::string with_suggestion(const std::string& error, const CommandLine& line,
                            std::span<const std::string> operands);

// A class may be kept in Git too, so a repository is not refused.
void tell_if_repository(std::span<const std::string> folders, std::span<const Submission> submissions);

}  // namespace platemaze::internal
