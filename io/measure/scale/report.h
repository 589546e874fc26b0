#pragma once

#include "io/measure/scale/scale_report.h"
