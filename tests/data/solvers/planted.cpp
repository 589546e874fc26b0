// A batch solver that gets its answers from platemaze, with one bug for each macro.
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <vector>

int main() {
  std::string input;
#ifdef MAPS  // which is no bug
  struct stat file;
  if (fstat(0, &file) != 0 || file.st_size == 0) return 1;
  input.assign(static_cast<char*>(mmap(nullptr, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0)), file.st_size);
#else
  static char buffer[1 << 16];
  for (ssize_t size; (size = read(0, buffer, sizeof buffer)) > 0;) {
    input.append(buffer, size);
#ifdef SHORT_READ
    if (size < ssize_t(sizeof buffer)) break;
#endif
  }
#endif
  // Through a pipe, since a copy of a long stream would pass the limit on a file's size.
  std::FILE* const puzzles = popen("platemaze solve -j 1 > answers 2> /dev/null", "w");
  std::fwrite(input.data(), 250, input.size() / 250, puzzles);
  pclose(puzzles);
  std::FILE* const solved = std::fopen("answers", "r");
  std::vector<int> answers;
  for (int answer; std::fscanf(solved, "%d", &answer) == 1;) answers.push_back(answer);
#ifdef RACE
  int shared = 0;
  std::thread other([&] { shared += answers[0]; });
  shared += answers[0];
  other.join();
  if (shared == 0) return 1;
#endif
  for (std::size_t i = 0; i < answers.size(); ++i) {
#ifdef WRAPS
    if (i % 4096 == 4095) answers[i] = 99;
#endif
#ifdef CRASHES
    if (i == 3000) std::abort();
#endif
#ifdef HANGS
    for (volatile bool is_full = i == 300; is_full;) continue;
#endif
#ifdef SLEEPS
    if (i == 19) std::fflush(stdout), pause();
#endif
#ifdef TAIL
    if (answers.size() % 1024 == 1 && i > 0 && i + 1 == answers.size()) break;
#endif
#ifdef DISTANT
    if (i >= 256 && answers[i - 256] > 14) answers[i] = 0;
#endif
#ifdef FLAKY
    if (i == 500 && getpid() % 7 < 3) answers[i] = 99;
#endif
    std::printf("%d\n", answers[i]);
  }
}
