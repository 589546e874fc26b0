#include "io/sets/verify/answer_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/text/lines.h"
#include "io/puzzles/formats/text/witness_text.h"
#include "io/puzzles/formats/text/words.h"

namespace platemaze::internal {
namespace {

constexpr const char* kUnknownLayout =
    "the layout of the answers is not understood; give one to a line, bare or labelled as in `Case #1: 18`, "
    "or a table with a column named answer";

// A number, what programs print for a length that they never found, or our own mark for a damaged puzzle.
bool stands_for_an_answer(std::string_view word) {
  return parse_whole_number(word) || parse_number<double>(word) || is_missing_value(word) ||
         is_listed(lower_cased(std::string(word)), "error nil undefined impossible no false unreachable");
}

// As in 01.in or tests/a.txt.
bool is_file_name(std::string_view label) {
  const std::size_t dot = label.rfind('.');
  return dot < label.size() - 1 && std::isalpha(static_cast<unsigned char>(label[dot + 1])) != 0 &&
         !contains(label, " ");
}

}  // namespace

ClaimedResult ClaimedResult::of(std::string_view word) {
  ClaimedResult result = {parse_whole_number(word), nullptr};
  if (!result.answer) result.more().text = word;
  return result;
}

ClaimedResult::Details& ClaimedResult::more() {
  if (!details) details = std::make_unique<Details>();
  return *details;
}

void AnswerText::scan_lines(std::string_view text, Tokens& tokens) {
  for (; !text.empty(); ++tokens.line) {
    if (const auto answer = form_ == Form::kBare ? take_answer_line(text) : std::nullopt) {
      results.push_back({*answer, nullptr});
      continue;
    }
    const std::string_view line = take_line(text);
    if (refuse_if_too_long(line, tokens)) return;
    try {
      add_line(trimmed(line), tokens.line + 1);
    } catch (const BadInput& error) {
      return tokens.add_broken(error.what(), line);
    }
  }
}

// The lines are all labelled or none, so that a remark with a number in it is not taken for an answer.
void AnswerText::add_line(std::string_view line, std::uint64_t number) {
  if (line.empty() || (line.size() > 1 && is_made_of(line, ",;\t|-=: "))) return;
  if (column_.empty() && form_ != Form::kBare && add_labelled(line)) {
    form_ = Form::kLabelled;
  } else if (starts_comment(line)) {
    return;
  } else if (column_.empty() && form_ != Form::kLabelled && add_bare(line)) {
    form_ = Form::kBare;
  } else {
    const std::string cause =
        column_.empty() ? kUnknownLayout : "there is no table with a column " + quoted_excerpt(column_);
    // A line that starts with two numbers is no title.
    std::string_view rest = line;
    const bool starts_as_answers = parse_whole_number(take_word(rest)) && rest.find_first_of(kDigits) < 2;
    if (has_answers() || starts_as_answers || ++titles_ > kMostTitles) throw BadInput(cause);
    if (!first_title_) first_title_ = {number, 0, cause, std::string(line)};
  }
}

// As in `Case #1: 18`, `#1 18`, `1) 18`, `01.in: 18` or `Answer: 18`.
bool AnswerText::add_labelled(std::string_view line) {
  constexpr std::string_view kMarks = " \t:=,;)>-.";
  const std::string_view answer = line.substr(line.find_last_of(" \t:=,;)>") + 1);
  std::string_view label = line.substr(0, line.size() - answer.size());
  label = label.substr(0, label.find_last_not_of(kMarks) + 1);
  const std::string_view digits = first_digits(label);
  const bool is_comment = starts_comment(line) && digits.data() != line.data() + 1;
  if (label.empty() || answer.empty() || !stands_for_an_answer(answer) || is_comment || line.starts_with('['))
    return false;
  const auto number = digits.end() == label.end() ? parse_number<std::uint64_t>(digits) : std::nullopt;
  if (number) {
    // No answer is 0 or 1, so `1 18` has a label and `22 18` has two answers.
    if (label.starts_with('-') || (label == digits && form_ != Form::kLabelled && *number > 1)) return false;
  } else if (is_file_name(label)) {
    check_id(label);
  } else if (!digits.empty() || !names_answers(label) || std::ranges::count(label, ' ') > 1 ||
             is_listed(plain_name(label), "answers results")) {
    return false;
  }
  results.push_back(ClaimedResult::of(answer));
  if (number) give_number(results.back(), *number);
  return true;
}

bool AnswerText::add_bare(std::string_view line) {
  // R starts each line of a vector with the index of its first element, as in `[1] 18 22`.
  const std::string_view bracket = line.substr(
      0,
      line.rfind('[') == 0 && line.find_first_not_of(kDigits, 1) == line.find(']') ? line.find("] ") + 1 : 0);
  const std::uint64_t index = parse_number<std::uint64_t>(first_digits(bracket)).value_or(0);
  line.remove_prefix(bracket.size());
  std::string_view witness = line.substr(std::min(line.find(" order="), line.size()));
  thread_local std::vector<Word> words;
  split_words(line.substr(0, line.size() - witness.size()), words);
  // A fraction beside an answer is a time or the like.
  const auto is_answer = [](const Word& word) {
    return stands_for_an_answer(word.text) &&
           (words.size() == 1 || parse_whole_number(word.text) || !contains(word.text, "."));
  };
  if (!std::ranges::all_of(words, is_answer)) return false;
  if (words.empty()) return witness.empty();
  crowded_lines += words.size() > 1 ? 1 : 0;
  for (const Word& word : words) results.push_back(ClaimedResult::of(word.text));
  // Each thing that R prints starts at 1.
  if (!bracket.empty() && (index != 1 || first_number_ != 1))
    give_number(results[results.size() - words.size()], index);
  for (std::string_view word; !(word = take_word(witness)).empty();) {
    const std::string_view part = word.substr(0, word.find('='));
    if (part == word || std::ranges::count(kWitnessParts, part) == 0) throw BadInput(kUnknownLayout);
    set_witness_part(results.back().more().witness, part, word.substr(part.size() + 1));
  }
  return true;
}

void AnswerText::add_record(const Columns& columns, FieldTexts fields) {
  form_ = Form::kRecords;
  const std::string_view answer = fields[*columns.answer];
  if (!stands_for_an_answer(answer))
    throw BadInput(
        fmt::format("{} is '{}', which is not an answer; choose another column or key with --column",
                    quoted_excerpt(columns.names[*columns.answer]), printable(answer, 20)));
  ClaimedResult& result = results.emplace_back(ClaimedResult::of(answer));
  if (columns.names != others_.names) others_ = OtherColumns(columns);
  if (const auto number =
          others_.number ? parse_number<std::uint64_t>(fields[*others_.number]) : std::nullopt) {
    give_number(result, *number);
  } else if (others_.id) {
    check_id(fields[*others_.id]);
  }
  for (const auto& [part, column] : others_.witness) {
    if (!is_missing_value(fields[column])) set_witness_part(result.more().witness, part, fields[column]);
  }
}

AnswerText::OtherColumns::OtherColumns(const Columns& columns) : names(columns.names) {
  const auto find = [&](std::string_view list) {
    const auto column = find_column(names, list);
    return column != columns.answer ? column : std::nullopt;
  };
  number = find("puzzle case test");
  id = find("puzzle case test id index no number n file name input unnamed:_0");
  if (!id && names[0].empty()) id = 0;
  for (const std::string_view part : kWitnessParts) {
    if (const auto column = find(part)) witness.emplace_back(part, *column);
  }
  // By itself, `order` or `path` is a name for something else.
  if (witness.size() == 1) witness.clear();
}

void AnswerText::give_number(ClaimedResult& result, std::uint64_t number) {
  if (!first_number_) first_number_ = number;
  result.more().puzzle = number + (first_number_ == 0 ? 1 : 0);
}

// Ids that differ only in a number, as 2.in and 10.in do, must not fall.
void AnswerText::check_id(std::string_view id) {
  const std::string_view digits = first_digits(id);
  const auto number = parse_number<std::uint64_t>(digits);
  if (!number) return;
  const std::string stem = std::string(id.begin(), digits.begin()).append(digits.end(), id.end());
  const auto last = std::exchange(last_id_, {stem, *number});
  if (last.first == stem && *number < last.second)
    throw BadInput("the id is lower than the one before, so the answers may be out of order");
}

}  // namespace platemaze::internal
