#include "io/stream/decoding.h"

#include <utility>

#include "io/os/files/input_file.h"
#include "io/stream/compression.h"
#include "io/stream/other_formats.h"
#include "io/stream/wide_text.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

Decoded decode(std::unique_ptr<ByteSource> source) {
  constexpr std::size_t kMagicSize = 4;
  // Twice happens by accident. A limit stops a file that unpacks to itself.
  constexpr int kMostCompressions = 3;
  constexpr int kOuterWindowBits = 27;
  constexpr int kInnerWindowBits = 24;
  Decoded decoded = {std::make_unique<Lookahead>(std::move(source)), true};
  for (int layers = 0; const auto compression = compression_of_data(decoded.bytes->peek(kMagicSize));
       ++layers) {
    if (layers == kMostCompressions) throw BadInput("the data is compressed more than three times over");
    decoded = {std::make_unique<Lookahead>(decompress(std::move(decoded.bytes), *compression,
                                                      layers == 0 ? kOuterWindowBits : kInnerWindowBits)),
               false};
  }
  refuse_other_data(*decoded.bytes);
  if (const WideEncoding* const encoding = wide_encoding_of(decoded.bytes->peek(kMagicSize)))
    decoded = {std::make_unique<Lookahead>(narrowed(std::move(decoded.bytes), *encoding)), false};
  return decoded;
}

std::string read_text_file(const std::string& path, std::size_t limit) {
  auto file = std::make_unique<InputFile>(path);
  try {
    std::string text(decode(std::move(file)).bytes->peek(limit + 1));
    if (text.size() > limit)
      throw BadInput("it is larger than the limit of " + std::to_string(limit >> 20) + " MiB");
    return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
  } catch (const BadInput& error) {
    throw BadInput(printable(input_name(path)) + ": " + error.what());
  }
}

}  // namespace platemaze::internal
