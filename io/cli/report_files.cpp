#include "io/cli/report_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "io/base/os/files/input_file.h"
#include "io/base/os/files/temporary_files.h"
#include "io/base/os/process/signals.h"
#include "io/base/os/terminal/terminal.h"
#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/cli/shared_options.h"
#include "io/puzzles/stream/decoding.h"
#include "io/puzzles/stream/overwriting.h"

namespace platemaze::internal {

constexpr auto kFormatsOfTo = std::span(kResultFormatNames).first<3>();

ReportText::ReportText(const std::string& path)
    : name(printable(input_name(path))), text(read_text_file(path, 256 * kMebibyte)) {}

ReportFiles::ReportFiles(CommandLine& line, RenderText render_text) : render_text_(std::move(render_text)) {
  line.output.file(
      "-o,--output", files_.emplace_back(File{"-o"}).path,
      "Write the report to this file. It is text, unless the extension names one of the formats below");
}

void ReportFiles::add(CommandLine& line, const std::string& option, const std::string& help, Render render,
                      const std::string& format) {
  File& file = *files_.insert(std::prev(files_.end()),
                              {option, format.empty() ? option.substr(2) : format, std::move(render)});
  line.output.file(option, file.path, help);
}

void ReportFiles::add_to_option(CommandLine& line, Render render_jsonl) {
  files_.insert(std::prev(files_.end()), {"--to", "jsonl", std::move(render_jsonl)});
  internal::add_to_option(line, files_.back().format, kFormatsOfTo);
}

void ReportFiles::replace(const std::string& option, const Render& render) {
  for (File& file : files_) {
    if (file.option == option) file.render = render;
  }
}

// It is empty for text. Throws if the file is named for another.
std::string_view ReportFiles::format_of(const File& file) const {
  std::vector<std::string_view> writable;
  if (&file != &files_.back()) {
    writable = {file.format};
  } else if (!file.format.empty()) {
    writable.assign(kFormatsOfTo.begin(), kFormatsOfTo.end());
  } else {
    for (const File& other : files_) {
      if (other.render) writable.emplace_back(other.format);
    }
  }
  const std::string_view format = format_for_output(file.option, file.path, writable, file.format);
  return format == "plain" ? "" : format;
}

bool ReportFiles::writes(std::string_view format) const {
  return std::ranges::any_of(
      files_, [&](const File& file) { return !file.path.empty() && format_of(file) == format; });
}

bool ReportFiles::replaces_earlier() const { return std::ranges::any_of(files_, has_contents, &File::path); }

std::string ReportFiles::render(const File& file) const {
  if (file.render) return file.render();
  const std::string_view format = format_of(file);
  return format.empty() ? render_text_(file.output->is_terminal())
                        : std::ranges::find(files_, format, &File::format)->render();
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

void ReportFiles::refuse_overwrite(std::span<const std::string> paths, std::string_view allowed) const {
  for (const File& file : files_) {
    if ((file.path.empty() && &file != &files_.back()) || (!allowed.empty() && format_of(file) == allowed))
      continue;
    for (const std::string& path : paths) refuse_to_replace_input(file.option, file.path, path);
  }
}

void ReportFiles::refuse_overwrite(std::span<const Input> inputs) const {
  for (const Input& input : inputs) refuse_overwrite(std::array{input.path, input.answers_path});
}

void ReportFiles::refuse_overwrite(std::span<const Submission> submissions) const {
  for (const Submission& submission : submissions) {
    const auto* const command = std::get_if<GivenCommand>(&submission.kind);
    // The selector starts with the source, program, folder or archive that was named.
    std::vector<std::string> paths = command != nullptr ? command->words : Arguments{submission.selector[0]};
    std::erase(paths, "-");
    paths.push_back(submission.class_entry);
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
    refuse_overwrite(paths);
  }
}

void ReportFiles::open() {
  refuse_shared_paths();
  // A report on standard output takes the place of the text.
  if (files_.back().path.empty() && std::ranges::count(files_, "-", &File::path) == 0)
    files_.back().path = "-";
  for (File& file : files_) {
    if (file.path.empty()) continue;
    static_cast<void>(format_of(file));
    refuse_to_replace_set(file.option, file.path);
    file.output.emplace(file.path);
  }
}

Output& ReportFiles::text_output() {
  File& text = files_.back();
  return text.output && format_of(text).empty() ? *text.output : nowhere_.emplace("/dev/null");
}

void ReportFiles::keep_earlier(std::string_view reason, std::string_view format) {
  for (File& file : files_) {
    if (!file.output || !file.output->is_regular() || !has_contents(file.path) ||
        (!format.empty() && format_of(file) != format))
      continue;
    tell_user(fmt::format("{}, so the earlier {} is kept", reason, printable(file.path)));
    file.output.reset();
    // What the run has found must still be shown.
    if (&file == &files_.back() && std::ranges::count(files_, "-", &File::path) == 0)
      file.output.emplace(file.path = "-");
  }
}

void ReportFiles::write(bool interrupted) {
  if (interrupted) keep_earlier("the run was interrupted");
  // One full disk should not cost the other reports.
  std::exception_ptr failure;
  for (File& file : files_) {
    if (!file.output) continue;
    const std::string text = render(file);
    try {
      file.output->write(text);
      file.output->commit();
    } catch (const Interrupted&) {
      // Ctrl-C has also ended the reader of our pipe, as in `| tee log`.
      if (interrupted) write_to_stderr(text);
    } catch (const SystemError&) {
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

StudyFiles::StudyFiles(CommandLine& line, const std::function<SpeedStudy()>& study,
                       const std::string& help_for_svg)
    : ReportFiles(line, [study](bool /*is_terminal*/) { return to_text(study()); }) {
  add(line, "--html", "Also write a web page with the figures and tables",
      [study] { return to_html(study()); });
  add(line, "--markdown", "Also write a short summary, for a pull request or a CI page",
      [study] { return to_markdown(study()); });
  add(line, "--svg", help_for_svg, [study] { return study().figures.front().svg; });
}

CheckReportFiles::CheckReportFiles(CommandLine& line, const Report& report)
    : ReportFiles(line,
                  [this, &report](bool is_terminal) {
                    // A report that is kept should not depend on a temporary file.
                    return to_text(report, {is_terminal && stdout_wants_colour(), is_terminal,
                                            prints_text() ? leave_temporary_file : nullptr});
                  }),
      report_(report) {
  add(line, "--json", "Also write JSON. `merge` joins such reports", [&report] { return to_json(report); });
  add(line, "--junit", "Also write JUnit XML, for CI", [&report] { return to_junit(report); });
  add(line, "--csv", "Also write CSV",
      [this] { return std::string(with_bom_ ? kByteOrderMark : "") + to_csv(report_); });
  line.output.flag("--bom", with_bom_, "Start the CSV with a byte-order mark, for Excel");
  add(line, "--html", "Also write a web page with every finding and counterexample",
      [&report] { return to_html(report); });
  add(line, "--markdown", "Also write a short summary, for a pull request or a CI page",
      [&report] { return to_markdown(report); });
  line.marking.text("--feedback", "DIR", feedback_folder_,
                    "Write a web page for each person, with only their own results");
}

void CheckReportFiles::open() {
  ReportFiles::open();
  if (feedback_folder_.empty()) return;
  check_folder_name("--feedback", feedback_folder_);
  make_folder(feedback_folder_);
}

// The pages come first, as a reader that closes standard output ends us.
void CheckReportFiles::write(bool interrupted) {
  std::exception_ptr failure;
  try {
    if (!feedback_folder_.empty()) write_feedback(report_, feedback_folder_);
  } catch (const SystemError&) {
    failure = std::current_exception();
  }
  ReportFiles::write(interrupted);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace platemaze::internal
