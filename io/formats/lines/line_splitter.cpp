#include <algorithm>

#include "io/formats/json/json.h"
#include "io/formats/lines/lines.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

constexpr std::size_t kWatchForever = SIZE_MAX;

bool has_bracket(std::string_view text) {
  return text.find('[') != std::string_view::npos || text.find('{') != std::string_view::npos;
}

bool opens_json(std::string_view line) {
  line = trimmed(line);
  return (line.starts_with('[') || line.starts_with('{')) &&
         JsonFollower().follow(line) == JsonFollower::kOpen;
}

}  // namespace

bool can_cut_at_any_line(std::string_view opening) {
  if (!has_bracket(opening)) return true;
  const bool is_all = opening.size() < kOpeningSize;
  while (!opening.empty()) {
    const bool is_whole = is_all || find_line_end(opening) < opening.size();
    if (opens_json(take_line(opening)) && is_whole) return false;
  }
  return true;
}

std::size_t LineSplitter::end_of_whole_lines(std::string_view pending, bool is_all) {
  const std::size_t oldest = searched_ - std::min(searched_, kLongestLineEnd - 1);
  for (std::size_t at = pending.size(); at > oldest; --at) {
    const std::size_t size = line_end_size(pending.substr(at - 1));
    if (size > 0 &&
        !runs_on_in_json(pending.substr(whole_, at - 1 - std::min(whole_, at - 1)), pending.substr(at - 1))) {
      whole_ = at - 1 + size;
      break;
    }
  }
  // The scanner refuses a line that is too long, and needs no more of it than this.
  if (is_all || pending.size() - whole_ > kLongestLine + kLongestLineEnd) whole_ = pending.size();
  return whole_;
}

// Follows each value from the line that opens it. One that closes becomes a piece. One that stops being
// JSON, or grows too long, is only lines after all, and the search goes on from its second line. Lists the
// pieces up to the last value, and returns where they end.
std::size_t LineSplitter::take_json_values(std::string_view lines, std::size_t begin, bool is_all,
                                           Chunk& chunk) {
  if (!value_ && !has_bracket(lines.substr(0, std::min(lines.size(), left_to_watch_)))) return begin;
  while (followed_ < lines.size() || (value_ && is_all)) {
    std::string_view rest = lines.substr(followed_);
    const std::string_view line = take_line(rest);
    const std::size_t next = lines.size() - rest.size();
    if (!value_ && followed_ + line.size() >= left_to_watch_) break;
    if (!value_ && opens_json(line)) {
      left_to_watch_ = kWatchForever;
      value_ = {followed_, next, {}};
    }
    const bool is_past_end = followed_ == lines.size();
    followed_ = next;
    if (!value_) continue;
    const auto state = is_past_end || next - value_->begin > kLongestLine
                           ? JsonFollower::kNotJson
                           : value_->follower.follow(trimmed(line));
    if (state == JsonFollower::kOpen) continue;
    if (state == JsonFollower::kClosed) {
      if (value_->begin > begin) chunk.pieces.push_back({scan_lines, begin, value_->begin});
      chunk.pieces.push_back({scan_json_in_text, value_->begin, next});
      begin = next;
    } else {
      followed_ = value_->second_line;
    }
    value_.reset();
  }
  return begin;
}

std::size_t LineSplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  if (pending.empty()) return 0;
  // A live peer's line may end in a bare CR, so we cannot wait to see whether an LF follows.
  chunk.starts_in_line_end = after_carriage_return_ && pending[0] == '\n';
  const std::size_t end = end_of_whole_lines(pending, is_all);
  const std::size_t begin =
      take_json_values(pending.substr(0, end), chunk.starts_in_line_end ? 1 : 0, is_all, chunk);
  const std::size_t taken = value_ ? value_->begin : end;
  if (taken > begin) chunk.pieces.push_back({scan_lines, begin, taken});

  after_carriage_return_ = taken == pending.size() && pending.back() == '\r';
  searched_ = pending.size() - taken;
  whole_ = followed_ = end - taken;
  if (left_to_watch_ != kWatchForever) left_to_watch_ -= std::min(left_to_watch_, taken);
  if (value_) {
    value_->begin = 0;
    value_->second_line -= taken;
  }
  return taken;
}

}  // namespace platemaze::internal
