// Accepts one line with a possible answer: -1, or an even number from 12 to 124. Nobody knows the longest
// that can occur, so there is no bound to report in BAPCtools' --constraints_file.
#include <iostream>
#include <iterator>
#include <string>

int main() {
  constexpr int kValid = 42;
  constexpr int kInvalid = 43;
  const std::string text(std::istreambuf_iterator<char>(std::cin), {});
  for (int answer = -1; answer <= 124; answer = answer < 0 ? 12 : answer + 2) {
    if (text == std::to_string(answer) + '\n') return kValid;
  }
  std::cerr << "expected one line with -1, or an even number from 12 to 124\n";
  return kInvalid;
}
