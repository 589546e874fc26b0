#pragma once

#include "io/check/report/check_report.h"
