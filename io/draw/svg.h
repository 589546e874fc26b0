#pragma once

#include <string>

#include "io/draw/scene.h"

namespace platemaze::internal {

// A stand-alone picture, which can also be inlined in a page any number of times. Whatever belongs to
// step N of the path has the attribute data-step="N".
std::string draw_svg(const Scene& scene);

}  // namespace platemaze::internal
