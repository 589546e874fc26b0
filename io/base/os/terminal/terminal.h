#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

#include "engine/core/stopwatch.h"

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

  [[nodiscard]] double seconds() const { return since_start_.seconds(); }

 private:
  std::string things_;
  bool enabled_;
  bool shown_ = false;
  Stopwatch since_start_;
  Stopwatch since_update_;
};

// The same line for work that may be silent for long: a thread of its own writes what `describe` says.
class Ticker {
 public:
  explicit Ticker(std::function<std::string(double seconds)> describe);

 private:
  std::jthread thread_;
};

}  // namespace platemaze::internal
