#include "io/read/stream/line_range.h"

#include <algorithm>

#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// The first position from `at` on that follows a line end, if the text is long enough to tell.
std::optional<std::size_t> line_start_from(std::string_view text, std::size_t at, bool text_is_all) {
  for (std::size_t start = at - std::min(at, kLongestLineEnd);;) {
    const std::size_t end = find_line_end(text, start);
    start = end + line_end_size(text.substr(end));
    if (start == text.size()) return text_is_all ? std::optional(start) : std::nullopt;
    if (start >= at) return start;
  }
}

}  // namespace

void LineRange::read(Chunk& chunk, std::string& storage) const {
  constexpr std::size_t kUsualOverhang = 512;
  constexpr std::size_t kLongestOverhang = kLongestLine + 2 * kLongestLineEnd;
  const std::uint64_t origin = begin - std::min<std::uint64_t>(begin, kLongestLineEnd);
  const std::uint64_t available = *file->size() - origin;

  std::string_view text;
  std::optional<std::size_t> last;
  for (std::size_t overhang = kUsualOverhang; !last; overhang *= 8) {
    const std::size_t size =
        std::min<std::uint64_t>(end - origin + std::min(overhang, kLongestOverhang), available);
    storage.resize(std::max(storage.size(), size));
    file->read_at(origin + text.size(), std::span(storage).subspan(text.size(), size - text.size()));
    text = {storage.data(), size};
    last = line_start_from(text, end - origin, size == available);
    // The scanner refuses a line that is too long, and needs no more of it than this.
    if (!last && overhang >= kLongestOverhang) last = size;
  }
  const std::size_t first = begin == 0 ? 0 : *line_start_from(text, begin - origin, true);

  chunk.reset(Syntax::kLines);
  chunk.bytes = text;
  if (first < *last) chunk.pieces.push_back({first, *last});
}

}  // namespace platemaze::internal
