// Accepts exactly 25 lines of five cells, each 0 or 1, with single spaces and LF line ends.
#include <cstdio>

int main() {
  constexpr int kValid = 42;
  constexpr int kInvalid = 43;
  for (int cell = 0; cell < 125; ++cell) {
    const int digit = std::getchar();
    if ((digit != '0' && digit != '1') || std::getchar() != (cell % 5 == 4 ? '\n' : ' ')) {
      std::fprintf(stderr, "line %d, cell %d: expected 0 or 1 and one separator\n", cell / 5 + 1,
                   cell % 5 + 1);
      return kInvalid;
    }
  }
  if (std::getchar() == EOF) return kValid;
  std::fputs("expected the end of the file after line 25\n", stderr);
  return kInvalid;
}
