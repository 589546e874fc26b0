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
constexpr std::string_view kOther =
    "id index idx unnamed: no n num number name case test puzzle seed family density note notes comment file "
    "seconds time sec secs s ms us ns elapsed runtime duration memory mem kb mb count size open";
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

// A plain name wins over a likely one, which needs a value that could be an answer too. The rivals are the
// other columns with as good a name, and any that starts with the same answer.
std::optional<AnswerColumn> AnswerColumn::find(std::span<const std::string> names, RecordFields first,
                                               std::string_view wanted) {
  if (!wanted.empty()) {
    const auto found = std::ranges::find(names, column_name(wanted));
    if (found == names.end()) throw BadInput(fmt::format("there is no column {}", quoted_excerpt(wanted)));
    return AnswerColumn(found - names.begin());
  }
  const auto value = [&](std::size_t column) { return column < first.size() ? first[column] : ""; };
  for (const std::string_view list : {kPlain, kLikely}) {
    std::vector<std::size_t> named;
    for (std::size_t column = 0; column < names.size(); ++column) {
      if (rank_in(list, names[column]) != kUnlisted && !ends_in_other(names[column]) &&
          (could_be_answers(value(column)) ||
           (list == kPlain &&
            (parse_whole_number(value(column)) || rank_in(list, names[column]) < list.size()))))
        named.push_back(column);
    }
    if (named.empty()) continue;
    AnswerColumn best(
        std::ranges::min(named, {}, [&](std::size_t column) { return rank_in(list, names[column]); }));
    best.is_plainly_named = list == kPlain;
    // Any column of cells may start with 0 or 1.
    const bool is_telling = value(best.index).size() > 1 && value(best.index)[1] != '.';
    for (std::size_t column = 0; column < names.size(); ++column) {
      const bool starts_alike = is_telling && !is_missing_value(value(column)) &&
                                !names_something_else(names[column]) &&
                                are_equal(value(column), value(best.index));
      if (column != best.index && (starts_alike || std::ranges::count(named, column) > 0))
        best.rivals_.push_back(column);
    }
    return best;
  }
  return std::nullopt;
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
