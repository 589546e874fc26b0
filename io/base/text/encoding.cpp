#include "io/base/text/encoding.h"

#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include "io/base/text/strings.h"

namespace platemaze::internal {

bool is_utf8(std::string_view text) {
  while (!text.empty() && first_code_point(text).valid) text.remove_prefix(first_code_point(text).size);
  return text.empty();
}

Converter::Converter(const std::string& encoding) : handle_(iconv_open("UTF-8", encoding.c_str())) {
  if (reinterpret_cast<std::intptr_t>(handle_) == -1)
    throw std::invalid_argument("this system cannot convert from " + encoding +
                                "; `iconv -l` lists those that it can");
}

Converter::Stop Converter::convert(std::string_view& bytes, std::string& text) {
  constexpr std::size_t kMostGrowth = 4;
  std::size_t in_left = bytes.size();
  std::size_t out_left = in_left * kMostGrowth;
  text.resize(text.size() + out_left);
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data() + text.size() - out_left;
  iconv(handle_, &in, &in_left, &out, &out_left);
  const Stop stop = in_left == 0 ? kEnd : errno == EINVAL ? kCutCharacter : kBadCharacter;
  bytes.remove_prefix(bytes.size() - in_left);
  text.resize(text.size() - out_left);
  return stop;
}

void Converter::finish(std::string& text) {
  std::array<char, 16> held{};
  char* out = held.data();
  std::size_t out_left = held.size();
  iconv(handle_, nullptr, nullptr, &out, &out_left);
  text.append(held.data(), out);
}

std::string converted(std::string_view bytes, const std::string& encoding,
                      std::string (*replace)(std::string_view& rest)) {
  constexpr std::size_t kAtOnce = 4096;
  Converter converter(encoding);
  std::string text;
  while (!bytes.empty()) {
    std::string_view part = bytes.substr(0, kAtOnce);
    const std::size_t size = part.size();
    const bool is_last = size == bytes.size();
    const Converter::Stop stop = converter.convert(part, text);
    bytes.remove_prefix(size - part.size());
    if (stop == Converter::kBadCharacter || (stop == Converter::kCutCharacter && is_last)) {
      converter.finish(text);
      text += replace(bytes);
    }
  }
  converter.finish(text);
  return text;
}

std::string as_typed(std::string_view name) {
  std::string text(name);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> composed(
      utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
  return composed ? reinterpret_cast<const char*>(composed.get()) : text;
}

}  // namespace platemaze::internal
