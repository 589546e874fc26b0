#include "io/cli/report_files.h"

#include <algorithm>

namespace platemaze::internal {
namespace {

struct ReportKind {
  const char* option;
  const char* help;
  std::string (*write)(const Report&);
};

constexpr std::array<ReportKind, 4> kReportKinds = {{
    {"--json", "Write a JSON report, which `merge` can join", to_json},
    {"--junit", "Write a JUnit XML report", to_junit},
    {"--csv", "Write a row for each solver", to_csv},
    {"--html", "Write a page with each counterexample drawn", to_html},
}};

}  // namespace

ReportFiles::ReportFiles(CommandLine& line) {
  for (std::size_t i = 0; i < files_.size(); ++i)
    line.text(kReportKinds[i].option, "FILE", files_[i].path, kReportKinds[i].help);
  line.text("-o,--output", "FILE", text_.path, "Write the text report here");
}

void ReportFiles::open() {
  for (File& file : files_) {
    if (!file.path.empty()) file.output.emplace(file.path);
  }
  // A report on standard output takes the place of the text.
  if (!text_.path.empty() || std::ranges::count(files_, "-", &File::path) == 0)
    text_.output.emplace(text_.path);
}

void ReportFiles::write(const Report& report) {
  // One full disk should not cost the other reports.
  std::exception_ptr failure;
  const auto commit = [&](File& file, const std::function<std::string()>& contents) {
    try {
      if (!file.output) return;
      file.output->write(contents());
      file.output->commit();
    } catch (const SystemFailure&) {
      failure = std::current_exception();
    }
  };
  for (std::size_t i = 0; i < files_.size(); ++i)
    commit(files_[i], [&] { return kReportKinds[i].write(report); });
  commit(text_,
         [&] { return to_terminal(report, text_.output->is_terminal() && wants_colour(STDOUT_FILENO)); });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace platemaze::internal
