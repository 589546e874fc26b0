#include "tests/support/mutation.h"

#include <cstdio>
#include <cstdlib>

using namespace platemaze::internal;

// The fuzzer's bytes make the choices.
extern "C" int LLVMFuzzerTestOneInput(const unsigned char* data, std::size_t size) {
  const std::string finding = try_mutation([&](int limit) {
    int choice = 0;
    for (int range = limit; range > 1 && size > 0; range = (range + 255) / 256, --size)
      choice = choice * 256 + *data++;
    return choice % limit;
  });
  if (finding.empty()) return 0;
  std::fputs(finding.c_str(), stderr);
  std::abort();
}
