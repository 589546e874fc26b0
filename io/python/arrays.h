#pragma once

#include <pybind11/pybind11.h>

#include <span>
#include <thread>

#include "engine/core/stopwatch.h"
#include "io/puzzles/formats/cell_array.h"

namespace platemaze::internal {

namespace py = pybind11;

// A NumPy array of puzzles, whose shape and type the Python side has checked. It is reached as a buffer and
// not through NumPy's C interface, so one build serves every version of NumPy.
class PuzzleArray {
 public:
  PuzzleArray(const py::buffer& array, std::string_view type, bool is_set);

  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  // These need no interpreter lock. They throw std::invalid_argument, naming the first puzzle that is
  // damaged.
  void read(std::size_t first, std::span<Puzzle> puzzles) const;
  [[nodiscard]] Puzzle only() const;

 private:
  py::buffer_info buffer_;
  bool is_set_;
  CellArray cells_;
};

// The items of a new array that the Python side made for results.
template <class Item>
std::span<Item> items_of(const py::buffer& array) {
  const py::buffer_info buffer = array.request(true);
  return {static_cast<Item*>(buffer.ptr),
          static_cast<std::size_t>(buffer.size * buffer.itemsize) / sizeof(Item)};
}

// Releases the interpreter lock while it lives.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  ~Unlocked();

  // Any thread may call this. The one that came from Python looks for Ctrl-C now and then, and throws it.
  void check_signals();

 private:
  PyThreadState* state_ = PyEval_SaveThread();
  std::thread::id caller_ = std::this_thread::get_id();
  Stopwatch since_look_;
};

}  // namespace platemaze::internal
