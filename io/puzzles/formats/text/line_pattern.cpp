#include "io/puzzles/formats/text/line_pattern.h"

#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {

void LinePattern::learn(std::string_view sample, std::span<const std::size_t> cell_offsets, Layout layout,
                        std::string_view answer) {
  known_ = Known::kNothing;
  layout_ = layout;
  // After a lone CR, the next line's CRLF would match and leave its LF behind.
  if (!options_.fast_paths || cell_offsets.empty() || !sample.ends_with('\n')) return;
  if (layout.rows_per_line == 1) {
    if (learn_row(sample, cell_offsets)) known_ = Known::kRow;
  } else if (answer.empty()) {
    if (plates_.learn(sample, cell_offsets)) known_ = Known::kLine;
  } else {
    if (plates_.learn({sample.begin(), answer.begin()}, cell_offsets)) known_ = Known::kLineWithAnswer;
    after_answer_ = {answer.end(), sample.end()};
  }
}

bool LinePattern::learn_row(std::string_view sample, std::span<const std::size_t> cell_offsets) {
  if (sample.size() > RowPattern::kWindow) return false;
  row_ = RowPattern(sample, cell_offsets);
  std::string plate;
  std::array<std::size_t, kPlateCells> offsets{};
  for (int y = 0; y < kSide; ++y, plate += sample) {
    for (int x = 0; x < kSide; ++x) offsets[y * kSide + x] = plate.size() + cell_offsets[x];
  }
  return plates_.learn(plate, offsets) &&
         set_apart_.learn(plate + (sample.ends_with("\r\n") ? "\r\n" : "\n"), offsets);
}

void LinePattern::read(std::string_view& text) {
  if (known_ == Known::kRow) read_rows(text);
  if (known_ == Known::kLine) read_plates(text);
  if (known_ == Known::kLineWithAnswer) read_lines_with_answers(text);
}

// The plates go to the tokens' room. The last match in a text is made on a copy, as a kernel reads past it.
std::size_t LinePattern::match(std::string_view text, const TextPattern& pattern, std::size_t most) {
  Plate* const plates = tokens_.room_for(most == 1 ? kSide : text.size() / kPlateCells);
  const std::size_t count = options_.kernel->match_text(text, pattern, most, plates);
  const std::string_view rest = text.substr(count * pattern.size);
  if (count == most || rest.size() < pattern.size || rest.size() >= pattern.reach) return count;
  std::array<char, 2 * TextPattern::kLongest> padded{};
  rest.copy(padded.data(), pattern.size);
  return count + options_.kernel->match_text({padded.data(), padded.size()}, pattern, 1,
                                             plates + count * pattern.plates);
}

// Returns how many rows it read.
std::size_t LinePattern::read_plates(std::string_view& text) {
  const std::size_t count = match(text, plates_);
  if (count == 0) return 0;
  const std::size_t plates = count * plates_.plates;
  tokens_.add_plates(plates, layout_);
  tokens_.line += layout_.lines_for(plates * kSide);
  text.remove_prefix(count * plates_.size);
  return plates * kSide;
}

// It takes whole plates where it can, and goes on through blank lines.
void LinePattern::read_rows(std::string_view& text) {
  for (;;) {
    std::size_t rows = read_plates(text);
    for (Row row = 0; text.size() >= RowPattern::kWindow && row_.match(text.data(), &row); ++rows) {
      tokens_.add_rows({&row, 1}, layout_);
      ++tokens_.line;
      text.remove_prefix(row_.size());
    }
    if (!take_newline(text)) return;
    ++tokens_.line;
    if (rows != kSide) continue;
    const std::size_t plates = match(text, set_apart_);
    tokens_.add_plates_set_apart(plates, layout_);
    text.remove_prefix(plates * set_apart_.size);
  }
}

void LinePattern::read_lines_with_answers(std::string_view& text) {
  for (; text.size() > plates_.size && match(text, plates_, 1) == 1; ++tokens_.line) {
    std::string_view rest = text.substr(plates_.size);
    const auto answer = take_usual_answer(rest);
    if (!answer || !rest.starts_with(after_answer_)) return;
    tokens_.add_plates(kSide, layout_);
    tokens_.add(Token::kClaim, *answer);
    text = rest.substr(after_answer_.size());
  }
}

}  // namespace platemaze::internal
