#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace platemaze::internal {

// A line on standard error, after the program's name.
void tell_user(std::string_view message);
void write_to_stderr(std::string_view text);

bool stdin_is_terminal();
bool stdout_wants_colour();

// A line on standard error, if that is a terminal and the work lasts long enough to wonder about.
class Progress {
 public:
  explicit Progress(std::string things = "puzzles");
  Progress(const Progress&) = delete;
  ~Progress() { erase(); }

  void update(std::uint64_t done, std::optional<double> share_done);
  // Call this before writing anything else to the terminal.
  void erase();

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::string things_;
  bool enabled_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_;
};

// The same line for work that may be silent for long: a thread of its own writes what `describe` says.
class Ticker {
 public:
  explicit Ticker(std::function<std::string(double seconds)> describe);

 private:
  std::jthread thread_;
};

}  // namespace platemaze::internal
