#include "io/puzzles/formats/text/witness_text.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "io/base/text/errors.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/chunk.h"
#include "io/puzzles/formats/text/words.h"

namespace platemaze::internal {

std::vector<std::size_t> witness_columns(Names names) {
  std::vector<std::size_t> columns;
  if (names.size() < kWitnessParts.size()) return columns;
  for (const std::string_view part : kWitnessParts) {
    const auto column = find_column(names, part);
    if (!column) return {};
    columns.push_back(*column);
  }
  return columns;
}

// Outside JSON a path's cell is three digits together. Whatever is no small number comes out of range.
void set_witness_part(std::optional<reference::StatedWitness>& witness, std::string_view part,
                      std::string_view text) {
  if (text.size() > kLongestLine) throw BadInput("the witness is far too long");
  std::vector<int> numbers;
  if (text.starts_with('[')) {
    std::vector<Word> words;
    split_words(text, words);
    for (const Word& word : words)
      numbers.push_back(
          static_cast<int>(std::clamp<std::int64_t>(parse_whole_number(word.text).value_or(-1), -1, 9)));
  } else {
    for (const char c : text) {
      if (c != ',' && c != ' ') numbers.push_back(c - '0');
    }
  }
  if (!witness) witness.emplace();
  if (part != "path") {
    (part == "order" ? witness->order : witness->turns) = std::move(numbers);
    return;
  }
  if (numbers.size() % 3 != 0) throw BadInput("a path's cell must be three numbers");
  for (std::size_t i = 0; i < numbers.size(); i += 3)
    witness->path.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
}

}  // namespace platemaze::internal
