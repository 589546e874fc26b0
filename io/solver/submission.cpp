#include "io/solver/submission.h"

namespace platemaze::internal {

Submission submission_for_command(const Arguments& command) {
  Submission submission = {.name = shell_quoted(command),
                           .kind = GivenCommand{command},
                           .selector = command,
                           .person = shell_quoted(command)};
  submission.selector.insert(submission.selector.begin(), "--");
  return submission;
}

}  // namespace platemaze::internal
