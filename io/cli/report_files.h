#pragma once

#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>

#include "io/check/report/report.h"
#include "io/cli/command_line.h"
#include "io/solver/submission.h"
#include "io/stream/inputs.h"
#include "io/stream/output.h"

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

// The options that write one result as several reports: text for -o or standard output, and a file for
// each other form that is asked for.
class ReportFiles {
 public:
  using Render = std::function<std::string()>;
  using RenderText = std::function<std::string(bool is_terminal)>;

  ReportFiles(CommandLine& line, RenderText render_text);
  ReportFiles(const ReportFiles&) = delete;
  virtual ~ReportFiles() = default;

  void add(CommandLine& line, const std::string& option, const std::string& help, Render render);

  // Changes what an option writes. The text's option is -o.
  void replace(const std::string& option, Render render);

  // Once open: leaves that option's file as it is, if there is anything in it. Returns whether there is.
  bool keep_earlier(const std::string& option);

  // Throws if a report would replace one of these files, among which `-` is standard input. Only the option
  // that is given may.
  void keep_safe(std::span<const std::string> paths, std::string_view allowed = {}) const;
  void keep_safe(std::span<const Input> inputs) const;
  void keep_safe(std::span<const Submission> submissions) const;

  // After parsing, and before the work: a path that cannot be written should not waste an hour.
  virtual void open();

  virtual void write();

  // Once open: for text that is written as it comes, before what is rendered at the end.
  Output& text_output();

 private:
  struct File {
    std::string option;
    Render render;
    std::string path;
    std::optional<Output> output;
  };

  void refuse_shared_paths() const;

  std::list<File> files_;  // the text is last; options keep references to the paths
};

// Those that `check` and `merge` share. The report is read only when they are written.
class CheckReportFiles : public ReportFiles {
 public:
  CheckReportFiles(CommandLine& line, const Report& report);

  void open() override;
  void write() override;

 private:
  const Report& report_;
  bool with_bom_ = false;
  std::string feedback_folder_;
};

}  // namespace platemaze::internal
