#include "tests/support/reading.h"

using namespace platemaze::internal;

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  require_one_reading("    " + std::string(data, size), size % 2 == 0 ? &kJsonFormat : &kJsonlFormat);
  return 0;
}
