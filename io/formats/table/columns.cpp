#include "io/formats/table/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/core/puzzle.h"
#include "io/text/errors.h"
#include "io/text/escaping.h"
#include "io/text/numbers.h"
#include "io/text/prose.h"

namespace platemaze::internal {
namespace {

// In order of preference. Names that are only likely, such as `steps`, may also be of something else.
constexpr std::string_view kPlain =
    "answer answers ans 정답 답 output outputs got actual expected predicted prediction pred claimed truth";
constexpr std::string_view kLikely =
    "result results moves distance dist length shortest solution steps out label target y solver mine best";
// Those of them that may measure something else, beside a column that is plainly the answers.
constexpr std::string_view kMeasures = "moves distance dist length shortest steps";
constexpr std::string_view kOther =
    "id index idx unnamed: no n num number name case test puzzle seed family density note notes comment file "
    "seconds time sec secs s ms us ns elapsed runtime duration memory mem kb mb count size open "
    "nodes visited expanded runs iterations threads level difficulty rank";
constexpr std::size_t kUnlisted = SIZE_MAX;

// Where the name is in the list; or, after all those, the earliest of its words, as in true_answer.
std::size_t rank_in(std::string_view list, std::string_view name) {
  std::size_t best = kUnlisted;
  const std::string words = '_' + std::string(name) + '_';
  for (std::string_view rest = list, word; !(word = take_word(rest)).empty();) {
    const std::size_t place = word.data() - list.data();
    if (word == name) return place;
    if (word.size() > 1 && words.find('_' + std::string(word) + '_') != std::string::npos)
      best = std::min(best, list.size() + place);
  }
  return best;
}

// As in answer_time or test_result, the last word says what is meant.
bool ends_in_other(std::string_view name) {
  return rank_in(kOther, name.substr(name.rfind('_') + 1)) != kUnlisted;
}

bool could_be_answers(std::string_view value) {
  if (value.ends_with(",0")) value.remove_suffix(2);  // a decimal comma
  if (const auto number = parse_whole_number(value)) return *number >= kNoPath && *number <= kCubeCells;
  return is_missing_value(value) || value[0] == '[' || value[0] == '{' ||
         (stands_for_an_answer(value) && value.find('.') == std::string_view::npos &&
          lower_cased(std::string(value)) != "false");
}

bool are_equal(std::string_view a, std::string_view b) {
  const auto number = parse_whole_number(a);
  return number ? number == parse_whole_number(b) : a == b;
}

}  // namespace

std::string column_name(std::string_view field) {
  // NumPy writes its header as a comment.
  std::string name = lower_cased(std::string(field.substr(field.starts_with("# ") ? 2 : 0)));
  std::ranges::replace_if(
      name, [](char c) { return c == ' ' || c == '.' || c == '-'; }, '_');
  return name;
}

std::optional<std::size_t> find_column(std::span<const std::string> columns,
                                       std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto found = std::ranges::find(columns, name); found != columns.end())
      return found - columns.begin();
  }
  return std::nullopt;
}

bool names_the_cells(std::string_view name) {
  constexpr std::array<std::string_view, 8> kNames = {"cells", "plates", "puzzle", "maze",
                                                      "grid",  "cube",   "board",  "input"};
  return std::ranges::count(kNames, name) > 0;
}

bool names_answers(std::string_view name) {
  return !ends_in_other(name) && std::min(rank_in(kPlain, name), rank_in(kLikely, name)) != kUnlisted;
}

bool names_something_else(std::string_view name) {
  return name.empty() || (!names_answers(name) && rank_in(kOther, name) != kUnlisted);
}

bool is_missing_value(std::string_view field) {
  const std::string lower = lower_cased(std::string(field));
  return lower.empty() || lower == "na" || lower == "nan" || lower == "null" || lower == "none" ||
         lower == "<na>";
}

bool stands_for_an_answer(std::string_view word) {
  constexpr std::array<std::string_view, 9> kWords = {
      "error", "none", "null", "nil", "undefined", "impossible", "no", "false", "unreachable"};
  return parse_number<double>(word) || std::ranges::count(kWords, lower_cased(std::string(word))) > 0;
}

// A plain name wins over a likely one, and either needs a value that could be an answer, unless nothing else
// is named so. The rivals are the other columns with as good a name, and any other that starts with a
// possible answer.
std::optional<AnswerColumn> AnswerColumn::find(std::span<const std::string> names, RecordFields first,
                                               std::string_view wanted) {
  if (!wanted.empty()) {
    const auto found = std::ranges::find(names, column_name(wanted));
    if (found == names.end()) throw BadInput(fmt::format("there is no column {}", quoted_excerpt(wanted)));
    return AnswerColumn(found - names.begin());
  }
  const auto value = [&](std::size_t column) { return column < first.size() ? first[column] : ""; };
  const auto columns_where = [&](const auto& test) {
    std::vector<std::size_t> columns;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (!ends_in_other(names[column]) && test(names[column], value(column))) columns.push_back(column);
    }
    return columns;
  };
  using Text = std::string_view;
  std::vector<std::size_t> named = columns_where([](Text name, Text field) {
    return rank_in(kPlain, name) != kUnlisted && (could_be_answers(field) || parse_whole_number(field));
  });
  if (named.empty())
    named = columns_where([](Text name, Text /*any*/) { return rank_in(kPlain, name) < kPlain.size(); });
  const Text list = named.empty() ? kLikely : kPlain;
  if (named.empty())
    named = columns_where(
        [](Text name, Text field) { return rank_in(kLikely, name) != kUnlisted && could_be_answers(field); });
  if (named.empty()) return std::nullopt;

  AnswerColumn best(
      std::ranges::min(named, {}, [&](std::size_t column) { return rank_in(list, names[column]); }));
  best.is_plainly_named = list == kPlain;
  best.rivals_ = columns_where([&](Text name, Text field) {
    const std::int64_t number = parse_whole_number(field).value_or(0);
    const bool is_possible = number == kNoPath || (number >= kShortestPath && number <= kCubeCells);
    return is_possible && !names_something_else(name) &&
           (rank_in(kMeasures, name) == kUnlisted || are_equal(field, value(best.index)));
  });
  std::ranges::copy(named, std::back_inserter(best.rivals_));
  return best;
}

void AnswerColumn::demand_one_reading(std::span<const std::string> names, RecordFields record) const {
  for (const std::size_t rival : rivals_) {
    if (rival >= record.size() || are_equal(record[index], record[rival])) continue;
    throw BadInput(
        fmt::format("{} and {} could each be the answers, and they differ; choose one with --column",
                    quoted_excerpt(names[index]), quoted_excerpt(names[rival])));
  }
}

}  // namespace platemaze::internal
