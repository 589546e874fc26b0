#pragma once

#include <iconv.h>

#include <string>
#include <string_view>

namespace platemaze::internal {

// Turns bytes in one encoding into UTF-8.
class Converter {
 public:
  enum Stop { kEnd, kCutCharacter, kBadCharacter };

  // The name is one that iconv knows. Throws std::invalid_argument if it is not.
  explicit Converter(const std::string& encoding);
  Converter(const Converter&) = delete;
  ~Converter() { iconv_close(handle_); }

  // Moves as much as it can from the front of `bytes` to the end of `text`.
  Stop convert(std::string_view& bytes, std::string& text);

 private:
  iconv_t handle_;
};

// Text in UTF-8, whatever it was saved in. If it is not UTF-8 already, this tries the encoding that it
// declares, then Korean and Japanese Windows' own, and then Western Europe's.
std::string as_utf8(std::string_view bytes, const std::string& declared = "");

// A file's name as a person would type it: in UTF-8, with the letters that macOS takes apart put together.
std::string as_typed(std::string_view name);

}  // namespace platemaze::internal
