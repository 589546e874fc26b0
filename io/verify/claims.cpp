#include "io/verify/claims.h"

#include <fmt/format.h>
#include <algorithm>
#include <utility>

#include "io/formats/chunk.h"
#include "io/formats/lines/words.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"
#include "io/text/unicode.h"
#include "io/verify/json_claims.h"

namespace platemaze::internal {
namespace {

using reference::StatedWitness;

// A list in a plain or CSV witness. Anything but digits and separators comes out of range.
std::vector<int> digits_in(std::string_view text) {
  std::vector<int> digits;
  for (const char c : text) {
    if (c != ',' && c != ' ') digits.push_back(c - '0');
  }
  return digits;
}

void set_witness_part(StatedWitness& witness, std::string_view name, std::string_view text) {
  std::vector<int> digits = digits_in(text);
  if (name != "path") {
    (name == "order" ? witness.order : witness.turns) = std::move(digits);
    return;
  }
  if (digits.size() % 3 != 0) throw BadInput("a path cell must be three digits");
  for (std::size_t i = 0; i < digits.size(); i += 3)
    witness.path.push_back({digits[i], digits[i + 1], digits[i + 2]});
}

// Removes the text up to any of the separators, and that separator.
std::string_view take_field(std::string_view& text, std::string_view separators) {
  const std::string_view field = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

constexpr std::array<std::string_view, 3> kWitnessParts = {"order", "turns", "path"};
constexpr std::string_view kUnknownLayout =
    "the layout of the answers is not understood; give one to a line, bare or labelled as in `Case #1: 18`, "
    "or a table with a column named answer";

struct Labelled {
  std::optional<std::uint64_t> number;
  std::string_view answer;
  std::string_view file;
};

// Takes apart `Case #1: 18`, `#1 18`, `1) 18`, `1,18`, `01.in: 18` or `Answer: 18`.
std::optional<Labelled> as_labelled(std::string_view line) {
  constexpr std::string_view kMarks = " \t:=,;)]>";
  const std::size_t last_mark = line.find_last_of(kMarks);
  if (last_mark == std::string_view::npos || last_mark + 1 == line.size()) return std::nullopt;
  const std::string_view label = line.substr(0, last_mark + 1);
  const std::string_view answer = line.substr(last_mark + 1);
  if (line.starts_with('[') && label.find(']') == std::string_view::npos) return std::nullopt;
  if (!parse_whole_number(answer) && !stands_for_an_answer(answer)) return std::nullopt;
  const std::string_view file = label.substr(0, label.find_last_not_of(std::string(kMarks) + '-') + 1);
  if (const std::size_t dot = file.rfind('.'); dot != std::string_view::npos && dot + 1 < file.size() &&
                                               std::isalpha(static_cast<unsigned char>(file[dot + 1])) != 0 &&
                                               file.find_first_of(kMarks) == std::string_view::npos)
    return Labelled{std::nullopt, answer, file};
  const std::string_view number = first_digits(label);
  if (number.empty()) {
    const std::string name = column_name(trimmed(label.substr(0, label.find_first_of(":="))));
    return names_answers(name) && std::ranges::count(name, '_') < 2 && name != "results" && name != "answers"
               ? std::optional(Labelled{std::nullopt, answer})
               : std::nullopt;
  }
  const std::string_view before(label.begin(), number.begin());
  const std::string_view after(number.end(), label.end());
  const auto value = parse_number<std::uint64_t>(number);
  if (!value || before.ends_with('-') ||
      after.find_first_not_of(std::string(kMarks) + ".-") != std::string_view::npos)
    return std::nullopt;
  return Labelled{value, answer};
}

// A word that is no number is a wrong answer only where an answer is surely meant: alone on its line and
// like one, or between two numbers.
bool are_answers(std::span<const ClaimedResult> words) {
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].answer) continue;
    const std::string& word = words[i].details->text;
    const bool is_between = i > 0 && i + 1 < words.size() && words[i - 1].answer && words[i + 1].answer &&
                            word.find_first_of(":=") == std::string::npos;
    const bool is_fraction = word.find('.') != std::string::npos;
    if (words.size() == 1 ? !stands_for_an_answer(word)
                          : is_fraction || !(is_between || stands_for_an_answer(word)))
      return false;
  }
  return true;
}

// Appends a line's words, with any witness that follows one. Returns whether they are all answers.
bool add_bare(std::string_view line, ClaimedResults& results) {
  const std::size_t before = results.size();
  const bool has_witness = line.find('=') != std::string_view::npos;
  while (!line.empty()) {
    const std::string_view word = take_field(line, has_witness ? " \t" : " \t,;[]\"'");
    const std::string_view part = word.substr(0, word.find('='));
    if (part != word && std::ranges::count(kWitnessParts, part) > 0 && results.size() > before) {
      set_witness_part(results.back().witness(), part, word.substr(part.size() + 1));
    } else if (!word.empty()) {
      results.push_back(ClaimedResult::of(word));
    }
  }
  return are_answers(std::span(results).subspan(before));
}

// R starts each line of a vector with the index of its first element, as in `[1] 18 22`.
std::optional<std::uint64_t> take_index(std::string_view& line) {
  const std::size_t close = line.find("] ");
  if (!line.starts_with('[') || close == std::string_view::npos ||
      line.find('[', 1) != std::string_view::npos)
    return std::nullopt;
  const auto index = parse_number<std::uint64_t>(line.substr(1, close - 1));
  if (index) line.remove_prefix(close + 2);
  return index;
}

bool is_rule(std::string_view line) { return line.find_first_not_of(",;\t|-=: ") == std::string_view::npos; }

}  // namespace

// The last title is a header if this line fits under it. One that does not name the answers leaves their
// column in doubt.
bool ClaimScanner::take_header(std::string_view first_record) {
  constexpr std::array<std::string_view, 3> kNumberNames = {"puzzle", "case", "test"};
  constexpr std::array<std::string_view, 10> kIdNames = {"id",   "index", "no",    "number",     "n",
                                                         "file", "name",  "input", "unnamed:_0", ""};
  bool is_in_doubt = false;
  CsvRecord header;
  for (const char delimiter : kDelimiters) {
    std::string_view title = title_;
    std::string_view record = first_record;
    header.take_from(title, delimiter);
    record_.take_from(record, delimiter);
    std::vector<std::string> names(has_row_names(header, record_) ? 1 : 0);
    for (const std::string_view field : header.fields) names.push_back(column_name(field));
    const auto witness = find_column(names, kWitnessParts);
    const std::size_t count = record_.fields.size();
    const auto is_value = [](std::string_view field) {
      return parse_whole_number(field) || stands_for_an_answer(field);
    };
    if ((count != names.size() && count != witness &&
         (count != names.size() + 1 || !record_.fields.back().empty())) ||
        (std::ranges::none_of(record_.fields, is_value) &&
         !std::ranges::any_of(record_.fields, is_missing_value)))
      continue;
    if (!column_.empty() && std::ranges::count(names, column_name(column_)) == 0) continue;
    // pandas and R give a lone column these names.
    const bool is_series = names.size() == 2 && names[0].empty() && (names[1] == "0" || names[1] == "x");
    const auto answer = is_series ? AnswerColumn(1) : AnswerColumn::find(names, record_.fields, column_);
    const bool is_prose = delimiter == ' ' && std::isdigit(static_cast<unsigned char>(first_record[0])) == 0;
    if (!answer)
      is_in_doubt |= names.size() > 1 ? !is_prose
                                      : names_something_else(names[0]) && !starts_comment(title_) &&
                                            title_.find(' ') == std::string::npos;
    if (!answer || (names.size() == 1 && column_.empty() && title_.find(' ', 2) != std::string::npos))
      continue;
    const auto number = find_column(names, kNumberNames);
    columns_ = {delimiter,          title_, names, *answer, number ? number : find_column(names, kIdNames),
                number.has_value(), {}};
    for (std::size_t i = 0; i < kWitnessParts.size(); ++i)
      columns_->witness[i] = find_column(names, {&kWitnessParts[i], 1});
    return true;
  }
  if (is_in_doubt)
    throw BadInput(
        fmt::format("the header {} does not say which column has the answers; name it with --column",
                    quoted_excerpt(title_)));
  return false;
}

ClaimedResult ClaimScanner::from_record(std::string_view line) {
  const Columns& columns = *columns_;
  const std::size_t count = columns.names.size();
  record_.take_from(line, columns.delimiter);
  std::vector<std::string_view>& fields = record_.fields;
  // A witness's fields may be left off.
  const bool has_too_many = fields.size() > count && !fields[count].empty();
  if (record_.has_open_quote || has_too_many || fields.size() < columns.witness[0].value_or(count) ||
      fields.size() <= columns.answer.index) {
    throw BadInput("the record does not have the header's " + counted(count, "field"));
  }
  fields.resize(count);
  columns.answer.demand_one_reading(columns.names, fields);
  ClaimedResult result = ClaimedResult::of(fields[columns.answer.index]);
  if (columns.label && columns.label != columns.answer.index) {
    const std::string_view label = fields[*columns.label];
    if (const auto number = columns.label_is_exact ? parse_number<std::uint64_t>(label) : std::nullopt) {
      labels_.take_number(*number, result);
    } else {
      labels_.take_id(label);
    }
  }
  for (std::size_t i = 0; i < kWitnessParts.size(); ++i) {
    if (const auto column = columns.witness[i]; column && !fields[*column].empty())
      set_witness_part(result.witness(), kWitnessParts[i], fields[*column]);
  }
  return result;
}

void ClaimScanner::scan_bare(std::string_view line, ClaimedResults& results) {
  const std::size_t before = results.size();
  const auto index = take_index(line);
  if (!add_bare(line, results)) throw BadInput(std::string(kUnknownLayout));
  // Each thing that R prints starts at 1.
  if (index && results.size() > before && (index != 1 || !std::exchange(has_index_, true)))
    labels_.take_number(*index, results[before]);
  crowded_lines_ += results.size() > before + 1 ? 1 : 0;
}

// The form stays unknown if the line is one more title.
void ClaimScanner::settle_form(std::string_view line) {
  constexpr std::uint64_t kMostTitleLines = 50;
  const std::string_view text = trimmed(line);
  const auto labelled = as_labelled(text);
  // No answer is 0 or 1, so `1 18` has a label and `22 18` has two answers.
  const bool starts_with_digit = text[0] >= '0' && text[0] <= '9';
  // pandas names a lone column 0, after its index. And a column that the user names needs a header.
  const bool is_header = !column_.empty() || (line.size() == 2 && line[1] == '0' &&
                                              kDelimiters.find(line[0]) < kDelimiters.find(' '));
  ClaimedResults words;
  if (text.starts_with('{') || text.starts_with("[{")) {
    form_ = Form::kJson;
  } else if (!title_.empty() && take_header(line)) {
    form_ = Form::kTable;
  } else if (!is_header && labelled && !text.starts_with('[') &&
             (!starts_with_digit || labelled->number <= 1U)) {
    form_ = Form::kLabelled;
  } else if (!is_header && !starts_comment(text) && add_bare(text, words)) {
    form_ = Form::kBare;
  }
  if (form_ != Form::kNotYetKnown) return;
  title_ = line;
  if (!first_title_) first_title_ = {line_, 0, std::string(kUnknownLayout), title_};
  // A line that starts as an answer does is no title.
  std::string_view rest = text;
  if (line_ > first_title_->line + kMostTitleLines ||
      (!is_header && parse_whole_number(take_field(rest, " \t,;")) && rest.find_first_of(kDigits) < 2))
    finish();
}

void ClaimScanner::scan_line(std::string_view line, ClaimedResults& results) {
  if (line.size() > kLongestLine)
    throw BadInput("the line is too long; put each answer on a line of its own");
  if (std::string_view rest = trimmed(line); form_ != Form::kTable && parse_whole_number(take_word(rest)) &&
                                             !rest.empty() && starts_comment(trimmed(rest)))
    line = {line.begin(), rest.begin()};
  const std::string_view text = trimmed(line);
  if (is_rule(text) && (text.size() != 1 || form_ == Form::kTable)) return;
  const auto labelled = form_ == Form::kTable ? std::nullopt : as_labelled(text);
  if (form_ == Form::kNotYetKnown) settle_form(line);
  if (form_ == Form::kNotYetKnown || (starts_comment(text) && !(labelled && form_ == Form::kLabelled) &&
                                      !(form_ == Form::kTable && text[1] != ' ' && text[0] == '#')))
    return;
  if (text.starts_with('{') || form_ == Form::kJson) return scan_json_claims(text, column_, labels_, results);
  if (form_ == Form::kTable) {
    if (text != trimmed(columns_->header)) results.push_back(from_record(line));
    return;
  }
  if (form_ == Form::kBare) return scan_bare(text, results);
  if (!labelled) throw BadInput(std::string(kUnknownLayout));
  results.push_back(ClaimedResult::of(labelled->answer));
  if (labelled->number) labels_.take_number(*labelled->number, results.back());
  labels_.take_id(labelled->file);
}

void ClaimScanner::scan_json(std::string_view value, ClaimedResults& results) {
  form_ = Form::kJson;
  try {
    scan_json_claims(trimmed(value), column_, labels_, results);
  } catch (const BadInput& error) {
    throw Damage{line_, 0, error.what(), std::string(value.substr(0, find_line_end(value)))};
  }
  line_ += std::ranges::count(value, '\n');
}

// A header with nothing under it has no answers, and any other text is not understood.
void ClaimScanner::finish() const {
  if (form_ != Form::kNotYetKnown || !first_title_) return;
  if (line_ <= first_title_->line + 1 && column_.empty() && first_digits(title_).empty() &&
      names_answers(column_name(replaced_all(title_, ",", "_"))))
    return;
  Damage damage = *first_title_;
  if (!column_.empty())
    damage.cause = fmt::format("there is no table with a column {}", quoted_excerpt(column_));
  throw damage;
}

void ClaimScanner::scan(std::string_view lines, ClaimedResults& results) {
  for (; !lines.empty(); ++line_) {
    if (const auto answer = form_ == Form::kBare ? take_answer_line(lines) : std::nullopt) {
      results.push_back({*answer, nullptr});
      continue;
    }
    const std::string_view line = take_line(lines);
    try {
      scan_line(line, results);
    } catch (const BadInput& error) {
      throw Damage{line_, 0, error.what(), std::string(line)};
    }
  }
}

}  // namespace platemaze::internal
