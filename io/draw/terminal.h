#pragma once

#include <string>

#include "io/draw/scene.h"

namespace platemaze::internal {

// ASCII, within 80 columns. Colour adds nothing that the characters do not say.
std::string draw_for_terminal(const Scene& scene, bool colour);

}  // namespace platemaze::internal
