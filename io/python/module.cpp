#include <fmt/format.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <thread>

#include "engine/core/stopwatch.h"
#include "engine/search/witness.h"
#include "io/api/bridge.h"
#include "io/base/text/escaping.h"
#include "io/puzzles/formats/cell_array.h"
#include "io/puzzles/formats/text/columns.h"
#include "io/puzzles/stream/endings.h"
#include "io/puzzles/stream/output.h"
#include "io/puzzles/stream/puzzle_stream.h"
#include "io/report/draw/scene.h"

// The compiled half of the Python package. `platemaze/_core.pyi` gives its types.
namespace platemaze::internal {
namespace {

namespace py = pybind11;

constexpr std::size_t kPuzzlesAtOnce = 2048;

CellArray cells_of(const py::buffer_info& buffer, std::string_view type, bool is_set) {
  const std::size_t first_axis = is_set ? 1 : 0;
  const std::vector<int> shape(buffer.shape.begin() + first_axis, buffer.shape.end());
  return {static_cast<const char*>(buffer.ptr), type,  static_cast<std::size_t>(is_set ? buffer.shape[0] : 1),
          is_set ? buffer.strides[0] : 0,       shape, std::span(buffer.strides).subspan(first_axis)};
}

// A NumPy array of puzzles, whose shape and type the Python side has checked. It is reached as a buffer and
// not through NumPy's C interface, so one build serves every version of NumPy.
class PuzzleArray {
 public:
  PuzzleArray(const py::buffer& array, std::string_view type, bool is_set)
      : buffer_(array.request()), is_set_(is_set), cells_(cells_of(buffer_, type, is_set)) {}

  [[nodiscard]] std::size_t size() const { return cells_.size(); }

  // These need no interpreter lock. They throw std::invalid_argument, naming the first puzzle that is
  // damaged.
  void read(std::size_t first, std::span<Puzzle> puzzles) const {
    static_assert(sizeof(Puzzle) == kSide * sizeof(Plate));
    const std::size_t count =
        cells_.read(first, puzzles.size(), reinterpret_cast<Plate*>(puzzles.data()), &best_kernel());
    if (count == puzzles.size()) return;
    const std::size_t index = first + count;
    throw std::invalid_argument(fmt::format("puzzle {}{}: {}", index + 1,
                                            is_set_ ? fmt::format(" (index {})", index) : "",
                                            cells_.flaw_in(index)));
  }

  [[nodiscard]] Puzzle only() const {
    Puzzle puzzle;
    read(0, {&puzzle, 1});
    return puzzle;
  }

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

// Releases the interpreter lock while it lives.
class Unlocked {
 public:
  Unlocked() = default;
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() { take_lock(state_); }

  // Any thread may call this. The one that came from Python looks for Ctrl-C now and then, and throws it.
  void check_signals() {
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

 private:
  PyThreadState* state_ = PyEval_SaveThread();
  std::thread::id caller_ = std::this_thread::get_id();
  Stopwatch since_look_;
};

std::string cell_bytes(std::span<const Puzzle> puzzles) {
  std::string bytes;
  append_puzzles(bytes, kNpyFormat, puzzles);
  return bytes;
}

// Calls a function of the library on an array that is one puzzle.
template <class Function>
auto on_puzzle(Function function) {
  return [=](const py::buffer& cells, std::string_view type) {
    const platemaze::Puzzle puzzle = to_public(PuzzleArray(cells, type, false).only());
    const Unlocked unlocked;
    return function(puzzle);
  };
}

void solve_set(const py::buffer& cells, std::string_view type, const py::buffer& answers, int threads) {
  const PuzzleArray puzzles(cells, type, true);
  const std::span<Answer> results = items_of<Answer>(answers);
  Unlocked unlocked;
  solve_all(results, threads, [&](std::size_t first, std::span<Puzzle> batch) {
    unlocked.check_signals();
    puzzles.read(first, batch);
  });
}

// The answers are true, and `paths` has room for the longest. What a puzzle does not fill is left as it is.
void witness_set(const py::buffer& cells, std::string_view type, const py::buffer& answers,
                 const py::buffer& orders, const py::buffer& turns, const py::buffer& paths, int threads) {
  using ByLayer = std::array<std::int8_t, kSide>;
  using Step = std::array<std::int8_t, 3>;
  const PuzzleArray puzzles(cells, type, true);
  const auto answer_at = items_of<Answer>(answers);
  const auto order_at = items_of<ByLayer>(orders);
  const auto turns_at = items_of<ByLayer>(turns);
  const auto steps = items_of<Step>(paths);
  Unlocked unlocked;
  share_batches(
      puzzles.size(), threads, [&](std::size_t first, std::span<Puzzle> batch, ThreadPool& /*pool*/) {
        unlocked.check_signals();
        puzzles.read(first, batch);
        const std::size_t longest = steps.size() / puzzles.size();
        std::size_t next = first;
        find_witnesses(batch, answer_at.subspan(first), best_kernel(), Search::kBounded,
                       [&](const Witness& witness) {
                         const std::size_t i = next++;
                         if (witness.answer == kNoPath) return;
                         for (int z = 0; z < kSide; ++z) {
                           order_at[i][z] = static_cast<std::int8_t>(plate_of(witness.arrangement[z]));
                           turns_at[i][z] = static_cast<std::int8_t>(turn_of(witness.arrangement[z]));
                         }
                         for (Step* step = &steps[i * longest]; const int index : witness.path()) {
                           const Cell cell = Cell::at(index);
                           std::ranges::copy(std::array{cell.layer, cell.row, cell.column}, step++->begin());
                         }
                       });
      });
}

auto witness_parts(const platemaze::Puzzle& puzzle) {
  const auto found = platemaze::witness(puzzle);
  return found ? std::optional(std::tuple(found->order, found->turns, found->path)) : std::nullopt;
}

py::bytes parse_text(std::string_view text) {
  std::string bytes;
  {
    const Unlocked unlocked;
    for (const platemaze::Puzzle& puzzle : platemaze::parse(text))
      kNpyFormat.append(bytes, to_internal(puzzle), {});
  }
  return bytes;
}

// For a DataFrame: the columns that hold the cells, in the cells' order.
std::vector<std::size_t> cell_columns(const std::vector<std::string>& names) {
  if (auto columns = numbered_columns(names, kCubeCells); !columns.empty()) return columns;
  if (const auto column = find_column(names, kCellNames); column || names.size() == 1)
    return {column.value_or(0)};
  throw BadInput(
      "the names of the columns do not show which are the cells, and in what order; number 125 of them, as "
      "in c0, "
      "c1, c2, or use .to_numpy() to take them from left to right");
}

void generate_into(const py::buffer& cells, const std::string& family, std::uint64_t seed,
                   std::pair<double, double> density, std::optional<std::pair<int, int>> answer) {
  const Generator generator(internal_recipe(platemaze::Recipe{family, seed, density, answer}));
  const std::span<char> out = items_of<char>(cells);
  const std::size_t count = out.size() / kCubeCells;
  const std::size_t size = generator.is_quick() ? kPuzzlesAtOnce : 1;
  Unlocked unlocked;
  ThreadPool(library_threads()).for_each((count + size - 1) / size, [&](std::size_t index) {
    unlocked.check_signals();
    std::vector<Puzzle> batch(std::min(size, count - index * size));
    generator.fill(index * size, batch);
    std::ranges::copy(cell_bytes(batch), &out[index * size * kCubeCells]);
  });
}

// The cells, and any claims as 64-bit numbers. Those stop at the first puzzle that has none.
std::optional<std::pair<py::bytes, py::bytes>> next_batch(BatchReader& reader) {
  std::string cells;
  std::string claims;
  {
    const Unlocked unlocked;
    const Batch* const batch = reader.next();
    if (batch == nullptr) return std::nullopt;
    cells = cell_bytes(batch->puzzles);
    for (const Claim& claim : batch->claims) {
      if (!claim) break;
      claims.append(reinterpret_cast<const char*>(&*claim), sizeof *claim);
    }
  }
  return {{cells, claims}};
}

// Null for no name.
const Format* written_format_named(const std::string& name) {
  std::string names;
  for (const Format* format : kFormats) {
    if (!format->is_written()) continue;
    if (format->name == name) return format;
    (names += names.empty() ? "" : ", ") += format->name;
  }
  if (name.empty()) return nullptr;
  throw BadInput("format must be one of " + names + ", not " + quoted_excerpt(name));
}

void write_set(const std::string& path, const py::buffer& cells, std::string_view type,
               const std::string& format_name, const std::optional<py::buffer>& answers) {
  const Format& format = format_for_set("platemaze", path, written_format_named(format_name));
  if (answers && !format.holds_answers)
    throw BadInput(std::string(format.name) + " holds only cells, so it has no place for answers");
  const PuzzleArray puzzles(cells, type, true);
  const auto claims = answers ? items_of<std::int64_t>(*answers) : std::span<std::int64_t>();
  Unlocked unlocked;
  Output output(path, format, {.count = puzzles.size(), .has_answers = answers.has_value()});
  for (std::size_t first = 0; first < puzzles.size(); first += kPuzzlesInBlock) {
    unlocked.check_signals();
    Contents batch = {
        .puzzles = std::vector<Puzzle>(std::min<std::size_t>(kPuzzlesInBlock, puzzles.size() - first))};
    puzzles.read(first, batch.puzzles);
    if (!claims.empty())
      std::ranges::copy(claims.subspan(first, batch.size()), std::back_inserter(batch.claims));
    output.write(std::move(batch));
  }
  output.commit();
}

void translate_error(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const BadInput& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const SystemError& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate_error);
  module.attr("version") = PLATEMAZE_VERSION;
  module.def("solve_one",
             on_puzzle([](const platemaze::Puzzle& puzzle) { return platemaze::solve(puzzle); }));
  module.def("witness", on_puzzle(witness_parts));
  module.def("census", on_puzzle(platemaze::census));
  module.def("draw", on_puzzle([](const platemaze::Puzzle& puzzle) {
               return draw_svg(Scene(to_internal(puzzle), "Witness"));
             }));
  module.def("solve_set", solve_set);
  module.def("witness_set", witness_set);
  module.def("parse", parse_text);
  module.def("cell_columns", cell_columns);
  module.def("generate", generate_into);
  module.def("write", write_set);
  py::class_<BatchReader>(module, "Reader", py::module_local())
      .def(py::init([](const std::string& path, bool with_claims) {
        return std::make_unique<BatchReader>(
            StreamOptions{.inputs = list_inputs({path}),
                          .read = {.with_claims = with_claims, .needs_claims = with_claims}});
      }))
      .def("next", next_batch);
}

}  // namespace platemaze::internal
