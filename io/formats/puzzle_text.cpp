#include "io/formats/puzzle_text.h"

#include <array>
#include <cstring>

#include "io/formats/packed/packed_writer.h"
#include "io/text/hash.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

// The text of each of the 32 rows, padded so that one can be copied with a single store.
class RowTexts {
 public:
  static constexpr std::size_t kPadded = 16;

  // Each `#` of the sample stands for a cell.
  constexpr explicit RowTexts(std::string_view sample, char blocked = '0') : size_(sample.size()) {
    for (unsigned row = 0; row <= kFirstRow; ++row) {
      for (std::size_t i = 0, column = 0; i < size_; ++i) {
        texts_[row][i] = sample[i] == '#' ? static_cast<char>(blocked + (row >> column++ & 1)) : sample[i];
      }
    }
  }

  char* write(char* out, Plate plate) const {
    for (int y = 0; y < kSide; ++y, out += size_) std::memcpy(out, texts_[row_of(plate, y)].data(), kPadded);
    return out;
  }

  void append(std::string& out, std::span<const Plate> plates) const {
    std::array<char, kPuzzleRows * kPadded> text;
    char* end = text.data();
    for (const Plate plate : plates) end = write(end, plate);
    out.append(text.data(), end - text.data());
  }

 private:
  std::array<std::array<char, kPadded>, kFirstRow + 1> texts_{};
  std::size_t size_;
};

constexpr RowTexts kJudgeRows("# # # # #\n");
constexpr RowTexts kDigitRows("#####");
constexpr RowTexts kByteRows("#####", 0);
constexpr RowTexts kJsonRows("[#,#,#,#,#],");

void append_json_plates(std::string& out, const Puzzle& puzzle) {
  out += R"({"plates":[)";
  for (const Plate& plate : puzzle.plates) {
    out += '[';
    kJsonRows.append(out, {&plate, 1});
    out.back() = ']';
    out += ',';
  }
  out.back() = ']';
}

}  // namespace

void append_puzzle(std::string& out, PuzzleFormat format, const Puzzle& puzzle, Claim answer) {
  const auto append_answer_after = [&](std::string_view lead) {
    if (answer) append_number(out += lead, *answer);
  };
  switch (format) {
    case PuzzleFormat::kJudge:
      kJudgeRows.append(out, puzzle.plates);
      append_answer_after("");
      if (answer) out += '\n';
      return;
    case PuzzleFormat::kLine:
      kDigitRows.append(out, puzzle.plates);
      append_answer_after(" ");
      out += '\n';
      return;
    case PuzzleFormat::kJsonl:
      append_json_plates(out, puzzle);
      append_answer_after(R"(,"answer":)");
      out += "}\n";
      return;
    case PuzzleFormat::kPacked:
      return append_packed_record(out, puzzle, answer);
    case PuzzleFormat::kNpy:
      return kByteRows.append(out, puzzle.plates);
  }
}

void append_puzzles(std::string& out, PuzzleFormat format, std::span<const Puzzle> puzzles) {
  if (format == PuzzleFormat::kPacked) return append_packed_records(out, puzzles);
  for (const Puzzle& puzzle : puzzles) append_puzzle(out, format, puzzle, std::nullopt);
}

std::string judge_text(std::span<const Puzzle> puzzles) {
  std::string text;
  append_puzzles(text, PuzzleFormat::kJudge, puzzles);
  return text;
}

std::string digits_of(const Puzzle& puzzle) {
  std::string text;
  kDigitRows.append(text, puzzle.plates);
  return text;
}

std::string hash_of(std::span<const Puzzle> puzzles) {
  Hash hash;
  for (const Puzzle& puzzle : puzzles) hash.add(digits_of(puzzle));
  return hash.text();
}

std::optional<Puzzle> puzzle_from_digits(std::string_view digits) {
  if (digits.size() != kCubeCells || digits.find_first_not_of("01") != std::string_view::npos)
    return std::nullopt;
  return Puzzle::from_digits(digits);
}

}  // namespace platemaze::internal
