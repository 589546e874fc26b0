#pragma once

#include <string>
#include <string_view>

namespace platemaze::internal {

// Text in UTF-8, whatever it was saved in. If it is not UTF-8 already, this tries the encoding that it
// declares, then Korean and Japanese Windows' own, and then Western Europe's.
std::string as_utf8(std::string_view bytes, const std::string& declared = "");

// A file's name as a person would type it: in UTF-8, with the letters that macOS takes apart put together.
std::string as_typed(std::string_view name);

}  // namespace platemaze::internal
