// Accepts exactly 25 lines of five cells, each 0 or 1, with single spaces and LF line ends.
#include <cstdio>
#include <cstring>

int main(int argc, char** argv) {
  constexpr int kValid = 42;
  constexpr int kInvalid = 43;
  int open = 0;
  for (int cell = 0; cell < 125; ++cell) {
    const int digit = std::getchar();
    if ((digit != '0' && digit != '1') || std::getchar() != (cell % 5 == 4 ? '\n' : ' ')) {
      std::fprintf(stderr, "line %d, cell %d: expected 0 or 1 and one separator\n", cell / 5 + 1,
                   cell % 5 + 1);
      return kInvalid;
    }
    open += digit - '0';
  }
  if (std::getchar() != EOF) {
    std::fputs("expected the end of the file after line 25\n", stderr);
    return kInvalid;
  }
  // BAPCtools asks whether each bound was reached, for the least and greatest values, and for the bounds.
  for (int i = 1; i + 1 < argc; ++i) {
    std::FILE* const file =
        std::strcmp(argv[i], "--constraints_file") == 0 ? std::fopen(argv[i + 1], "w") : nullptr;
    if (file == nullptr) continue;
    std::fprintf(file, "cell cell %d %d %d %d 0 1\n", open != 125, open != 0, open == 125, open != 0);
    std::fclose(file);
  }
  return kValid;
}
