#pragma once

#include "io/cli/command_line.h"

namespace platemaze::internal {

extern const Command kSolveCommand;
extern const Command kCensusCommand;
extern const Command kShowCommand;
extern const Command kGenerateCommand;
extern const Command kConvertCommand;
extern const Command kVerifyCommand;
extern const Command kValidateCommand;
extern const Command kExportCommand;
extern const Command kCheckCommand;
extern const Command kMergeCommand;
extern const Command kScaleCommand;

}  // namespace platemaze::internal
