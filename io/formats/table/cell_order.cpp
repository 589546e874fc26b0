#include "io/formats/table/cell_order.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <set>

#include "engine/core/plate.h"
#include "io/text/numbers.h"

namespace platemaze::internal {
namespace {

using Order = std::vector<std::size_t>;

// 0 for the plate, 1 for the row and 2 for the column, if the label's last word says.
std::optional<std::size_t> axis_named_by(std::string_view label) {
  constexpr std::array<std::string_view, 3> kWords = {
      " p pl plate l lay layer lev level lvl z f floor sheet slice depth d page ", " r row y line h ",
      " c col column x w "};
  label = label.substr(0, label.find_last_not_of("_[]()=,") + 1);
  label.remove_prefix(label.find_last_of("_[(,") + 1);
  const auto* const axis =
      std::ranges::find_if(kWords, [word = ' ' + std::string(label) + ' '](std::string_view words) {
        return words.find(word) != std::string_view::npos;
      });
  return axis == kWords.end() ? std::nullopt : std::optional<std::size_t>(axis - kWords.begin());
}

// Which of a name's numbers changes slowest, which next, and so on.
struct Axes {
  Order places;
  bool is_known = false;
  bool is_doubtful = false;  // a label speaks against the order in which the numbers are written
};

Axes axes_of(const NumberedName& name) {
  const std::size_t count = name.numbers.size();
  Axes axes = {Order(count), count == 1};
  std::iota(axes.places.begin(), axes.places.end(), 0);
  // In c0_1_2 the letter names the whole.
  if (count == 1 || name.labels[1].find_first_not_of("_[](),") == std::string_view::npos) return axes;
  std::array<std::optional<std::size_t>, 3> place_of;
  for (std::size_t place = 0; place < count; ++place) {
    const auto axis = axis_named_by(name.labels[place]);
    if (!axis) continue;
    place_of[*axis] = place;
    axes.is_doubtful |=
        count == 3 ? *axis != place : (*axis == 0 && place > 0) || (*axis == 2 && place + 1 < count);
  }
  if (count != 3 || std::count(place_of.begin(), place_of.end(), std::nullopt) > 1) return axes;
  // The third place is the one that is left.
  const std::size_t left = 3 - place_of[0].value_or(0) - place_of[1].value_or(0) - place_of[2].value_or(0);
  return {{place_of[0].value_or(left), place_of[1].value_or(left), place_of[2].value_or(left)}, true};
}

// For names that differ only in their numbers, as c0 to c124 do.
std::optional<Order> order_by_numbers(const std::vector<NumberedName>& names, Order order) {
  const Axes axes = axes_of(names[0]);
  const auto key_of = [&](std::size_t column) {
    std::vector<int> key;
    for (const std::size_t place : axes.places) key.push_back(names[column].numbers[place]);
    return key;
  };
  if (std::ranges::is_sorted(order, {}, key_of))
    return axes.is_doubtful ? std::nullopt : std::optional(order);
  std::ranges::sort(order, {}, key_of);
  const bool has_repeat = std::ranges::adjacent_find(order, {}, key_of) != order.end();
  const bool has_gap =
      axes.places.size() == 1 && key_of(order.back())[0] != key_of(order[0])[0] + std::ssize(order) - 1;
  return has_repeat || has_gap || !axes.is_known ? std::nullopt : std::optional(order);
}

// Letters count as a spreadsheet's columns do, so that Z comes before AA.
bool comes_before(const NumberedName& a, const NumberedName& b) {
  for (std::size_t i = 0;; ++i) {
    if (a.labels[i] != b.labels[i])
      return std::pair(a.labels[i].size(), a.labels[i]) < std::pair(b.labels[i].size(), b.labels[i]);
    if (i == a.numbers.size() || i == b.numbers.size()) return i < b.numbers.size();
    if (a.numbers[i] != b.numbers[i]) return a.numbers[i] < b.numbers[i];
  }
}

// As pandas and R tell apart the names of a row or a plate that come round again: a, b, c, d, e, a.1, b.1.
bool come_round(std::span<const std::string> names, std::size_t period) {
  for (std::size_t i = period; i < names.size(); ++i) {
    if (names[i] != names[i % period] + '_' + std::to_string(i / period)) return false;
  }
  return period < names.size();
}

// As in one_A1, one_B1 and so on to five_E5: each plate's names are the same after its own word, and run
// along its rows.
bool go_plate_by_plate(std::span<const std::string> names) {
  std::vector<std::string> within;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t word = names[i].find('_') + 1;
    if (i < kPlateCells) within.push_back(names[i].substr(word));
    if (word == 0 || names[i].substr(word) != within[i % kPlateCells] ||
        !names[i - i % kPlateCells].starts_with(names[i].substr(0, word)))
      return false;
  }
  const auto row_first = [](const std::string& name) { return std::string(name.rbegin(), name.rend()); };
  const auto order = order_of_cells(within);
  return (order && std::ranges::is_sorted(*order)) ||
         (within[0].size() == 2 && std::ranges::is_sorted(within, {}, row_first));
}

}  // namespace

NumberedName::NumberedName(std::string_view name) {
  for (std::string_view digits; !(digits = first_digits(name)).empty(); name = {digits.end(), name.end()}) {
    labels.emplace_back(name.begin(), digits.begin());
    numbers.push_back(parse_number<int>(digits).value_or(-1));
  }
  labels.push_back(name);
}

bool are_shuffled_part_names(std::span<const std::string> names) {
  const std::vector<NumberedName> parsed(names.begin(), names.end());
  return (names.size() == kSide || names.size() == kPlateCells) && !parsed[0].numbers.empty() &&
         !parsed[0].labels[0].empty() &&
         std::ranges::count(parsed, parsed[0].labels, &NumberedName::labels) == std::ssize(parsed) &&
         std::set(names.begin(), names.end()).size() == names.size() &&
         !std::ranges::is_sorted(parsed, comes_before);
}

std::optional<Order> order_of_cells(std::span<const std::string> names) {
  const std::vector<NumberedName> parsed(names.begin(), names.end());
  Order order(names.size());
  std::iota(order.begin(), order.end(), 0);
  const bool are_alike =
      std::ranges::count(parsed, parsed[0].labels, &NumberedName::labels) == std::ssize(parsed);
  if (are_alike && !parsed[0].numbers.empty()) return order_by_numbers(parsed, order);
  // Only the first may lack a number, as in `cell` and `cell.1`. Any other odd one is no cell.
  const auto numbers_in = [](const NumberedName& name) { return name.numbers.size(); };
  const bool rise = std::ranges::is_sorted(parsed, comes_before) &&
                    std::ranges::count(std::span(parsed).subspan(1), numbers_in(parsed[1]), numbers_in) + 1 ==
                        std::ssize(parsed) &&
                    (numbers_in(parsed[0]) == numbers_in(parsed[1]) || names[1].starts_with(names[0]));
  const bool are_in_order = rise || come_round(names, kSide) || come_round(names, kPlateCells) ||
                            (names.size() == kCubeCells && go_plate_by_plate(names));
  return are_in_order ? std::optional(order) : std::nullopt;
}

}  // namespace platemaze::internal
