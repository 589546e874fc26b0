#include "io/base/os/terminal/terminal.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "io/base/os/files/descriptor.h"
#include "io/base/os/process/spawn.h"

namespace platemaze::internal {
namespace {

constexpr std::chrono::duration<double> kInterval(0.2);
constexpr std::string_view kEraseLine = "\r\x1b[K";

// A message must first erase the line of a Ticker.
std::atomic<bool> is_ticking = false;

std::string abbreviated(double number) {
  if (number >= 1e6) return fmt::format("{:.1f}M", number / 1e6);
  return number >= 1e4 ? fmt::format("{:.0f}k", number / 1e3) : fmt::format("{:.0f}", number);
}

}  // namespace

void write_to_stderr(std::string_view text) { write_all(STDERR_FILENO, text); }

void tell_user(std::string_view message) {
  write_to_stderr(std::string(is_ticking ? kEraseLine : "") + "platemaze: " + std::string(message) + '\n');
}

bool stdin_is_terminal() { return ::isatty(STDIN_FILENO) != 0; }

bool stdout_wants_colour() {
  return ::isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

Progress::Progress(std::string things) : things_(std::move(things)), enabled_(::isatty(STDERR_FILENO) != 0) {}

void Progress::update(std::uint64_t done, std::optional<double> share_done) {
  if (!enabled_ || since_update_.seconds() < kInterval.count()) return;
  since_update_.restart();
  const auto count = static_cast<double>(done);
  std::string line =
      fmt::format("{}{} {}, {}/s", kEraseLine, abbreviated(count), things_, abbreviated(count / seconds()));
  if (share_done > 0.0) {
    const auto left = static_cast<std::int64_t>(seconds() * (1 - *share_done) / *share_done + 1);
    line += fmt::format(", {:.0f}%, {}:{:02} left", *share_done * 100, left / 60, left % 60);
  }
  write_to_stderr(line);
  shown_ = true;
}

void Progress::erase() {
  if (std::exchange(shown_, false)) write_to_stderr(kEraseLine);
}

Ticker::Ticker(std::function<std::string(double seconds)> describe) {
  if (::isatty(STDERR_FILENO) == 0) return;
  thread_ = std::jthread([describe = std::move(describe)](const std::stop_token& stop) {
    const Stopwatch stopwatch;
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!never.wait_for(lock, stop, kInterval, [&] { return stop.stop_requested(); })) {
      is_ticking = true;
      write_to_stderr(std::string(kEraseLine) + describe(stopwatch.seconds()));
    }
    if (is_ticking.exchange(false)) write_to_stderr(kEraseLine);
  });
}

}  // namespace platemaze::internal
