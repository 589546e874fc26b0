#include "io/puzzles/formats/npy.h"
#include "tests/support/reading.h"

using namespace platemaze::internal;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string bytes(data, size);
  require_one_reading(bytes.starts_with(kNpyMagic) ? bytes : std::string(kNpyMagic) + bytes, nullptr);
  return 0;
}
