#pragma once

#include "io/os/machine/system.h"
