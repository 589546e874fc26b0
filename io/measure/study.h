#pragma once

#include <cstdint>
#include <string>
#include <vector>

// What `scale`, `bench` and `merge` tell people of a measurement, whether as text, a page or Markdown. Every
// text here is printable, and may be someone else's.
namespace platemaze::internal {

struct StudyTable {
  struct Heading {
    std::string title;
    bool is_text = false;  // and so set to the left, unlike numbers
  };

  std::string caption;
  std::vector<Heading> headings;
  std::vector<std::vector<std::string>> rows;  // a column that is empty in all of them is not shown
  std::vector<std::string> notes;
  bool is_in_summary = true;
};

struct Figure {
  std::string name;  // for its file
  std::string svg;
  std::string caption;
};

struct SpeedStudy {
  std::string title;
  std::vector<std::string> setting;  // the machine, in a few lines
  std::vector<std::string> findings;
  std::vector<std::string> warnings;
  std::vector<std::string> early_warnings;  // the user got these before the run, so the text leaves them out
  std::vector<Figure> figures;              // the first is the one to show alone
  std::vector<StudyTable> tables;
  std::vector<std::string> method;  // the rest of how the run was made, for the page
  bool interrupted = false;
};

std::string to_text(const SpeedStudy& study);
std::string to_markdown(const SpeedStudy& study);
std::string to_html(const SpeedStudy& study);

// Such as "1.25 ms".
std::string duration_text(double seconds);
// Text for a terminal is ASCII, but a page or a figure can have the sign for micro.
std::string typeset(std::string_view duration);
// Such as "0.97", "5.2" or "1,230,000".
std::string rounded_text(double number);

}  // namespace platemaze::internal
