#include "io/stream/fortran_slices.h"

#include <algorithm>

#include "io/formats/npy/npy.h"
#include "io/os/files/temporary_files.h"
#include "io/text/errors.h"

namespace platemaze::internal {
namespace {

class FortranSlices final : public ByteSource {
 public:
  FortranSlices(std::shared_ptr<const InputFile> file, NpyArray array, std::uint64_t data_begin)
      : file_(std::move(file)),
        array_(std::move(array)),
        data_begin_(data_begin),
        after_(data_begin + array_.puzzles * array_.puzzle_size()) {
    if (after_ > *file_->size()) throw BadInput("the .npy data is cut short");
  }

  std::optional<std::size_t> read(std::span<char> buffer, Wait /*wait*/) override {
    if (unread_.empty() && done_ < array_.puzzles) make_slice();
    if (!unread_.empty()) {
      const std::size_t size = unread_.copy(buffer.data(), buffer.size());
      unread_.remove_prefix(size);
      return size;
    }
    const std::size_t size = std::min<std::uint64_t>(buffer.size(), *file_->size() - after_);
    file_->read_at(after_, buffer.first(size));
    after_ += size;
    return size;
  }

 private:
  void make_slice() {
    constexpr std::uint64_t kBytesOfEachCell = 8 << 10;
    NpyArray slice = array_;
    slice.puzzles = std::min(array_.puzzles - done_, kBytesOfEachCell / array_.cell_size);
    const std::size_t run = slice.puzzles * array_.cell_size;
    slice_ = npy_header_for(slice);
    for (int cell = 0; cell < kCubeCells; ++cell) {
      slice_.resize(slice_.size() + run);
      file_->read_at(data_begin_ + (cell * array_.puzzles + done_) * array_.cell_size,
                     std::span(slice_).last(run));
    }
    done_ += slice.puzzles;
    unread_ = slice_;
  }

  std::shared_ptr<const InputFile> file_;
  NpyArray array_;
  std::uint64_t data_begin_;
  std::uint64_t after_;  // whatever follows the array is passed on from here
  std::uint64_t done_ = 0;
  std::string slice_;
  std::string_view unread_;
};

}  // namespace

std::unique_ptr<Lookahead> in_fortran_slices(std::unique_ptr<Lookahead> bytes,
                                             std::shared_ptr<const InputFile> file) {
  const auto header_size = npy_header_size(bytes->peek(kEnoughForNpyHeaderSize));
  if (!header_size || bytes->peek(*header_size).size() < *header_size) return bytes;
  NpyArray array = parse_npy_header(bytes->peek(*header_size));
  if (!array.is_fortran_order || array.puzzles * array.puzzle_size() <= kLargestFortranArray) return bytes;
  if (!file) {
    Spool spool;
    for (; !bytes->ended() || !bytes->seen().empty(); bytes->read_more(Wait::kForever)) {
      spool.write(bytes->seen());
      bytes->skip(bytes->seen().size());
    }
    file = spool.finish();
  }
  return std::make_unique<Lookahead>(
      std::make_unique<FortranSlices>(std::move(file), std::move(array), *header_size));
}

}  // namespace platemaze::internal
