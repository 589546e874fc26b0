#include "io/measure/scale/projection.h"

#include <fmt/format.h>

#include <cmath>

#include "io/text/numbers.h"

namespace platemaze::internal {

std::variant<std::vector<Projection>, std::string> project(const ScaleSeries& series) {
  constexpr double kLargestError = 0.05;
  const double alone = series.rows.front().median_seconds;
  const double serial = *series.serial_share;
  const auto model = [&](int threads, double handout_seconds) {
    return 1 / (serial + (1 - serial) / threads + handout_seconds / alone);
  };
  const ScaleRow* widest = nullptr;
  for (const ScaleRow& row : series.rows) {
    if (row.size > 1) return "the model is not for weak scaling";
    if (row.oversubscribed) break;
    if (row.warning) return fmt::format("the row for {} has a warning", counted(row.threads, "thread"));
    if (!row.handout_seconds) continue;
    const double predicted = model(row.threads, *row.handout_seconds);
    if (std::abs(predicted / row.speedup.value - 1) > kLargestError) {
      return fmt::format("the model gives {:.2f} for {} threads, where {:.2f} was measured", predicted,
                         row.threads, row.speedup.value);
    }
    widest = &row;
  }
  if (widest == nullptr) return "there is no row to test the model on";
  std::vector<Projection> projections;
  for (const int times : {2, 4})
    projections.push_back(
        {times * widest->threads, model(times * widest->threads, times * *widest->handout_seconds)});
  return projections;
}

}  // namespace platemaze::internal
