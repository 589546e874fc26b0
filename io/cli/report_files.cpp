#include "io/cli/report_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "io/class/feedback.h"
#include "io/cli/shared_options.h"
#include "io/os/files/input_file.h"
#include "io/os/terminal/terminal.h"
#include "io/stream/decoding.h"
#include "io/text/escaping.h"
#include "io/text/unicode.h"

namespace platemaze::internal {

ReportText::ReportText(const std::string& path)
    : name(printable(input_name(path))), text(read_text_file(path, 256 * kMebibyte)) {}

ReportFiles::ReportFiles(CommandLine& line, RenderText render_text) {
  File& text = files_.emplace_back();
  text.option = "-o";
  text.render = [&text, render = std::move(render_text)] { return render(text.output->is_terminal()); };
  line.text("-o,--output", "FILE", text.path, "Write the text report here");
}

void ReportFiles::add(CommandLine& line, const std::string& option, const std::string& help, Render render) {
  File& file = *files_.insert(std::prev(files_.end()), {option, std::move(render)});
  line.text(option, "FILE", file.path, help);
}

void ReportFiles::replace(const std::string& option, Render render) {
  std::ranges::find(files_, option, &File::option)->render = std::move(render);
}

bool ReportFiles::keep_earlier(const std::string& option) {
  File& file = *std::ranges::find(files_, option, &File::option);
  if (!file.output || file.path == "-" || stamp_of(file.path).value_or(FileStamp()).size == 0) return false;
  file.output.reset();
  return true;
}

// The later report would replace the earlier. A pipe or a device takes both.
void ReportFiles::refuse_shared_paths() const {
  namespace fs = std::filesystem;
  std::map<fs::path, std::string> options;
  for (const File& file : files_) {
    std::error_code left_to_open;
    if (file.path.empty() || file.path == "-" || fs::is_other(file.path, left_to_open)) continue;
    const fs::path target = fs::weakly_canonical(fs::absolute(file.path), left_to_open);
    if (const auto [earlier, is_new] = options.emplace(target, file.option); !is_new && !left_to_open) {
      throw BadUsage(fmt::format("{} and {} both name {}; give each report its own file", earlier->second,
                                 file.option, printable(file.path)));
    }
  }
}

void ReportFiles::keep_safe(std::span<const std::string> paths, std::string_view allowed) const {
  for (const File& file : files_) {
    for (const std::string& path : paths) {
      if (file.option != allowed) refuse_to_replace(path, file.option, file.path);
    }
  }
}

void ReportFiles::keep_safe(std::span<const Input> inputs) const {
  for (const Input& input : inputs) keep_safe(std::array{input.path, input.answers_path});
}

void ReportFiles::keep_safe(std::span<const Submission> submissions) const {
  for (const Submission& submission : submissions) {
    const auto* const command = std::get_if<GivenCommand>(&submission.kind);
    // The selector starts with the source, program, folder or archive that was named.
    std::vector<std::string> paths = command != nullptr ? command->words : Arguments{submission.selector[0]};
    std::erase(paths, "-");
    paths.push_back(submission.handed_in);
    if (const auto* const executable = std::get_if<Executable>(&submission.kind))
      paths.push_back(executable->file);
    if (const auto* const code = std::get_if<SourceCode>(&submission.kind)) {
      paths.push_back(code->entry);
      for (const Companion& companion : code->companions) paths.push_back(companion.file);
      // A source that stands alone may still include a header that lies beside it.
      for (const File& file : files_) {
        if (code->language->has_source(file.path) ||
            (code->language->takes_gcc_options && code->language->has_header(file.path)))
          paths.push_back(code->entry.parent_path() / std::filesystem::path(file.path).filename());
      }
    }
    keep_safe(paths);
  }
}

void ReportFiles::open() {
  refuse_shared_paths();
  // A report on standard output takes the place of the text.
  if (files_.back().path.empty() && std::ranges::count(files_, "-", &File::path) == 0)
    files_.back().path = "-";
  for (File& file : files_) {
    if (!file.path.empty()) file.output.emplace(file.path);
  }
}

Output& ReportFiles::text_output() {
  std::optional<Output>& output = files_.back().output;
  return output ? *output : output.emplace("/dev/null");
}

void ReportFiles::write() {
  // One full disk should not cost the other reports.
  std::exception_ptr failure;
  for (File& file : files_) {
    if (!file.output) continue;
    try {
      file.output->write(file.render());
      file.output->commit();
    } catch (const SystemError&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

CheckReportFiles::CheckReportFiles(CommandLine& line, const Report& report)
    : ReportFiles(line,
                  [&report](bool is_terminal) {
                    return to_terminal(report, is_terminal && stdout_wants_colour(), is_terminal);
                  }),
      report_(report) {
  add(line, "--json", "Write a JSON report, which `merge` can join", [&report] { return to_json(report); });
  add(line, "--junit", "Write a JUnit XML report", [&report] { return to_junit(report); });
  add(line, "--csv", "Write a CSV report",
      [this] { return std::string(with_bom_ ? kByteOrderMark : "") + to_csv(report_); });
  line.flag("--bom", with_bom_, "Start the CSV report with a byte-order mark, for Excel");
  add(line, "--html", "Write a page with each counterexample drawn", [&report] { return to_html(report); });
  line.text("--feedback", "DIR", feedback_folder_,
            "Write a page for each person, with only their own results");
}

void CheckReportFiles::open() {
  ReportFiles::open();
  if (!feedback_folder_.empty()) make_folder(feedback_folder_);
}

void CheckReportFiles::write() {
  ReportFiles::write();
  if (feedback_folder_.empty()) return;
  for (const FeedbackPage& page : to_feedback(report_))
    write_file(std::filesystem::path(feedback_folder_) / page.file_name, page.html);
}

}  // namespace platemaze::internal
