#include <fmt/format.h>

#include <algorithm>

#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/cli/commands.h"
#include "io/cli/help.h"
#include "io/cli/suggestions.h"

namespace platemaze::internal {
namespace {

bool takes_value(const std::string& word) {
  return word.starts_with('-') && std::ranges::any_of(kCommands, [&](const Command* command) {
           return CommandLine(*command).takes_value(word);
         });
}

// Options may come before the command's name, and their values may look like one.
std::vector<std::string>::iterator find_command(std::vector<std::string>& arguments) {
  if (arguments.empty() || !arguments[0].starts_with('-')) return arguments.begin();
  for (auto word = arguments.begin() + 1; word != arguments.end(); ++word) {
    if (command_named(*word) != nullptr && !takes_value(word[-1])) return word;
  }
  return arguments.end();
}

// Removes the command's name from the arguments. With none, the command is `solve`.
const Command& take_command(std::vector<std::string>& arguments) {
  const auto name = find_command(arguments);
  if (name == arguments.end()) return kSolveCommand;
  const Command* command = command_named(*name);
  if (command == nullptr)
    throw BadUsage(
        fmt::format("there is no command {}{}", quoted_excerpt(*name), suggestion_for_command(*name)));
  arguments.erase(name);
  return *command;
}

int run(std::vector<std::string> arguments) {
  std::string help_command = "platemaze --help";
  try {
    const std::string first = arguments.empty() ? "" : arguments[0];
    if (first == "--version") return print(version());
    if (first == "--man-page") return print(man_page());
    if (first == "--complete") return print(completions_for(std::span(arguments).subspan(1)));
    if (first == "help" || first == "--help" || first == "-h") {
      if (arguments.size() == 1) return print(overview());
      arguments = {arguments[1], "--help"};
    }
    if (arguments.empty() && stdin_is_terminal()) return print(overview());
    const Command& command = take_command(arguments);
    help_command = fmt::format("platemaze {} --help", command.name);
    return CommandLine(command).run(std::move(arguments));
  } catch (const Interrupted&) {
    return kInterrupted;
  } catch (const BadUsage& error) {
    tell_user(fmt::format("{}\nSee `{}`.", error.what(), help_command));
    return kBadInput;
  } catch (const BadInput& error) {
    tell_user(error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    tell_user("out of memory");
    return kSystemFailed;
  } catch (const std::exception& error) {
    tell_user(printable(error.what()));
    return kSystemFailed;
  }
}

}  // namespace
}  // namespace platemaze::internal

int main(int argc, char** argv) {
  using namespace platemaze::internal;
  reserve_standard_streams();
  const std::vector<std::string> arguments(argv + std::min(argc, 1), argv + argc);
  // This is not left to the command, as its name or the option's may be mistyped.
  const auto ours = std::ranges::find(arguments, "--");
  const bool is_bisecting =
      std::any_of(arguments.begin(), ours, [](const std::string& word) { return word.starts_with("--bis"); });
  handle_signals(is_bisecting ? kStopsBisecting : kSystemFailed);
  const int status = run(arguments);
  end_if_interrupted();
  return is_bisecting && (status == kBadInput || status == kSystemFailed) ? kStopsBisecting : status;
}
