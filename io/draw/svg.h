#pragma once

#include "io/draw/scene.h"
