#include "tests/support/mutation.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/generate/random.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/format.h"
#include "io/puzzles/formats/npy.h"
#include "io/puzzles/formats/packed.h"
#include "io/puzzles/stream/compression.h"
#include "tests/support/reading.h"

namespace platemaze::internal {
namespace {

using Below = FunctionRef<int(int)>;

// In `row`, each `@` is a cell. Elsewhere `$` is the puzzle's number, and `%` an answer.
struct Form {
  std::string_view row;
  std::string_view before_puzzle;
  std::string_view after_puzzle;
  std::string_view after_plate;
  std::string_view head;  // `~` stands for the names of 125 columns, and `$` for the count
  std::string_view tail;
  std::string_view between;  // puzzles
  bool in_words = false;     // TRUE and FALSE
};

constexpr std::array<Form, 23> kForms = {{
    {.row = "@ @ @ @ @\n"},
    {.row = "@ @ @ @ @\n", .head = "$\n"},
    {.row = "@ @ @ @ @\n", .after_plate = "\n"},
    {.row = "@ @ @ @ @\n", .after_puzzle = "%\n"},
    {.row = "@ @ @ @ @\n", .before_puzzle = "Test $\n", .after_puzzle = "Output:\n%\n\n"},
    {.row = "@@@@@\n", .after_puzzle = "\n"},
    {.row = "@,@,@,@,@\n", .head = "a,b,c,d,e\n"},
    {.row = "@\t@\t@\t@\t@\n", .in_words = true},
    {.row = "@@@@@ ", .after_plate = "\n"},
    {.row = "@@@@@", .after_puzzle = "\n"},
    {.row = "@@@@@", .after_puzzle = " %\n"},
    {.row = "@@@@@", .after_puzzle = "\n%\n"},
    {.row = "@ @ @ @ @ ", .after_puzzle = "\n"},
    {.row = "@@@@@", .before_puzzle = R"({"plates":")", .after_puzzle = "\",\"answer\":%}\n"},
    {.row = "@,@,@,@,@,", .before_puzzle = R"({"plates":[)", .after_puzzle = "\b]}\n"},
    {.row = "@,\n@,\n@,\n@,\n@,\n",
     .before_puzzle = "{\n\"plates\": [\n",
     .after_puzzle = "\b\b\n]\n}",
     .head = "[\n",
     .tail = "\n]\n",
     .between = ",\n"},
    {.row = "[@,@,@,@,@],",
     .before_puzzle = "{\"plates\": [",
     .after_puzzle = "\b]}",
     .head = "{\n\"puzzles\": [\n",
     .tail = "\n]}\n",
     .between = ",\n"},
    {.row = "@@@@@",
     .before_puzzle = "$,",
     .after_puzzle = ",%,\"bred, kept\"\n",
     .head = "id,cells,answer,note\n"},
    {.row = "@@@@@", .before_puzzle = "%;p$;", .after_puzzle = "\n", .head = "Answer;Name;Cells\n"},
    {.row = "@ @ @ @ @\n", .before_puzzle = "$,\"", .after_puzzle = "\"\n", .head = ",cells\n"},
    {.row = ",@,@,@,@,@", .before_puzzle = "$", .after_puzzle = ",%\n", .head = ",~,answer\n"},
    {.row = "@,@,@,@,@,", .after_puzzle = "%\n", .head = "~,answer\n"},
    {.row = "@@@@@",
     .before_puzzle = "| $ | ",
     .after_puzzle = " |\n",
     .head = "| id | cells |\n|---|---|\n"},
}};

struct Written {
  std::vector<Puzzle> puzzles;
  std::string bytes;
  const Form* form = nullptr;       // none if it is binary
  std::vector<std::size_t> starts;  // of each puzzle's first cell
  std::vector<std::size_t> ends;    // after its last
};

// A backspace takes back the last character.
void append_filled_in(std::string& text, std::string_view pattern, std::size_t number) {
  for (const char c : pattern) {
    if (c == '\b') {
      text.pop_back();
    } else if (c == '~') {
      for (int cell = 0; cell < kCubeCells; ++cell) text += fmt::format("{}c{}", cell == 0 ? "" : ",", cell);
    } else {
      text += c == '$'   ? std::to_string(number)
              : c == '%' ? (number % 3 == 0 ? "-1" : "22")
                         : std::string(1, c);
    }
  }
}

void write_text(Written& set) {
  const Form& form = *set.form;
  append_filled_in(set.bytes, form.head, set.puzzles.size());
  for (std::size_t i = 0; i < set.puzzles.size(); ++i) {
    if (i > 0) set.bytes += form.between;
    append_filled_in(set.bytes, form.before_puzzle, i + 1);
    for (int cell = 0; cell < kCubeCells;) {
      for (const char c : form.row) {
        if (c == '@' && cell == 0) set.starts.push_back(set.bytes.size());
        const bool is_open = c == '@' && set.puzzles[i].is_open(cell++);
        set.bytes += c != '@'        ? std::string(1, c)
                     : form.in_words ? (is_open ? "TRUE" : "FALSE")
                     : is_open       ? "1"
                                     : "0";
        if (c == '@' && cell == kCubeCells) set.ends.push_back(set.bytes.size());
      }
      if (cell % kPlateCells == 0) set.bytes += form.after_plate;
    }
    append_filled_in(set.bytes, form.after_puzzle, i + 1);
  }
  set.bytes += form.tail;
}

void write_binary(Written& set, Below below) {
  const std::size_t count = set.puzzles.size();
  if (below(2) == 0) {
    std::string records;
    for (const Puzzle& puzzle : set.puzzles) kPackedFormat.append(records, puzzle, 22);
    kPackedFormat.frame_block(records, {0, static_cast<std::uint32_t>(count), true});
    set.bytes += records;
    return;
  }
  const bool is_fortran_order = below(2) == 0;
  const bool is_float = below(2) == 0;
  set.bytes = npy_header_for({is_float ? ">f2" : "|b1", 0, is_fortran_order, count, {kCubeCells}});
  for (std::size_t i = 0; i < count * kCubeCells; ++i) {
    const bool is_open = is_fortran_order ? set.puzzles[i % count].is_open(i / count)
                                          : set.puzzles[i / kCubeCells].is_open(i % kCubeCells);
    set.bytes += is_float ? std::string{is_open ? '\x3C' : '\0', 0} : std::string{is_open ? '\1' : '\0'};
  }
}

Written some_set(Below below) {
  Written set = {.puzzles = std::vector<Puzzle>(1 + below(4))};
  Random random(below(256));
  for (Puzzle& puzzle : set.puzzles) puzzle = random_puzzle(random, density_of(0.1 * (1 + random.below(9))));
  const std::size_t form = below(kForms.size() + 2);
  if (form < kForms.size()) set.form = &kForms[form];
  set.form != nullptr ? write_text(set) : write_binary(set, below);
  return set;
}

enum Encoding { kPlain, kMarked, kCrlf, kUtf16, kUtf16BigEndian, kGzip, kZstd, kEncodings };

Encoding some_encoding(const Written& set, Below below) {
  const auto encoding = static_cast<Encoding>(std::max(0, below(kEncodings + 3) - 3));
  return set.form != nullptr || encoding >= kGzip ? encoding : kPlain;
}

std::string encoded(std::string_view text, Encoding encoding) {
  using namespace std::string_literals;
  std::string bytes = std::array{""s, "\xEF\xBB\xBF"s, ""s, "\xFF\xFE"s, "\xFE\xFF"s, ""s, ""s}[encoding];
  if (encoding >= kGzip) {
    append_frame(encoding == kGzip ? Compression::kGzip : Compression::kZstd, text, {.is_last = true}, bytes);
    return bytes;
  }
  for (const char c : text) {
    bytes.append(encoding == kCrlf && c == '\n' ? 1 : 0, '\r')
        .append(encoding == kUtf16BigEndian ? 1 : 0, '\0') += c;
    bytes.append(encoding == kUtf16 ? 1 : 0, '\0');
  }
  return bytes;
}

struct Sample {
  std::string bytes;
  std::vector<std::vector<Puzzle>> right;  // each of these is a right reading
  bool may_fail = true;
};

Sample joined(const Written& first, Encoding encoding, Below below) {
  const Written second = some_set(below);
  std::string text = first.bytes;
  if (first.form != nullptr && below(4) == 0) text.pop_back();
  Sample trial = {encoded(text, encoding) + encoded(second.bytes, some_encoding(second, below)),
                  {first.puzzles}};
  trial.right[0].insert(trial.right[0].end(), second.puzzles.begin(), second.puzzles.end());
  return trial;
}

// No reader could see a cut that falls between two puzzles, or leaves an empty set.
Sample cut_short(const Written& set, Encoding encoding, Below below) {
  const std::string whole = encoded(set.bytes, encoding);
  const std::size_t size = below(static_cast<int>(whole.size()));
  Sample trial = {whole.substr(0, size), {}};
  if (size == 0 || (set.form != nullptr && contains_any(set.form->head, {"ells", "~"}) &&
                    size <= encoded(set.bytes.substr(0, set.starts[0]), encoding).size()))
    trial.right.emplace_back();
  const auto offset_of = [&](std::size_t at) { return encoded(set.bytes.substr(0, at), encoding).size(); };
  for (std::size_t i = 0; i < set.ends.size() && encoding < kGzip; ++i) {
    if (size >= offset_of(set.ends[i]) &&
        (i + 1 == set.ends.size() || size <= offset_of(set.starts[i + 1]))) {
      trial.right.emplace_back(set.puzzles.begin(), set.puzzles.begin() + i + 1);
    }
  }
  return trial;
}

// Nor could one see that a line with a whole puzzle is gone, has become a comment, or has
// become a title at the top.
Sample with_a_line_changed(const Written& set, Encoding encoding, Below below) {
  std::string text = set.bytes;
  const std::size_t at = below(static_cast<int>(text.size()));
  const std::size_t begin = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  const std::size_t end = text.find('\n', at);
  const std::size_t puzzle = std::ranges::lower_bound(set.starts, begin) - set.starts.begin();
  const bool holds_a_puzzle = puzzle < set.starts.size() && set.ends[puzzle] <= end;
  bool may_lose_it = false;
  const std::string_view junk = "2Ox-.#\"? \n,";
  switch (below(7)) {
    case 0:
      text.erase(begin, end + 1 - begin);
      may_lose_it = true;
      break;
    case 1:
      text.erase(at, end - at);
      // A first line of 1 may be the count.
      may_lose_it =
          holds_a_puzzle && (at <= set.starts[puzzle] || (begin == 0 && set.puzzles.size() == 2 && at <= 2));
      break;
    case 2:
      text.replace(begin, end - begin,
                   std::array{"ERROR", "NaN", "1.01111E+124", "...", "#VALUE!"}[below(5)]);
      may_lose_it = puzzle == 0;
      break;
    case 3:
      text.erase(at, 1);
      break;
    case 4:
      text.insert(at, 1, "01"[below(2)]);
      break;
    case 5:
      text.insert(at, 1, junk[below(junk.size())]);
      break;
    default:
      text[at] = junk[below(junk.size())];
  }
  may_lose_it = may_lose_it || text.substr(begin).starts_with('#') || text.starts_with("0\n");
  Sample trial = {encoded(text, encoding), {set.puzzles}};
  if (holds_a_puzzle && may_lose_it) {
    std::vector<Puzzle>& others = trial.right.emplace_back(set.puzzles);
    others.erase(others.begin() + puzzle);
  }
  return trial;
}

}  // namespace

std::string try_mutation(Below below) {
  const Written set = some_set(below);
  const Encoding encoding = some_encoding(set, below);
  const int harm = below(set.form != nullptr ? 8 : 4);
  const Sample trial = harm == 0   ? Sample{encoded(set.bytes, encoding), {set.puzzles}, false}
                       : harm == 1 ? joined(set, encoding, below)
                       : harm <= 3 ? cut_short(set, encoding, below)
                                   : with_a_line_changed(set, encoding, below);
  const std::size_t piece = below(2) == 0 ? 1 << 16 : 50 + below(200);
  const Reading reading = read_in_pieces(trial.bytes, piece, {.with_claims = below(2) == 0});
  if (reading.fatal ? trial.may_fail : std::ranges::count(trial.right, reading.puzzles) > 0) return "";
  std::string shown = trial.bytes;
  std::erase(shown, '\0');
  return fmt::format("harm {} to form {} in encoding {} gave {} of {} puzzles{}:\n{}", harm,
                     set.form != nullptr ? set.form - kForms.data() : -1, static_cast<int>(encoding),
                     reading.puzzles.size(), set.puzzles.size(),
                     reading.fatal ? reading.fatal->message(" and ") : "", printable_lines(shown));
}

}  // namespace platemaze::internal
