#include "engine/search/sweep.h"

#include <algorithm>
#include <utility>

namespace platemaze::internal {
namespace {

constexpr std::size_t kSlabsPerBlock = 6;
constexpr std::size_t kMostBlocks = std::size_t{kFaces} * (kFaces - kTurns);

// A part is the least that a worker takes. Either kind fills whole vectors and takes a microsecond or more.
constexpr std::size_t kBlocksPerPart = 4;
constexpr std::size_t kStacksPerPart = 512;

// So many listed arrangements are worth searching before the sieve has finished.
constexpr std::size_t kSample = 256;

// Searching this many listed arrangements takes as long as all 384 of a block.
constexpr std::size_t kStacksWorthABlock = 224;

// The six orders of the inner plates, for each bottom and top plate.
constexpr auto kInnerOrders = [] {
  std::array<std::array<std::array<Arrangement, kSlabsPerBlock>, kSide>, kSide> orders{};
  std::array<std::array<std::size_t, kSide>, kSide> found{};
  std::array<int, kSide> order = {0, 1, 2, 3, 4};
  do {
    Arrangement& inner = orders[order[0]][order[kTopLayer]][found[order[0]][order[kTopLayer]]++];
    for (int z = 1; z < kTopLayer; ++z) inner = inner | Arrangement::layer(z, face_of(order[z], 0));
  } while (std::next_permutation(order.begin(), order.end()));
  return orders;
}();

template <class Item>
std::span<const Item> part_of(std::span<const Item> items, std::size_t part, std::size_t part_size) {
  return items.subspan(part * part_size, std::min(part_size, items.size() - part * part_size));
}

auto lowering(Bound& bound) {
  return [&bound](Arrangement /*first*/, int /*count*/, int length) { bound.lower_to(length); };
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing `sieved_` would outweigh most sweeps
Sweep::Sweep(const SearchContext& context, const Puzzle& puzzle, Mirrors mirrors)
    : context_(context), puzzle_(puzzle), entrances_(faces_with_entrance(puzzle)), mirrors_(mirrors) {
  // A plate has as many exits as entrances: one for each open corner.
  std::size_t earlier = 0;
  for (int plate = 0; plate < kSide; ++plate) {
    constexpr std::array<std::uint8_t, 16> kCount = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const std::size_t corners = kCount[entrances_ >> face_of(plate, 0) & 0xFU];
    block_count_ += earlier * corners * (mirrors == Mirrors::kBoth ? 2 : 1);
    earlier += corners;
  }
}

// An arrangement and its mirror have the same distance. Just one has the earlier plate at the bottom.
FaceSet Sweep::tops_over(Face bottom) const {
  const int plate = plate_of(bottom);
  const FaceSet later_plates = kAllFaces << face_of(plate + 1, 0);
  return turned_faces(entrances_, 2) & (mirrors_ == Mirrors::kBoth ? ~faces_of_plate(plate) : later_plates);
}

// Giving up only costs time, so a guess will do.
auto Sweep::while_under(std::size_t most) const {
  most = std::min(most, block_count_ * kStacksWorthABlock);
  return [this, most](std::size_t expected) { return expected <= most || 8 * sieved_.size <= most; };
}

bool Sweep::narrow(std::size_t most) {
  return is_narrow_ = context_.kernel->sieve(puzzle_, kAllFaces, sieved_, while_under(most));
}

// Where many arrangements have a path, one of the least length is often among the first that are listed.
bool Sweep::narrow(Bound& bound, SearchStats& stats) {
  bool has_sampled = false;
  const auto goes_on = [&](std::size_t expected) {
    if (sieved_.size >= kSample && !std::exchange(has_sampled, true)) {
      context_.kernel->search_stacks(Faces(puzzle_), listed().last(kSample), bound, lowering(bound));
      sieved_.size -= kSample;
      stats.bfs_runs += kSample;
    }
    return !bound.is_final() &&
           (sieved_.size < kStacksPerPart || expected <= block_count_ * kStacksWorthABlock);
  };
  return is_narrow_ = context_.kernel->sieve(puzzle_, distinct_faces(puzzle_), sieved_, goes_on);
}

ShortPaths Sweep::narrow_and_count() {
  ShortPaths counts;
  is_narrow_ = context_.kernel->sieve_and_count(puzzle_, sieved_, while_under(kMostSieved), counts);
  return is_narrow_ ? counts : ShortPaths();
}

std::size_t Sweep::parts() const {
  return is_narrow_ ? (sieved_.size + kStacksPerPart - 1) / kStacksPerPart
                    : (block_count_ + kBlocksPerPart - 1) / kBlocksPerPart;
}

void Sweep::for_slabs(Bound& bound, FunctionRef<void(std::span<const Slab>, Bound&)> visit,
                      SearchStats& stats) const {
  std::array<Arrangement, kMostBlocks> storage;
  std::size_t count = 0;
  for (const Face bottom : Members(entrances_)) {
    for (const Face top : Members(tops_over(bottom))) {
      storage[count++] = Arrangement::layer(0, bottom) | Arrangement::layer(kTopLayer, top);
    }
  }
  const std::span<const Arrangement> blocks(storage.data(), count);

  const auto search_part = [&](std::size_t part, Bound& own) {
    std::array<Slab, kBlocksPerPart * kSlabsPerBlock> slabs;
    std::size_t size = 0;
    // In this sequence a vector's slabs keep their end faces and one inner plate, and those are not sliced
    // again.
    for (const int order : {0, 1, 4, 5, 3, 2}) {
      for (const Arrangement ends : part_of(blocks, part, kBlocksPerPart))
        slabs[size++] = {ends | kInnerOrders[plate_of(ends[0])][plate_of(ends[kTopLayer])][order]};
    }
    visit(std::span(slabs).first(size), own);
    return BfsWork{size * Slab::kSize};
  };
  search_parts(context_, parts(), bound, search_part, stats);
}

void Sweep::for_parts(Bound& bound, FunctionRef<void(Part, Bound&)> visit, SearchStats& stats) const {
  if (empty() || bound.is_final()) return;
  const Kernel& kernel = *context_.kernel;
  const Faces faces(puzzle_);
  const auto visit_slabs = [&](std::span<const Slab> slabs, Bound& own) {
    visit([&](const Bound& limit, OnArrival report) { kernel.search_slabs(faces, slabs, limit, report); },
          own);
  };
  const auto visit_listed = [&](std::size_t part, Bound& own) {
    const auto some = part_of(listed(), part, kStacksPerPart);
    visit([&](const Bound& limit, OnArrival report) { kernel.search_stacks(faces, some, limit, report); },
          own);
    return BfsWork{some.size()};
  };
  if (!is_narrow_) return for_slabs(bound, visit_slabs, stats);
  search_parts(context_, parts(), bound, visit_listed, stats);
}

void Sweep::minimise(Bound& bound, SearchStats& stats) const {
  for_parts(
      bound, [](Part search, Bound& own) { search(own, lowering(own)); }, stats);
}

void search_each(const Puzzle& puzzle, const Faces& faces, const Bound& bound, OnArrival report) {
  const Kernel& kernel = best_kernel();
  SieveList list;
  const auto search_listed = [&] {
    kernel.search_stacks(faces, list.listed(), bound, report);
    list.size = 0;
  };
  kernel.sieve(puzzle, kAllFaces, list, [&](std::size_t /*expected*/) {
    if (list.size >= kSample) search_listed();
    return !bound.is_final();
  });
  search_listed();
}

}  // namespace platemaze::internal
