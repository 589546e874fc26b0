#include "io/text/encoding.h"

#include <iconv.h>
#include <utf8proc.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>

#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

bool is_utf8(std::string_view text) {
  while (!text.empty() && first_code_point(text).valid) text.remove_prefix(first_code_point(text).size);
  return text.empty();
}

std::optional<std::string> converted(std::string_view bytes, const std::string& encoding) {
  constexpr std::size_t kMostGrowth = 4;
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * kMostGrowth, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  text.resize(text.size() - out_left);
  return in_left == 0 ? std::optional(text) : std::nullopt;
}

}  // namespace

std::string as_utf8(std::string_view bytes, const std::string& declared) {
  if (is_utf8(bytes)) return std::string(bytes);
  for (const std::string& encoding :
       {declared, std::string("CP949"), std::string("CP932"), std::string("CP1252")}) {
    if (const auto text = encoding.empty() ? std::nullopt : converted(bytes, encoding)) return *text;
  }
  // Any bytes are Latin-1.
  std::string text;
  for (const char byte : bytes) append_utf8(text, static_cast<unsigned char>(byte));
  return text;
}

std::string as_typed(std::string_view name) {
  std::string text = as_utf8(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return composed ? reinterpret_cast<const char*>(composed.get()) : text;
}

}  // namespace platemaze::internal
