#include "io/read/parse/lines.h"

#include <fmt/format.h>

#include <cstring>

#include "io/read/parse/json.h"
#include "io/read/parse/line_reader.h"
#include "io/read/parse/row_pattern.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// Removes a line, as take_line does. JSON's lines are long, so this first skips eight bytes at a time while
// all are ASCII and above CR.
std::string_view take_long_line(std::string_view& text) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101;
  const char* const begin = text.data();
  for (std::uint64_t word = 0; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    if ((((word - kEachByte * ('\r' + 1)) | word) & kEachByte * 0x80) != 0) break;
  }
  const std::size_t skipped = text.data() - begin;
  return {begin, skipped + take_line(text).size()};
}

// The lines of a file are nearly always alike. So each line of rows that the general path reads
// becomes the pattern for those after it.
class LineScanner {
 public:
  LineScanner(std::string_view text, Tokens& tokens, const ScanOptions& options)
      : text_(text), tokens_(tokens), options_(options) {}

  [[nodiscard]] bool done() const { return text_.empty() || tokens_.is_broken(); }

  void read_any_line() {
    const std::string_view start = text_;
    const std::string_view line = take_long_line(text_);
    const std::string_view with_end = start.substr(0, start.size() - text_.size());
    if (line.size() > kLongestLine) {
      tokens_.add_broken(fmt::format("the line is longer than the limit of {} MiB", kLongestLine / kMebibyte),
                         line);
    } else if (options_.takes_json && is_json_line(line)) {
      scan_json_line(line, tokens_, options_);
    } else if (options_.takes_json && is_list_of_puzzles(line)) {
      scan_json_in_text(line, tokens_, options_);
    } else if (const auto shape = reader_.read(line, with_end.size() > line.size(), tokens_)) {
      learn(with_end, *shape);
    }
    if (with_end.size() > line.size()) ++tokens_.line;
  }

  void read_familiar_lines() {
    for (;; ++tokens_.line) {
      if (known_ == Known::kWholeLine) layout_.rows_per_line == 1 ? read_single_rows() : read_whole_lines();
      if (known_ == Known::kUpToClaim && read_line_with_claim()) continue;
      if (!take_newline(text_) && !read_answer_line()) return;
    }
  }

 private:
  enum class Known { kNothing, kWholeLine, kUpToClaim };

  void learn(std::string_view line, const LineShape& shape) {
    // After a lone CR, the next line's CRLF would match and leave its LF behind.
    if (line.ends_with('\r') || line_end_size(line.substr(find_line_end(line))) == 0) return;
    if (shape.has_claim) line = line.substr(0, shape.cell_offsets.back() + 1);
    layout_ = shape.layout;
    const std::string_view blank_line = line.ends_with("\r\n") ? "\r\n" : "\n";
    knows_plate_ = layout_.rows_per_line == 1 && learn_plate(line, shape.cell_offsets, "", plate_) &&
                   learn_plate(line, shape.cell_offsets, blank_line, plate_and_blank_);
    known_ = !pattern_.learn(line, shape.cell_offsets) ? Known::kNothing
             : shape.has_claim                         ? Known::kUpToClaim
                                                       : Known::kWholeLine;
  }

  // Whole plates where it can, and on through blank lines.
  void read_single_rows() {
    const RowPattern& pattern = pattern_.first_row();
    for (;;) {
      Row* const first = tokens_.room_for(text_.size() / kSide + 1);
      Row* row = first + (knows_plate_ ? kSide * options_.kernel->match_plates(text_, plate_, first) : 0);
      std::string_view rest = text_.substr((row - first) * pattern.size());
      for (; rest.size() >= RowPattern::kWindow && pattern.match(rest.data(), row); ++row)
        rest.remove_prefix(pattern.size());
      add_lines(row - first);
      if (!take_newline(text_)) return;
      ++tokens_.line;
      if (knows_plate_ && row - first == kSide) read_plates_set_apart(row);
    }
  }

  void read_plates_set_apart(Row* rows) {
    const std::size_t plates = options_.kernel->match_plates(text_, plate_and_blank_, rows);
    for (std::size_t i = 0; i < plates; ++i, tokens_.line += kSide + 1) tokens_.add_rows(kSide, layout_);
    text_.remove_prefix(plates * plate_and_blank_.size);
  }

  void read_whole_lines() {
    while (pattern_.match(text_, tokens_.room_for(kPuzzleRows))) add_lines(1);
  }

  void add_lines(std::size_t count) {
    if (count == 0) return;
    tokens_.add_rows(count * layout_.rows_per_line, layout_);
    tokens_.line += count;
    text_.remove_prefix(count * pattern_.size());
  }

  bool read_line_with_claim() {
    if (!pattern_.match(text_, tokens_.room_for(kPuzzleRows))) return false;
    const char separator = text_[pattern_.size()];
    if (separator != ' ' && separator != ',' && separator != '\t') return false;
    std::string_view rest = text_.substr(pattern_.size() + 1);
    const auto claim = take_answer_line(rest);
    if (!claim) return false;
    tokens_.add_rows(kPuzzleRows, layout_);
    tokens_.add_claim(*claim);
    text_ = rest;
    return true;
  }

  bool read_answer_line() {
    const auto answer = take_answer_line(text_);
    if (answer) tokens_.add_number(*answer);
    return answer.has_value();
  }

  std::string_view text_;
  Tokens& tokens_;
  const ScanOptions& options_;
  LineReader reader_;
  Known known_ = Known::kNothing;
  LinePattern pattern_;
  bool knows_plate_ = false;
  PlatePattern plate_;
  PlatePattern plate_and_blank_;
  Layout layout_;
};

}  // namespace

void scan_lines(std::string_view text, Tokens& tokens, const ScanOptions& options) {
  for (LineScanner scanner(text, tokens, options); !scanner.done();) {
    scanner.read_any_line();
    if (options.fast_paths && !scanner.done()) scanner.read_familiar_lines();
  }
}

}  // namespace platemaze::internal
