#pragma once

#include <map>
#include <string>
#include <string_view>

#include "io/base/os/process/spawn.h"

// Commands as text. No shell ever sees them, so a name with spaces or a `$` stays one argument.
namespace platemaze::internal {

// Splits at spaces outside quotes. Throws std::invalid_argument.
Arguments split_command(std::string_view text);

// Replaces each {name}. A word that is nothing else may become several, or none.
using Placeholders = std::map<std::string, Arguments, std::less<>>;
Arguments filled_in(const Arguments& command, const Placeholders& placeholders);

// The text is printable, and safe to paste into bash.
std::string shell_quoted(const Arguments& command);

}  // namespace platemaze::internal
