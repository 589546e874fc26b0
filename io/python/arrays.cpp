#include "io/python/arrays.h"

#include <fmt/format.h>

#include <vector>

namespace platemaze::internal {
namespace {

CellArray cells_of(const py::buffer_info& buffer, std::string_view type, bool is_set) {
  const std::size_t first_axis = is_set ? 1 : 0;
  const std::vector<int> shape(buffer.shape.begin() + first_axis, buffer.shape.end());
  return {static_cast<const char*>(buffer.ptr), type,  static_cast<std::size_t>(is_set ? buffer.shape[0] : 1),
          is_set ? buffer.strides[0] : 0,       shape, std::span(buffer.strides).subspan(first_axis)};
}

// Once Python is exiting, it ends any other thread that asks for the lock, by unwinding its stack. That would
// free Python's objects without the lock, or abort. So such a thread sleeps until the process ends.
[[gnu::noinline]] void take_lock(PyThreadState* state) {
  struct Sleeper {
    bool has_lock = false;
    ~Sleeper() {
      while (!has_lock) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } sleeper;
  PyEval_RestoreThread(state);
  sleeper.has_lock = true;
}

}  // namespace

PuzzleArray::PuzzleArray(const py::buffer& array, std::string_view type, bool is_set)
    : buffer_(array.request()), is_set_(is_set), cells_(cells_of(buffer_, type, is_set)) {}

void PuzzleArray::read(std::size_t first, std::span<Puzzle> puzzles) const {
  static_assert(sizeof(Puzzle) == kSide * sizeof(Plate));
  const std::size_t count =
      cells_.read(first, puzzles.size(), reinterpret_cast<Plate*>(puzzles.data()), &best_kernel());
  if (count == puzzles.size()) return;
  const std::size_t index = first + count;
  throw std::invalid_argument(fmt::format(
      "puzzle {}{}: {}", index + 1, is_set_ ? fmt::format(" (index {})", index) : "", cells_.flaw_in(index)));
}

Puzzle PuzzleArray::only() const {
  Puzzle puzzle;
  read(0, {&puzzle, 1});
  return puzzle;
}

Unlocked::~Unlocked() { take_lock(state_); }

void Unlocked::check_signals() {
  // To take the lock may mean waiting some milliseconds for another thread.
  constexpr double kInterval = 0.05;
  if (std::this_thread::get_id() != caller_ || since_look_.seconds() < kInterval) return;
  take_lock(state_);
  const std::exception_ptr raised =
      PyErr_CheckSignals() != 0 ? std::make_exception_ptr(py::error_already_set()) : nullptr;
  state_ = PyEval_SaveThread();
  if (raised) std::rethrow_exception(raised);
  since_look_.restart();
}

}  // namespace platemaze::internal
