#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "engine/kernel/kernel.h"
#include "io/cli/commands.h"
#include "io/system/input_file.h"
#include "io/system/output.h"
#include "io/system/signals.h"
#include "io/system/terminal.h"
#include "io/text/escaping.h"

namespace platemaze::internal {
namespace {

constexpr std::array kCommands = {&kSolveCommand,   &kCensusCommand, &kShowCommand,     &kGenerateCommand,
                                  &kConvertCommand, &kVerifyCommand, &kValidateCommand, &kExportCommand,
                                  &kCheckCommand,   &kMergeCommand,  &kScaleCommand};

const Command* command_named(std::string_view name) {
  const auto* const found = std::ranges::find(kCommands, name, &Command::name);
  return found == kCommands.end() ? nullptr : *found;
}

std::string overview() {
  std::string text =
      "Solves the plate-stacking maze, millions of puzzles a second.\n"
      "Usage: platemaze COMMAND [OPTIONS]\n\nCommands:\n";
  for (const Command* command : kCommands)
    text += fmt::format("  {:10}{}\n", command->name, command->summary);
  return text +
         "\n`platemaze COMMAND --help` lists a command's options; `platemaze --version` names the kernel.\n"
         "\nExamples:\n"
         "  platemaze solve puzzles.txt\n"
         "  platemaze < puzzle.txt\n";
}

std::string version() {
  std::string usable;
  for (const KernelChoice& choice : kernel_choices()) {
    if (choice.supported) usable += fmt::format(" {}", choice.kernel->name);
  }
  return fmt::format("platemaze {}\nkernel: {}\navailable kernels:{}\n", PLATEMAZE_VERSION,
                     best_kernel().name, usable);
}

// Removes the command's name from the arguments. With none, the command is `solve`.
const Command& take_command(std::vector<std::string>& arguments) {
  const bool starts_with_option = arguments.empty() || arguments[0].starts_with('-');
  const auto name = starts_with_option ? std::ranges::find_if(arguments, command_named) : arguments.begin();
  if (name == arguments.end()) return kSolveCommand;
  const Command* command = command_named(*name);
  if (command == nullptr) {
    const bool is_file = is_readable_file(*name);
    throw BadUsage(fmt::format("there is no command {}{}", quoted_excerpt(*name),
                               is_file ? "; to solve that file, put `solve` before it" : ""));
  }
  arguments.erase(name);
  return *command;
}

int run(std::vector<std::string> arguments) {
  std::string help_command = "platemaze --help";
  try {
    const std::string first = arguments.empty() ? "" : arguments[0];
    const bool wants_help = first == "help" || first == "--help" || first == "-h";
    if (wants_help && arguments.size() > 1) arguments = {arguments[1], "--help"};
    if (first == "--version" || (wants_help && arguments.size() == 1) ||
        (arguments.empty() && stdin_is_terminal())) {
      write_file("-", first == "--version" ? version() : overview());
      return kSuccess;
    }
    const Command& command = take_command(arguments);
    help_command = fmt::format("platemaze {} --help", command.name);
    CommandLine line(command, std::move(arguments));
    return command.run(line);
  } catch (const HelpShown&) {
    return kSuccess;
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
  platemaze::internal::handle_signals();
  const int status = platemaze::internal::run({argv + std::min(argc, 1), argv + argc});
  platemaze::internal::end_if_interrupted();
  return status;
}
