#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "io/base/text/escaping.h"
#include "io/base/text/numbers.h"
#include "io/measure/bench/bench_report.h"
#include "io/report/data/junit_xml.h"
#include "io/report/draw/plot.h"

namespace platemaze::internal {
namespace {

std::string duration_text(double seconds) {
  if (seconds >= 0.9995) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 0.9995e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  return seconds >= 0.9995e-6 ? fmt::format("{:.3g} us", seconds * 1e6)
                              : fmt::format("{:.3g} ns", seconds * 1e9);
}

std::string_view verdict_text(const BenchResult& solver) {
  return solver.verdict ? name_of(*solver.verdict) : "none";
}

std::string solver_row(const BenchReport& report, const BenchResult& solver, std::size_t name_width) {
  const std::string start = fmt::format("{:{}}  {:7}", solver.name, name_width, verdict_text(solver));
  if (!solver.is_timed()) return start + "  " + solver.message + '\n';
  const auto solving = report.solving_seconds(solver);
  const auto ratio = report.ratio_of(solver);
  const bool is_baseline = !report.stored && &solver == &report.solvers.front();
  return start +
         fmt::format("{:>10}{:>10}{:>10}{:>11}  {}\n",
                     duration_text(median_of(solver.samples) / static_cast<double>(report.setting.count)),
                     solver.startup_samples.empty()
                         ? "-"
                         : (solving ? "" : "< ") + duration_text(median_of(solver.startup_samples)),
                     solving ? duration_text(*solving) : "-",
                     fmt::format("{}{:.1f} MB", solver.memory.is_bound ? "< " : "",
                                 static_cast<double>(solver.memory.bytes) / kMebibyte),
                     is_baseline                           ? "baseline"
                     : ratio && solver.samples.size() == 1 ? fmt::format("{:.3g}", ratio->value)
                     : ratio ? fmt::format("{:.3g} ({:.3g} to {:.3g})", ratio->value, ratio->interval.low,
                                           ratio->interval.high)
                             : "-");
}

std::string setting_text(const BenchReport& report) {
  const BenchSetting& setting = report.setting;
  return fmt::format("{} of {}, {} per process, {}{}", counted(setting.count, "puzzle"), setting.workload,
                     std::min(setting.batch_size, setting.count), counted(report.reference.size(), "round"),
                     setting.threads > 1 ? fmt::format(", {} threads", setting.threads) : "");
}

}  // namespace

std::string to_table(const BenchReport& report) {
  std::size_t name_width = std::string_view("solver").size();
  for (const BenchResult& solver : report.solvers)
    name_width = std::clamp<std::size_t>(solver.name.size(), name_width, 100);
  std::string table = fmt::format(
      "{}\n{}\n\n{:{}}  verdict  a puzzle  start-up   solving     memory  time over the baseline's "
      "(95% interval)\n",
      fmt::join(report.machine.description(), "\n"),
      report.reference.empty() ? "nothing was timed" : setting_text(report), "solver", name_width);
  for (const BenchResult& solver : report.solvers) table += solver_row(report, solver, name_width);
  if (report.stored && !report.reference.empty()) {
    table += fmt::format(
        "\nThe baseline is the stored {}. The reference job takes {:.2f} times as long now as it did then, "
        "and the ratios\n"
        "allow for that. Timing both solvers side by side in one run is surer.\n",
        report.stored->name, median_of(report.reference) / median_of(report.stored->reference));
  }
  for (const std::string& warning : report.warnings()) table += "warning: " + warning + '\n';
  for (const BenchResult& solver : report.solvers) {
    if (solver.scaling) table += to_table(*solver.scaling);
  }
  for (const BenchResult& solver : report.solvers) {
    if (const auto gate = report.gate_of(solver))
      table += fmt::format("{}: {} takes {}\n", name_of(*gate), solver.name, report.gate_text(solver));
  }
  if (std::ranges::count(report.solvers, Verdict::kWA, &BenchResult::verdict) > 0)
    table += "`platemaze check` can find out why an answer is wrong.\n";
  return report.interrupted ? table + "interrupted: this has only the rounds that were finished\n" : table;
}

std::string to_svg(const BenchReport& report) {
  std::vector<ScaleSeries> scalings;
  std::vector<PlotPoint> bars;
  Interval span = {1e9, 1e-9};
  PlotAxis x = {"solver", 0.3, static_cast<double>(report.solvers.size()) + 0.7};
  for (const BenchResult& solver : report.solvers) {
    if (solver.scaling) scalings.push_back(*solver.scaling);
    const auto place = static_cast<double>(x.ticks.size() + 1);
    x.ticks.push_back({place, fmt::format("{}", place)});
    const auto count = static_cast<double>(report.setting.count);
    const double time = solver.is_timed() ? median_of(solver.samples) : 0;
    const Interval interval = solver.is_timed() ? typical_value(solver.samples).interval : Interval();
    bars.push_back({place, time / count, interval.low / count, interval.high / count});
    if (solver.is_timed())
      span = {std::min(span.low, bars.back().low), std::max(span.high, bars.back().high)};
  }
  if (!scalings.empty()) return to_svg(scalings, {}, report.machine, report.is_weak, report.interrupted);
  if (span.low > span.high) span = {1, 1};
  // Solvers may be millions of times apart.
  PlotAxis y = span.high > 20 * span.low ? PlotAxis::logarithmic("", span.low / 2, span.high)
                                         : PlotAxis::linear("", 0, 1.05 * span.high);
  for (PlotAxis::Tick& tick : y.ticks) tick.label = tick.value == 0 ? "0" : duration_text(tick.value);
  Plot plot("Time for a puzzle, start-up included; shorter is faster",
            setting_text(report) +
                (report.warnings().empty() ? "; with 95% intervals" : "; see the table's warnings") +
                (report.interrupted ? "; interrupted" : ""),
            x, y);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    const BenchResult& solver = report.solvers[i];
    if (solver.is_timed()) plot.bar(bars[i], 0.6, colour_number(i));
    plot.legend(fmt::format("{}. {} ({})", i + 1, printable(solver.name, 14),
                            solver.is_timed() ? duration_text(bars[i].y) : verdict_text(solver)),
                colour_number(i));
  }
  return plot.svg();
}

std::string to_junit(const BenchReport& report) {
  JunitSuite suite = {"platemaze bench"};
  for (const BenchResult& solver : report.solvers) {
    JunitCase& test =
        suite.cases.emplace_back(JunitCase{solver.name, solver.is_timed() ? median_of(solver.samples) : 0});
    const Gate gate = report.gate_of(solver).value_or(Gate::kPassed);
    if (!solver.is_timed()) {
      test.problem = {solver.verdict ? "failure" : "error", std::string(verdict_text(solver)),
                      solver.message};
    } else if (report.max_slowdown && !report.ratio_of(solver)) {
      test.problem = {"skipped", "no baseline", "the baseline was not timed"};
    } else if (gate != Gate::kPassed) {
      test.problem = {report.is_too_slow(solver) ? "failure" : "skipped",
                      gate == Gate::kFailed ? "slower" : "inconclusive", report.gate_text(solver)};
    }
  }
  if (report.interrupted)
    suite.cases.push_back({"the whole run", 0, {}, {{"error", "interrupted", "it was interrupted"}}});
  return junit_xml({suite});
}

}  // namespace platemaze::internal
