#include "io/formats/text/strict.h"

#include <fmt/format.h>

#include "io/formats/tokens.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

std::optional<Damage> validate_strictly(std::string_view test) {
  constexpr std::size_t kLineSize = kStrictTestSize / kPuzzleRows;
  for (std::size_t at = 0; at <= kStrictTestSize; ++at) {
    const std::size_t column = at % kLineSize;
    const bool ended = at == test.size();
    const char c = ended ? '\0' : test[at];
    std::string_view expected;
    if (at == kStrictTestSize) {
      if (!ended) expected = "the end of the file";
    } else if (column % 2 == 0) {
      if (c != '0' && c != '1') expected = "a cell, 0 or 1";
    } else if (column + 1 < kLineSize) {
      if (c != ' ') expected = "a single space";
    } else if (c != '\n') {
      expected = "a line feed";
    }
    if (expected.empty()) continue;
    const std::string found =
        ended ? "the end of the file"
              : "'" + printable(test.substr(at, first_code_point(test.substr(at)).size)) + "'";
    const std::string_view line = test.substr(at - column);
    return Damage{at / kLineSize + 1, 0,
                  fmt::format("column {}: expected {}, found {}", column + 1, expected, found),
                  std::string(line.substr(0, line.find('\n')))};
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
