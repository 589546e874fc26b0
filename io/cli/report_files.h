#pragma once

#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>

#include "io/check/report/check_report.h"
#include "io/cli/command_line.h"
#include "io/measure/study.h"
#include "io/puzzles/stream/inputs.h"
#include "io/puzzles/stream/output.h"
#include "io/runner/submission.h"

namespace platemaze::internal {

// A report that was stored earlier.
struct ReportText {
  explicit ReportText(const std::string& path);

  // Puts the file's name before any complaint.
  template <class Parse>
  auto parsed_by(Parse parse) const {
    try {
      return parse(text);
    } catch (const BadInput& error) {
      throw BadInput(name + ": " + error.what());
    }
  }

  std::string name;  // printable
  std::string text;
};

// The options that write one result as several reports: a file for each form that is asked for, and text on
// standard output. -o takes the place of that, in the form that its ending names.
class ReportFiles {
 public:
  using Render = std::function<std::string()>;
  using RenderText = std::function<std::string(bool is_terminal)>;

  ReportFiles(CommandLine& line, RenderText render_text);
  ReportFiles(const ReportFiles&) = delete;
  virtual ~ReportFiles() = default;

  // The format is named as the option is, unless it is given.
  void add(CommandLine& line, const std::string& option, const std::string& help, Render render,
           const std::string& format = "");
  // --to plain|csv|jsonl. There must be a --csv too.
  void add_to_option(CommandLine& line, Render render_jsonl);

  // These change what an option writes. With no function, -o cannot have that form either.
  void replace(const std::string& option, const Render& render);
  void replace_text(RenderText render) { render_text_ = std::move(render); }

  // The rest are for after parsing.
  [[nodiscard]] bool writes(std::string_view format) const;
  [[nodiscard]] bool replaces_earlier() const;
  [[nodiscard]] bool prints_text() const { return files_.back().path == "-"; }

  // Throws if a report would replace one of these files, among which `-` is standard input. Only one in the
  // format that is given may.
  void refuse_overwrite(std::span<const std::string> paths, std::string_view allowed = {}) const;
  void refuse_overwrite(std::span<const Input> inputs) const;
  void refuse_overwrite(std::span<const Submission> submissions) const;

  // Before the work: a path that cannot be written should not waste an hour.
  virtual void open();

  // Once open: for text that is written as it comes, before what is rendered at the end.
  Output& text_output();

  // Once open: leaves each earlier report as it is, or each in one format, and gives the user this reason.
  void keep_earlier(std::string_view reason, std::string_view format = {});
  // That of an interrupted run replaces no earlier one.
  virtual void write(bool interrupted);

 private:
  struct File {
    std::string option;
    std::string format;  // for -o, that of --to
    Render render;
    std::string path;
    std::optional<Output> output;
  };

  [[nodiscard]] std::string_view format_of(const File& file) const;
  [[nodiscard]] std::string render(const File& file) const;
  void refuse_shared_paths() const;

  RenderText render_text_;
  std::list<File> files_;  // -o is last; options keep references to the paths
  std::optional<Output> nowhere_;
};

// Those that `scale` and `bench` share.
class StudyFiles : public ReportFiles {
 public:
  StudyFiles(CommandLine& line, const std::function<SpeedStudy()>& study, const std::string& help_for_svg);
};

// Those that `check` and `merge` share. The report is read only when they are written.
class CheckReportFiles : public ReportFiles {
 public:
  CheckReportFiles(CommandLine& line, const Report& report);

  void open() override;
  void write(bool interrupted) override;

 private:
  const Report& report_;
  bool with_bom_ = false;
  std::string feedback_folder_;
};

}  // namespace platemaze::internal
