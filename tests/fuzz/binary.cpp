#include "io/puzzles/formats/packed.h"
#include "tests/support/reading.h"

using namespace platemaze::internal;

// Recognition, gzip, zstd, UTF-16 and the packed format.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view bytes(data, size);
  if (bytes.starts_with(kPackedMagic)) {
    require_one_reading(bytes, nullptr);
  } else {
    // How much a corrupt compressed stream yields before its error is the library's affair.
    read_in_pieces(bytes, 4096);
  }
  // A fuzzer cannot guess a checksum, so this gives it the records behind one.
  Tokens tokens;
  scan_packed_records(bytes, size / 16, tokens);
  return 0;
}
