#include "io/measure/study.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/report/draw/scene.h"

namespace platemaze::internal {
namespace {

constexpr std::string_view kInterruptedNote = "interrupted: only the finished rounds are reported";

struct TableCell {
  std::string_view text;
  bool is_text;
  std::size_t width;  // of its column
};

// Gives the headings and then each row, without the empty columns.
std::vector<std::vector<TableCell>> cells_of(const StudyTable& table) {
  std::vector<std::vector<TableCell>> lines(table.rows.size() + 1);
  for (std::size_t column = 0; column < table.headings.size(); ++column) {
    const auto& [title, is_text] = table.headings[column];
    std::size_t width = 0;
    for (const auto& row : table.rows) width = std::max(width, row[column].size());
    if (width == 0) continue;
    width = std::clamp<std::size_t>(width, title.size(), std::max<std::size_t>(title.size(), 100));
    for (std::size_t line = 0; line < lines.size(); ++line)
      lines[line].push_back({line == 0 ? title : table.rows[line - 1][column], is_text, width});
  }
  return lines;
}

std::string text_of(const StudyTable& table) {
  std::string text = '\n' + table.caption + '\n';
  for (const std::vector<TableCell>& cells : cells_of(table)) {
    for (const TableCell& cell : cells)
      text += fmt::format(fmt::runtime(cell.is_text ? "{:<{}}  " : "{:>{}}  "), cell.text, cell.width);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  for (const std::string& note : table.notes) text += note + '\n';
  return text;
}

// Our sentences have other people's names in them. So each word that could be markup, a link or a mention
// becomes code.
std::string markdown_of(std::string_view sentence) {
  constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'-/";
  std::vector<std::string> words;
  for (std::string_view word; !(word = take_word(sentence)).empty();) {
    const std::size_t start = word.starts_with('(') ? 1 : 0;
    const std::size_t end = std::max(word.find_last_not_of(",.;:)") + 1, start);
    const std::string_view core = word.substr(start, end - start);
    const bool is_plain =
        (is_made_of(core, kLetters) || is_made_of(core, "0123456789,.%-")) && !core.starts_with("--");
    words.push_back(fmt::format("{}{}{}", word.substr(0, start),
                                is_plain ? std::string(core) : as_markdown(core), word.substr(end)));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

std::string markdown_of(const StudyTable& table) {
  std::string text = '\n' + markdown_of(table.caption) + "\n\n";
  for (bool is_head = true; const std::vector<TableCell>& cells : cells_of(table)) {
    std::string rule = "|";
    for (const TableCell& cell : cells) {
      text += "| " + markdown_of(cell.text) + ' ';
      rule += cell.is_text ? "---|" : "--:|";
    }
    text += std::exchange(is_head, false) ? "|\n" + rule + '\n' : "|\n";
  }
  for (const std::string& note : table.notes) text += '\n' + markdown_of(note) + '\n';
  return text;
}

std::string html_list(std::span<const std::string> items, std::string_view kind) {
  std::string list;
  for (const std::string& item : items) list += "<li>" + as_markup(item) + "</li>\n";
  return list.empty() ? "" : fmt::format("<ul class=\"{}\">\n{}</ul>\n", kind, list);
}

std::string html_of(const StudyTable& table) {
  std::string html = fmt::format("<h3>{}</h3>\n<div class=\"wide\"><table>\n", as_markup(table.caption));
  for (std::string_view tag = "th"; const std::vector<TableCell>& cells : cells_of(table)) {
    html += "<tr>";
    for (const TableCell& cell : cells)
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, cell.is_text ? "" : " class=\"count\"",
                          as_markup(cell.is_text ? std::string(cell.text) : typeset(cell.text)));
    html += "</tr>\n";
    tag = "td";
  }
  return html + "</table></div>\n" + html_list(table.notes, "notes");
}

// The link has the picture in it, so that it can be saved for a slide.
std::string html_of(const Figure& figure) {
  const std::string address =
      replaced_all(replaced_all(replaced_all(figure.svg, "%", "%25"), "#", "%23"), "\n", "");
  return fmt::format(
      "<figure><div class=\"picture\">{}</div>\n<figcaption>{} "
      "<a download=\"{}.svg\" href=\"data:image/svg+xml,{}\">Save as SVG</a></figcaption></figure>\n",
      figure.svg, as_markup(figure.caption), figure.name, as_markup(address));
}

std::vector<std::string> all_warnings(const SpeedStudy& study) {
  std::vector<std::string> warnings;
  for (const auto* some : {&study.early_warnings, &study.warnings}) {
    for (const std::string& warning : *some) warnings.push_back("warning: " + warning);
  }
  if (study.interrupted) warnings.emplace_back(kInterruptedNote);
  return warnings;
}

}  // namespace

// A terminal shows the end of a text, so the findings come last.
std::string to_text(const SpeedStudy& study) {
  std::string text = fmt::format("{}\n", fmt::join(study.setting, "\n"));
  for (const StudyTable& table : study.tables) text += text_of(table);
  std::vector<std::string> lines = all_warnings(study);
  lines.erase(lines.begin(), lines.begin() + std::ssize(study.early_warnings));
  std::ranges::copy(study.findings, std::back_inserter(lines));
  return lines.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(lines, "\n"));
}

std::string to_markdown(const SpeedStudy& study) {
  std::string text = fmt::format("### {}\n\n", study.title);
  for (const std::string& finding : study.findings) text += "- " + markdown_of(finding) + '\n';
  for (const std::string& warning : all_warnings(study)) text += "- " + markdown_of(warning) + '\n';
  for (const StudyTable& table : study.tables) {
    if (table.is_in_summary) text += markdown_of(table);
  }
  return text + '\n' + as_markdown(study.setting.front()) + '\n';
}

std::string to_html(const SpeedStudy& study) {
  std::string body =
      fmt::format("<main class=\"study\"><h1>{}</h1>\n{}{}", study.title,
                  html_list(study.findings, "findings"), html_list(all_warnings(study), "warnings"));
  for (const Figure& figure : study.figures) body += html_of(figure);
  body += "<h2>The numbers</h2>\n";
  for (const StudyTable& table : study.tables) body += html_of(table);
  std::vector<std::string> method = study.setting;
  std::ranges::copy(study.method, std::back_inserter(method));
  return html_document(study.title,
                       body + "<h2>How this was measured</h2>\n" + html_list(method, "method") + "</main>\n");
}

std::string duration_text(double seconds) {
  if (seconds >= 0.9995) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 0.9995e-3) return fmt::format("{:.3g} ms", seconds * 1e3);
  return seconds >= 0.9995e-6 ? fmt::format("{:.3g} us", seconds * 1e6)
                              : fmt::format("{:.3g} ns", seconds * 1e9);
}

std::string rounded_text(double number) {
  if (number < 0.1 || number > 1e15) return fmt::format("{:.2g}", number);
  if (number < 99.95) return fmt::format("{:.{}f}", number, number < 2 ? 2 : 1);
  const double unit = std::max(1.0, std::pow(10, std::floor(std::log10(number)) - 2));
  return fmt::format("{}", fmt::group_digits(std::llround(std::round(number / unit) * unit)));
}

std::string typeset(std::string_view duration) { return replaced_all(duration, " us", " µs"); }

}  // namespace platemaze::internal
