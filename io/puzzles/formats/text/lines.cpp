#include "io/puzzles/formats/text/lines.h"

#include <fmt/format.h>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/row_texts.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/line_pattern.h"
#include "io/puzzles/formats/text/record.h"
#include "io/puzzles/formats/tokens.h"

namespace platemaze::internal {
namespace {

void append_judge(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("# # # # #\n");
  kRows.append(out, puzzle.plates);
  if (!answer) return;
  if (!can_stand_alone(*answer))
    throw BadInput(fmt::format(
        "in the judge format an answer has at most three digits, so {} does not fit; use another format",
        *answer));
  append_number(out, *answer);
  out += '\n';
}

void append_line(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("#####");
  kRows.append(out, puzzle.plates);
  if (answer) append_number(out += ' ', *answer);
  out += '\n';
}

void scan_lines_left_to_right(std::string_view text, Tokens& tokens, ReadOptions options) {
  options.ignores_headers = true;
  scan_lines(text, tokens, options);
}

}  // namespace

constexpr Format kJudgeFormat = {.name = "judge",
                                 .make_splitter = make_splitter_of<LineSplitter, scan_lines>,
                                 .largest_range = kLargestTextRange,
                                 .append = append_judge};
constexpr Format kLineFormat = {.name = "line",
                                .make_splitter = make_splitter_of<LineSplitter, scan_lines_left_to_right>,
                                .largest_range = kLargestTextRange,
                                .append = append_line};

std::size_t LineSplitter::end_of_lines(std::string_view pending, std::size_t searched) {
  const std::size_t last = pending.substr(searched).find_last_of("\r\n");
  return last == std::string_view::npos ? 0 : searched + last + 1;
}

std::size_t LineSplitter::split(std::string_view pending, bool is_all, Chunk& chunk) {
  if (pending.empty()) return 0;
  // A live peer's line may end in a bare CR, so we cannot wait to see whether an LF follows.
  const std::size_t begin = is_after_carriage_return_ && pending[0] == '\n' ? 1 : 0;
  std::size_t end = end_of_lines(pending, searched_);
  // The scanner refuses a line that is too long, and needs no more of it than this.
  if (is_all || pending.size() - end > kLongestLine) end = pending.size();
  if (end > 0) chunk.pieces.push_back({scanner_, begin, end});
  is_after_carriage_return_ = end == pending.size() && pending.back() == '\r';
  searched_ = pending.size() - end;
  return end;
}

bool refuse_if_too_long(std::string_view text, Tokens& tokens, std::string_view what) {
  if (text.size() <= kLongestLine) return false;
  tokens.add_broken(fmt::format("the {} is longer than the limit of {} MiB", what, kLongestLine / kMebibyte),
                    text);
  return true;
}

void scan_lines(std::string_view text, Tokens& tokens, const ReadOptions& options) {
  if (options.answers != nullptr) return options.answers->scan_lines(text, tokens);
  Line line;
  LinePattern pattern(tokens, options);
  while (!text.empty()) {
    const char* const start = text.data();
    const std::string_view content = take_line(text);
    const std::string_view with_end(start, text.data());
    if (refuse_if_too_long(content, tokens)) return;
    line.read(content);
    if (with_end == content && line.could_start_row())
      return tokens.add_broken("the input seems to end within a row", content);
    if (!options.ignores_headers && line.is_header_out_of_order())
      return tokens.add_broken(
          "the names of these columns do not show that they are in order; start the file with this header, "
          "or give "
          "--from line to take them from left to right",
          content);
    line.add_to(tokens);
    if (tokens.is_broken() || with_end == content) return;
    if (line.kind == Line::kCells) pattern.learn(with_end, line.cell_offsets(), line.layout, line.answer);
    for (++tokens.line; options.fast_paths; ++tokens.line) {
      pattern.read(text);
      if (take_newline(text)) continue;
      const auto answer = take_answer_line(text);
      if (!answer) break;
      tokens.add(Token::kNumber, *answer);
    }
  }
}

std::optional<Damage> validate_strictly(std::string_view test) {
  constexpr std::size_t kLineSize = kStrictTestSize / kPuzzleRows;
  for (std::size_t at = 0; at <= kStrictTestSize; ++at) {
    const std::size_t column = at % kLineSize;
    const bool ended = at == test.size();
    const char c = ended ? '\0' : test[at];
    std::string_view expected;
    if (at == kStrictTestSize) {
      if (!ended) expected = "the end of the file";
    } else if (column % 2 == 0) {
      if (c != '0' && c != '1') expected = "a cell, 0 or 1";
    } else if (column + 1 < kLineSize) {
      if (c != ' ') expected = "a single space";
    } else if (c != '\n') {
      expected = "a line feed";
    }
    if (expected.empty()) continue;
    const std::string found =
        ended ? "the end of the file"
              : "'" + printable(test.substr(at, first_code_point(test.substr(at)).size)) + "'";
    const std::string_view line = test.substr(at - column);
    return Damage{at / kLineSize + 1, 0,
                  fmt::format("column {}: expected {}, found {}", column + 1, expected, found),
                  std::string(line.substr(0, line.find('\n')))};
  }
  return std::nullopt;
}

}  // namespace platemaze::internal
