#pragma once

#include "io/report/stored_report.h"

namespace platemaze::internal {

// Gives a report from an earlier release the fields that today's have, so that no reader knows of old
// reports. Each new field that is read back needs its value here. Throws Json::exception.
void upgrade(Json& report);

}  // namespace platemaze::internal
