#include "io/puzzles/formats/text/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "engine/core/puzzle.h"
#include "io/base/text/errors.h"
#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kAnswerNames =
    "answer answers ans output outputs expected actual got result results predicted prediction claimed truth "
    "moves steps distance dist length shortest 정답 답";
constexpr std::string_view kOtherNames =
    "# id index idx no n num number name case test puzzle seed family density note notes comment file "
    "seconds "
    "time sec secs s ms us ns elapsed runtime duration memory mem kb mb count size open nodes visited "
    "expanded runs iterations threads level difficulty rank";
// The words for a plate, a row and a column.
constexpr std::array<std::string_view, 3> kAxisNames = {"p plate l layer level z f floor sheet slice depth d",
                                                        "r row y", "c col column x"};

// As in true_answer and answer_time, the last word says what is meant.
std::string last_word(std::string_view name) {
  std::string plain = plain_name(name);
  return plain.erase(0, plain.rfind('_') + 1);
}

// A name such as p1_r2_c3, as its numbers and the text round them.
struct NumberedName {
  std::vector<std::string> labels;
  std::vector<std::int64_t> numbers;

  explicit NumberedName(std::string_view name) {
    for (std::string_view digits; !(digits = first_digits(name)).empty(); name = {digits.end(), name.end()}) {
      labels.push_back(plain_name({name.begin(), digits.begin()}));
      numbers.push_back(parse_number<int>(digits).value_or(-1));
    }
    labels.push_back(plain_name(name));
  }
};

// How many cells a step in each of a name's numbers stands for. It is empty unless the labels say.
std::vector<std::int64_t> strides_of(std::span<const std::string> labels) {
  if (labels.size() == 2) return {1};
  std::vector<std::int64_t> strides;
  for (std::string_view label : labels.first(labels.size() - 1)) {
    label = label.substr(0, label.find_last_not_of("_[(=") + 1);
    label.remove_prefix(label.find_last_of("_[](),") + 1);
    const auto* const axis =
        std::ranges::find_if(kAxisNames, [&](std::string_view list) { return is_listed(label, list); });
    if (axis == kAxisNames.end()) return {};
    strides.push_back(std::array{kPlateCells, kSide, 1}[axis - kAxisNames.begin()]);
  }
  return strides;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain = lower_cased(std::string(name));
  std::ranges::replace_if(
      plain, [](char c) { return c == ' ' || c == '.' || c == '-'; }, '_');
  return plain;
}

std::optional<std::size_t> find_column(Names names, std::string_view list) {
  while (!list.empty()) {
    const auto found = std::ranges::find(names, take_word(list), plain_name);
    if (found != names.end()) return found - names.begin();
  }
  return std::nullopt;
}

bool names_cells(std::string_view name) { return is_listed(plain_name(name), kCellNames); }

bool names_answers(std::string_view name) { return is_listed(last_word(name), kAnswerNames); }

// pandas gives the name "Unnamed: 0" to an index that it has read back.
bool names_something_else(std::string_view name) {
  return name.empty() || name.starts_with("Unnamed:") || is_listed(last_word(name), kOtherNames);
}

std::vector<std::size_t> numbered_columns(Names names, std::size_t count) {
  if (names.size() < count) return {};
  // For each kind of name, the columns by the places of their cells.
  std::map<std::vector<std::string>, std::multimap<std::int64_t, std::size_t>> kinds;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const NumberedName name(names[column]);
    const std::vector<std::int64_t> strides = strides_of(name.labels);
    if (!strides.empty())
      kinds[name.labels].emplace(std::inner_product(strides.begin(), strides.end(), name.numbers.begin(), 0L),
                                 column);
  }
  std::vector<std::size_t> columns;
  for (const auto& [labels, places] : kinds) {
    const auto has_gap = [](const auto& a, const auto& b) { return a.first + 1 != b.first; };
    if (places.size() != count || std::ranges::adjacent_find(places, has_gap) != places.end()) continue;
    for (const auto& [place, column] : places) columns.push_back(column);
  }
  // Of two such sets of columns, either could be the cells.
  return columns.size() == count ? columns : std::vector<std::size_t>();
}

std::optional<std::size_t> answer_column(Names names, std::string_view wanted) {
  const auto is_meant = [&](const std::string& name) {
    return wanted.empty() ? names_answers(name) : plain_name(name) == plain_name(wanted);
  };
  std::vector<std::string> meant;
  std::ranges::copy_if(names, std::back_inserter(meant), is_meant);
  if (meant.size() > 1)
    throw BadInput(
        fmt::format("{} could each be the answers; choose one with --column", list_of_names(meant)));
  if (meant.empty()) return std::nullopt;
  return std::ranges::find(names, meant[0]) - names.begin();
}

std::string list_of_names(Names names) {
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), quoted_excerpt);
  return joined_with_and(quoted);
}

}  // namespace platemaze::internal
