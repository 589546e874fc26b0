#include "io/puzzles/formats/results.h"

#include <array>
#include <cstring>

#include "engine/core/cube.h"
#include "io/base/text/numbers.h"
#include "io/puzzles/formats/npy.h"

namespace platemaze::internal {
namespace {

template <class T>
using ByFormat = std::array<T, 3>;

template <class T>
const T& pick(const ByFormat<T>& choices, ResultFormat format) {
  return choices[static_cast<std::size_t>(format)];
}

// Each `#` is a digit of the order or of the turns; the cell's are its layer, row and column.
struct WitnessLayout {
  std::string_view arrangement;
  std::string_view cell;  // and the separator after it
  std::string_view end;
  std::string_view none;
};

constexpr ByFormat<WitnessLayout> kWitnessLayouts = {{
    {" order=#,#,#,#,# turns=#,#,#,#,# path=", "###,", "\n", "\n"},
    {",# # # # #,# # # # #,", "### ", "\n", ",,,\n"},
    {R"(,"order":[#,#,#,#,#],"turns":[#,#,#,#,#],"path":[)", "[#,#,#],", "]}\n",
     ",\"order\":null,\"turns\":null,\"path\":null}\n"},
}};

// A form, made ready to be copied whole and then given its digits.
template <std::size_t Size, std::size_t Digits>
class Form {
 public:
  constexpr Form() = default;
  constexpr explicit Form(std::string_view form) : size_(static_cast<std::uint8_t>(form.size())) {
    for (std::size_t i = 0, digit = 0; i < size_; ++i) {
      text_[i] = form[i];
      if (form[i] == '#') places_[digit++] = static_cast<std::uint8_t>(i);
    }
  }

  constexpr void set(std::size_t digit, int value) { text_[places_[digit]] = static_cast<char>('0' + value); }

  // It may scribble on the rest of `Size` bytes.
  char* write(char* out) const {
    std::memcpy(out, text_.data(), Size);
    return out + size_;
  }
  char* write(char* out, const std::array<int, Digits>& digits) const {
    char* const end = write(out);
    for (std::size_t i = 0; i < Digits; ++i) out[places_[i]] = static_cast<char>('0' + digits[i]);
    return end;
  }

 private:
  std::array<char, Size> text_{};
  std::array<std::uint8_t, Digits> places_{};
  std::uint8_t size_ = 0;
};

struct WitnessForms {
  static constexpr std::size_t kArrangementSize = 64;
  static constexpr std::size_t kCellSize = 8;

  constexpr explicit WitnessForms(const WitnessLayout& layout) : arrangement(layout.arrangement) {
    for (int index = 0; index < kCubeCells; ++index) {
      const Cell cell = Cell::at(index);
      cells[index] = Form<kCellSize, 3>(layout.cell);
      for (std::size_t digit = 0; const int value : {cell.layer, cell.row, cell.column})
        cells[index].set(digit++, value);
    }
  }

  Form<kArrangementSize, std::size_t{2} * kSide> arrangement;
  std::array<Form<kCellSize, 3>, kCubeCells> cells;
};

constexpr ByFormat<WitnessForms> kWitnessForms = {
    WitnessForms(kWitnessLayouts[0]), WitnessForms(kWitnessLayouts[1]), WitnessForms(kWitnessLayouts[2])};

using AnswerLine = std::array<char, 4>;
constexpr auto kAnswerLines = [] {
  std::array<AnswerLine, kLongestPath + 2> lines = {{{'-', '1', '\n'}}};
  const auto digit = [](int number) { return static_cast<char>('0' + number % 10); };
  for (int length = kShortestPath; length <= kLongestPath; ++length) {
    lines[length + 1] = length < 100 ? AnswerLine{digit(length / 10), digit(length), '\n'}
                                     : AnswerLine{'1', digit(length / 10), digit(length), '\n'};
  }
  return lines;
}();

void append_plain(std::string& out, std::span<const Answer> answers) {
  const std::size_t start = out.size();
  out.resize(start + answers.size() * sizeof(AnswerLine));
  char* end = &out[start];
  for (const Answer answer : answers) {
    std::memcpy(end, kAnswerLines[answer + 1].data(), sizeof(AnswerLine));
    end += answer < 100 ? 3 : 4;
  }
  out.resize(end - out.data());
}

// Numbered rows. All but the number's last two digits stay the same for a hundred of them.
void append_rows(std::string& out, std::span<const Answer> answers, std::uint64_t number, bool is_json) {
  constexpr std::uint64_t kRun = 100;
  constexpr std::size_t kRoom = 32;
  using Text = Form<kRoom, 0>;
  const auto endings_for = [](std::string_view before, std::string_view after) {
    std::array<Text, kLongestPath + 2> endings;
    for (Answer answer = kNoPath; answer <= kLongestPath; ++answer)
      endings[answer + 1] = Text(std::string(before) + std::to_string(answer) + std::string(after));
    return endings;
  };
  static const std::array endings = {endings_for(",", "\n"), endings_for(R"(,"answer":)", "}\n")};
  std::array<char, (kRun + 1) * 2 * kRoom> rows;
  for (std::size_t count = 0; !answers.empty(); answers = answers.subspan(count), number += count) {
    count = std::min<std::size_t>(answers.size(), kRun - number % kRun);
    const Text start((is_json ? R"({"puzzle":)" : "") + (number < kRun ? "" : std::to_string(number / kRun)));
    char* end = rows.data();
    for (unsigned digits = number % kRun; const Answer answer : answers.first(count)) {
      end = start.write(end);
      if (number >= kRun || digits >= 10) *end++ = static_cast<char>('0' + digits / 10);
      *end++ = static_cast<char>('0' + digits++ % 10);
      end = endings[is_json ? 1 : 0][answer + 1].write(end);
    }
    out.append(rows.data(), end);
  }
}

}  // namespace

std::string_view header_for(ResultFormat format, ResultKind kind) {
  if (format != ResultFormat::kCsv) return "";
  if (kind == ResultKind::kCensus) return "puzzle,length,count\n";
  return kind == ResultKind::kWitness ? "puzzle,answer,order,turns,path\n" : "puzzle,answer\n";
}

std::string header_for_answers(std::uint64_t count) {
  return npy_header_for({.type = "|i1", .puzzles = count});
}

void ResultText::begin_row(std::string_view json_key) {
  if (format_ == ResultFormat::kPlain) return;
  if (format_ == ResultFormat::kJsonl) out_ += R"({"puzzle":)";
  append_number(out_, number_);
  out_ += ',';
  if (format_ == ResultFormat::kJsonl) out_ += json_key;
}

void ResultText::add(std::span<const Answer> answers) {
  if (format_ == ResultFormat::kPlain) return append_plain(out_, answers);
  if (format_ == ResultFormat::kNpy) {
    out_.append(answers.begin(), answers.end());
    return;
  }
  append_rows(out_, answers, number_, format_ == ResultFormat::kJsonl);
  number_ += answers.size();
}

void ResultText::add(const Witness& witness) {
  begin_row(R"("answer":)");
  ++number_;
  append_witness(out_, format_, witness);
}

void append_witness(std::string& out, ResultFormat format, const Witness& witness) {
  const WitnessLayout& layout = pick(kWitnessLayouts, format);
  append_number(out, witness.answer);
  if (witness.answer == kNoPath) {
    out += layout.none;
    return;
  }
  std::array<int, std::size_t{2} * kSide> order_and_turns{};
  for (int z = 0; z < kSide; ++z) {
    order_and_turns[z] = plate_of(witness.arrangement[z]);
    order_and_turns[kSide + z] = turn_of(witness.arrangement[z]);
  }
  const WitnessForms& forms = pick(kWitnessForms, format);
  std::array<char, WitnessForms::kArrangementSize + WitnessForms::kCellSize * kCubeCells> text;
  char* end = forms.arrangement.write(text.data(), order_and_turns);
  for (const int index : witness.path()) end = forms.cells[index].write(end);
  out.append(text.data(), end - 1 - text.data()) += layout.end;
}

void ResultText::add(const Census& census) {
  // What comes before a length, between it and its count, and after that.
  constexpr ByFormat<std::array<std::string_view, 3>> kPunctuation = {
      {{"", ":", " "}, {"", ",", "\n"}, {"\"", "\":", ","}}};
  const auto& punctuation = pick(kPunctuation, format_);
  if (format_ == ResultFormat::kJsonl) begin_row(R"("counts":{)");
  census.for_each([&](Answer length, std::uint32_t count) {
    if (format_ == ResultFormat::kCsv) begin_row("");
    append_number(out_ += punctuation[0], length);
    append_number(out_ += punctuation[1], count);
    out_ += punctuation[2];
  });
  out_.pop_back();
  out_ += format_ == ResultFormat::kJsonl ? "}}\n" : "\n";
  ++number_;
}

void ResultText::add_error(std::string_view message) {
  begin_row(kind_ == ResultKind::kCensus ? R"("counts":)" : R"("answer":)");
  ++number_;
  if (format_ == ResultFormat::kJsonl) {
    out_ += R"(null,"error":")";
    // Being printable, the message has nothing else that JSON escapes.
    for (const char c : message) (out_ += c == '"' || c == '\\' ? "\\" : "") += c;
    out_ += "\"}\n";
  } else if (format_ == ResultFormat::kCsv && kind_ != ResultKind::kAnswer) {
    out_ += kind_ == ResultKind::kWitness ? "error,,,\n" : "error,\n";
  } else {
    out_ += "error\n";
  }
}

}  // namespace platemaze::internal
