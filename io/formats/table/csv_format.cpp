// The table that we write. It is read as any table is.

#include <algorithm>

#include "io/formats/format.h"
#include "io/formats/row_texts.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

// The space between plates keeps pandas and spreadsheets from taking the cells for a number.
void append_record(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("#####");
  for (const Plate& plate : puzzle.plates) {
    kRows.append(out, {&plate, 1});
    out += ' ';
  }
  out.pop_back();
  if (answer) append_number(out += ',', *answer);
  out += '\n';
}

void frame_records(std::string& records, BlockPlace place) {
  const auto answers = static_cast<std::size_t>(std::ranges::count(records, ','));
  if (!place.set.has_answers && answers > 0) {
    throw BadInput(
        "the first puzzles have no answers, so the table has no column for those of later ones; give "
        "--with-answers or --no-answers");
  }
  if (place.set.has_answers && answers < place.count) {
    std::string padded;
    for (std::string_view rest = records; !rest.empty();) {
      const std::string_view record = take_line(rest);
      (padded += record) += record.find(',') == std::string_view::npos ? ",\n" : "\n";
    }
    records = std::move(padded);
  }
  if (place.before == 0 && !place.set.is_later_shard)
    records.insert(0, place.set.has_answers ? "cells,answer\n" : "cells\n");
}

}  // namespace

constexpr Format kCsvFormat = {.name = "csv", .append = append_record, .frame_block = frame_records};

}  // namespace platemaze::internal
