#pragma once

namespace platemaze::internal {

// The name of a UTF-8 locale that this system has, or else C. Old ones lack C.UTF-8.
const char* utf8_locale();

}  // namespace platemaze::internal
