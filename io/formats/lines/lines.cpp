#include "io/formats/lines/lines.h"

#include <fmt/format.h>

#include <utility>

#include "io/formats/json/json.h"
#include "io/formats/lines/line_reader.h"
#include "io/formats/lines/row_pattern.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// Where the cells are in a line that starts as we write JSON Lines, or as Python does with its spaces.
std::optional<std::size_t> find_json_cells(std::string_view line, std::vector<std::size_t>& cell_offsets) {
#define FIVE_OF(x) "[" x "," x "," x "," x "," x "]"
  constexpr std::string_view kForm = R"({"plates":)" FIVE_OF(FIVE_OF(FIVE_OF("0")));
#undef FIVE_OF
  cell_offsets.clear();
  std::size_t at = 0;
  for (const char c : kForm) {
    if (at == line.size() || (line[at] != c && (c != '0' || line[at] != '1'))) return std::nullopt;
    if (c == '0') cell_offsets.push_back(at);
    at += (c == ',' || c == ':') && line.substr(at + 1).starts_with(' ') ? 2 : 1;
  }
  return at;
}

// Removes the end of such a line, if that is a plain answer.
std::optional<int> take_json_answer(std::string_view& text) {
  std::string_view rest = text;
  for (const std::string_view part : {",", R"("answer":)"}) {
    if (!rest.starts_with(part)) return std::nullopt;
    rest.remove_prefix(part.size());
    if (rest.starts_with(' ')) rest.remove_prefix(1);
  }
  constexpr std::size_t kLongestNumber = 8;
  const std::string_view digits = rest.substr(0, rest.substr(0, kLongestNumber).find('}'));
  const auto answer = parse_number<int>(digits);
  rest.remove_prefix(digits.size());
  if (!answer || digits != std::to_string(*answer) || !rest.starts_with('}')) return std::nullopt;
  rest.remove_prefix(1);
  if (!take_newline(rest)) return std::nullopt;
  text = rest;
  return answer;
}

// The lines of a file are nearly always alike. So each line of rows that the general path reads
// becomes the pattern for those after it. Whatever that path made of the one, it would make the same of the
// others.
class LineScanner {
 public:
  LineScanner(std::string_view text, Tokens& tokens, const ScanOptions& options)
      : text_(text), tokens_(tokens), options_(options), reader_(options.column) {}

  [[nodiscard]] bool done() const { return text_.empty() || tokens_.is_broken(); }

  void read_any_line() {
    const std::string_view start = text_;
    std::string_view line = take_line(text_);
    while (options_.takes_json && line.size() <= kLongestLine &&
           runs_on_in_json(line, start.substr(line.size()))) {
      const std::string_view more = take_line(text_);
      line = {start.begin(), more.end()};
    }
    const std::string_view with_end = start.substr(0, start.size() - text_.size());
    if (line.size() > kLongestLine) {
      tokens_.add_broken(fmt::format("the line is longer than the limit of {} MiB", kLongestLine / kMebibyte),
                         line);
    } else if (options_.takes_json && is_json_line(line)) {
      if (options_.fast_paths && options_.column.empty() && read_plain_json(start)) return;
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
      if (known_ == Known::kSingleRow) read_single_rows();
      if (known_ == Known::kWholeLine) read_whole_lines();
      if ((known_ == Known::kUpToClaim || known_ == Known::kUpToJsonClaim) && read_line_with_claim())
        continue;
      if (!take_newline(text_) && !read_answer_line()) return;
    }
  }

 private:
  enum class Known { kNothing, kSingleRow, kWholeLine, kUpToClaim, kUpToJsonClaim };

  void learn(std::string_view line, const LineShape& shape) {
    // After a lone CR, the next line's CRLF would match and leave its LF behind.
    if (line.ends_with('\r') || line_end_size(line.substr(find_line_end(line))) == 0) return;
    layout_ = shape.layout;
    if (layout_.rows_per_line == 1) return learn_row(line, shape.cell_offsets);
    if (shape.has_claim) line = line.substr(0, shape.cell_offsets.back() + 1);
    known_ = !pattern_.learn(line, shape.cell_offsets) ? Known::kNothing
             : shape.has_claim                         ? Known::kUpToClaim
                                                       : Known::kWholeLine;
  }

  void learn_row(std::string_view line, std::span<const std::size_t> offsets) {
    known_ = line.size() <= RowPattern::kWindow ? Known::kSingleRow : Known::kNothing;
    if (known_ == Known::kNothing) return;
    row_ = RowPattern(line, offsets);
    std::string plate;
    cell_offsets_.clear();
    for (int y = 0; y < kSide; ++y, plate += line) {
      for (const std::size_t offset : offsets) cell_offsets_.push_back(plate.size() + offset);
    }
    if (!pattern_.learn(plate, cell_offsets_) ||
        !set_apart_.learn(plate + (line.ends_with("\r\n") ? "\r\n" : "\n"), cell_offsets_))
      known_ = Known::kNothing;
  }

  // The JSON parser takes a thousand times as long as a pattern, so such a line is its own sample.
  bool read_plain_json(std::string_view text) {
    const auto end = find_json_cells(text, cell_offsets_);
    if (!end) return false;
    std::string_view rest = text.substr(std::min(*end + 1, text.size()));
    const bool is_whole = text.substr(*end).starts_with('}') && take_newline(rest);
    layout_ = kWholePuzzle;
    const bool is_learnt =
        pattern_.learn(text.substr(0, is_whole ? text.size() - rest.size() : *end), cell_offsets_);
    known_ = !is_learnt ? Known::kNothing : is_whole ? Known::kWholeLine : Known::kUpToJsonClaim;
    const std::string_view after_line = std::exchange(text_, text);
    if (known_ == Known::kWholeLine) read_whole_lines();
    if (known_ == Known::kUpToJsonClaim && read_line_with_claim()) ++tokens_.line;
    if (text_.size() < text.size()) return true;
    text_ = after_line;
    return false;
  }

  // The plates go to the tokens' room. The last match in a text is made on a copy, as a kernel reads past it.
  std::size_t match(const TextPattern& pattern, std::size_t most = SIZE_MAX) {
    Plate* const plates = tokens_.room_for(most == 1 ? kSide : text_.size() / kPlateCells);
    const std::size_t count = options_.kernel->match_text(text_, pattern, most, plates);
    const std::string_view rest = text_.substr(count * pattern.size);
    if (count == most || rest.size() < pattern.size || rest.size() >= pattern.reach) return count;
    std::array<char, 2 * TextPattern::kLongest> padded{};
    rest.copy(padded.data(), pattern.size);
    return count + options_.kernel->match_text({padded.data(), padded.size()}, pattern, 1,
                                               plates + count * pattern.plates);
  }

  // Gives the rows that it read.
  std::size_t read_whole_lines() {
    const std::size_t count = match(pattern_);
    if (count == 0) return 0;
    tokens_.add_plates(count * pattern_.plates, layout_);
    tokens_.line += layout_.lines_for(count * pattern_.plates * kSide);
    text_.remove_prefix(count * pattern_.size);
    return count * pattern_.plates * kSide;
  }

  // Whole plates where it can, and on through blank lines.
  void read_single_rows() {
    for (;;) {
      std::size_t rows = read_whole_lines();
      for (Row row = 0; text_.size() >= RowPattern::kWindow && row_.match(text_.data(), &row);
           ++rows, ++tokens_.line) {
        tokens_.add_rows({&row, 1}, layout_);
        text_.remove_prefix(row_.size());
      }
      if (!take_newline(text_)) return;
      ++tokens_.line;
      if (rows != kSide) continue;
      const std::size_t plates = match(set_apart_);
      tokens_.add_plates_set_apart(plates, layout_);
      text_.remove_prefix(plates * set_apart_.size);
    }
  }

  bool read_line_with_claim() {
    if (text_.size() <= pattern_.size || match(pattern_, 1) == 0) return false;
    std::string_view rest = text_.substr(pattern_.size);
    std::optional<std::int64_t> claim;
    if (known_ == Known::kUpToJsonClaim) {
      claim = take_json_answer(rest);
    } else if (rest[0] == ' ' || rest[0] == ',' || rest[0] == '\t') {
      rest.remove_prefix(1);
      claim = take_answer_line(rest);
    }
    if (!claim) return false;
    tokens_.add_plates(kSide, layout_);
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
  RowPattern row_;
  TextPattern pattern_;    // a line, or five lines of single rows
  TextPattern set_apart_;  // those five and a blank line
  std::vector<std::size_t> cell_offsets_;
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
