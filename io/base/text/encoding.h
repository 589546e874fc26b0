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
  // Adds the letter that some encodings hold back, in case an accent follows.
  void finish(std::string& text);

 private:
  iconv_t handle_;
};

bool is_utf8(std::string_view text);

// The bytes in UTF-8. Where they do not fit the encoding, `replace` removes some and gives their stand-in.
// Throws as Converter does.
std::string converted(std::string_view bytes, const std::string& encoding,
                      std::string (*replace)(std::string_view& rest));

// A file's name as a person would type it, with the letters that macOS takes apart put together.
std::string as_typed(std::string_view name);

}  // namespace platemaze::internal
