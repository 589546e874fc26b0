#pragma once

#include "io/os/files/temporary_files.h"
