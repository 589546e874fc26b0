#pragma once

#include <string>
#include <vector>

#include "io/check/report/report.h"

namespace platemaze::internal {

struct FeedbackPage {
  std::string file_name;
  std::string html;
};

// A page for each person.
std::vector<FeedbackPage> to_feedback(const Report& report);

}  // namespace platemaze::internal
