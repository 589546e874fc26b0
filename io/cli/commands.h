#pragma once

#include <algorithm>
#include <array>

#include "io/cli/command_line.h"

namespace platemaze::internal {

extern const Command kSolveCommand;
extern const Command kCensusCommand;
extern const Command kShowCommand;
extern const Command kGenerateCommand;
extern const Command kConvertCommand;
extern const Command kSelectCommand;
extern const Command kSurveyCommand;
extern const Command kVerifyCommand;
extern const Command kValidateCommand;
extern const Command kExportCommand;
extern const Command kCheckCommand;
extern const Command kMergeCommand;
extern const Command kScaleCommand;
extern const Command kBenchCommand;

inline constexpr std::array kCommands = {
    &kSolveCommand,  &kGenerateCommand, &kConvertCommand,  &kSelectCommand, &kSurveyCommand,
    &kCensusCommand, &kShowCommand,     &kScaleCommand,    &kBenchCommand,  &kCheckCommand,
    &kVerifyCommand, &kExportCommand,   &kValidateCommand, &kMergeCommand};

// Null if there is none.
inline const Command* command_named(std::string_view name) {
  const auto* const found = std::ranges::find(kCommands, name, &Command::name);
  return found == kCommands.end() ? nullptr : *found;
}

}  // namespace platemaze::internal
