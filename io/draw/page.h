#pragma once

#include <string>

#include "io/draw/scene.h"

namespace platemaze::internal {

// A self-contained HTML document, which is forbidden to load anything. The body is markup.
std::string html_document(std::string_view title, std::string_view body);

// The picture, controls to step along the path, and the census as a chart.
std::string draw_page(const Scene& scene, const Census& census);

}  // namespace platemaze::internal
