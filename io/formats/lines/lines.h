#pragma once

#include <optional>
#include <string_view>

#include "io/formats/format.h"
#include "io/formats/json/json_text.h"

namespace platemaze::internal {

// Cuts text at line ends, but keeps together each JSON value that runs over several lines, as one in a
// Markdown fence may.
class LineSplitter final : public Splitter {
 public:
  // It stops looking for JSON unless it sees some within so many bytes.
  explicit LineSplitter(std::size_t watched_size = kOpeningSize) : left_to_watch_(watched_size) {}

  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override;

 private:
  struct OpenValue {
    std::size_t begin;
    std::size_t second_line;
    JsonFollower follower;
  };

  std::size_t end_of_whole_lines(std::string_view pending, bool is_all);
  std::size_t take_json_values(std::string_view lines, std::size_t begin, bool is_all, Chunk& chunk);

  std::size_t left_to_watch_;
  std::size_t searched_ = 0;  // for a line end
  std::size_t whole_ = 0;     // the end of the whole lines so far
  std::size_t followed_ = 0;  // for JSON
  std::optional<OpenValue> value_;
  bool after_carriage_return_ = false;
};

// Whether a LineSplitter would find nothing to keep together in an input that starts with these
// kOpeningSize bytes.
bool can_cut_at_any_line(std::string_view opening);

// Scans whole lines of text.
void scan_lines(std::string_view text, Tokens& tokens, const ScanOptions& options);

// A format that is read as lines, whichever way it is written.
constexpr Format lines_format(std::string_view name, decltype(Format::append) append) {
  return {.name = name,
          .make_splitter = make_new<LineSplitter>,
          .can_cut_at_any_line = can_cut_at_any_line,
          .largest_range = 1000 << 10,
          .append = append,
          .scan_block = scan_lines};
}

}  // namespace platemaze::internal
