#include "tests/support/reading.h"

using namespace platemaze::internal;

// Headers and records. A puzzle is too long for a fuzzer to find, so `@` stands for one, `^` for one in
// 125 columns, and `~` for their names.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  constexpr std::size_t kMostText = 4096;
  std::string text = "\n\n\n\n";
  for (const char c : std::string_view(data, size)) {
    for (int cell = 0; cell < kCubeCells && (c == '@' || c == '~' || c == '^'); ++cell) {
      text += c == '~' ? ",c" + std::to_string(cell) : std::string(c == '^' ? "," : "") + "01"[cell % 3 % 2];
    }
    if (c != '@' && c != '~' && c != '^') text += c;
    if (text.size() > kMostText) break;
  }
  require_one_reading(text, nullptr);
  return 0;
}
