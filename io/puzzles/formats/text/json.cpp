// The `json` and `jsonl` formats. An item is a puzzle, an answer, or an object that is read as a table's
// record is. A file is a list of items, an object that has such a list, or a series of those or of items.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"
#include "io/puzzles/formats/results.h"
#include "io/puzzles/formats/row_texts.h"
#include "io/puzzles/formats/text/json_members.h"
#include "io/puzzles/formats/text/line.h"
#include "io/puzzles/formats/text/line_pattern.h"
#include "io/puzzles/formats/text/lines.h"
#include "io/puzzles/formats/text/record.h"

namespace platemaze::internal {
namespace {

// These bound the memory and the time that one value can take.
constexpr std::size_t kLargestJsonValue = 16 * kMebibyte;
constexpr std::size_t kMostMembers = 100'000;
constexpr std::size_t kMostDamagedItems = 10'000;

// Joined files bring their byte-order marks with them.
constexpr std::string_view kBetweenValues = " \t\r\n,\xEF\xBB\xBF";
constexpr const char* kAllOrNone =
    "JSON cannot be mixed with other text; remove that text, or give --from judge if it is not meant as JSON";

// The line ends within a list mean nothing, unlike those within a string.
std::string text_of(const JsonMember& member) {
  if (member.container.empty()) return std::string(trimmed(member.scalar));
  std::string text(member.container);
  std::ranges::replace_if(text, is_line_end, ' ');
  return text;
}

// Reads one value. Its functions throw JsonError where nothing later can be trusted.
class JsonReader {
 public:
  JsonReader(std::string_view json, Tokens& tokens, const ReadOptions& options)
      : json_(json), counted_to_(json.data()), tokens_(tokens), options_(options) {}

  // A list of cells is one puzzle, or a part of one, unless it is known to be a list of items.
  std::optional<JsonError> read(bool is_list_of_items) {
    try {
      if (json_.starts_with('{')) {
        read_object(json_, true);
      } else if (is_list_of_items || options_.answers != nullptr || contains(json_, "{") ||
                 could_hold_several(json_)) {
        read_items(json_);
      } else {
        read_cells();
      }
      move_to(json_.data() + json_.size());
    } catch (const JsonError& error) {
      move_to(error.place);
      return error;
    }
    return std::nullopt;
  }

 private:
  void move_to(const char* place) {
    if (place > counted_to_) tokens_.line += std::count(std::exchange(counted_to_, place), place, '\n');
  }

  void visit_members(std::string_view json, FunctionRef<void(JsonMember&)> visit) {
    const auto error = for_each_member(json, [&](JsonMember& member) {
      visit(member);
      return !tokens_.is_broken();
    });
    if (error) throw JsonError(*error);
  }

  void read_cells() {
    visit_members(json_, [](const JsonMember& /*any*/) {});
    if (refuse_if_too_long(json_, tokens_, "puzzle")) return;
    const std::string text = text_of({.container = json_});
    Line line;
    if (line.read(text) == Line::kCells || line.kind == Line::kDamaged) return line.add_to(tokens_);
    if (line.kind != Line::kBlank) throw JsonError{json_.data(), "the list has no puzzle in it"};
  }

  // pandas writes a list as an object whose keys are an index.
  void read_items(std::string_view list) {
    const Columns columns = options_.answers != nullptr ? Columns{.names = {"answer", "id"}, .answer = 0}
                                                        : Columns{.names = {"an item", "id"}, .cells = {0}};
    std::size_t damaged = 0;
    visit_members(list, [&](const JsonMember& item) {
      move_to(item.place);
      const std::size_t before = tokens_.list().size();
      if (item.container.starts_with('{')) {
        read_object(item.container, false);
      } else if (options_.answers != nullptr && !item.container.empty() && !contains(item.container, ",")) {
        read_items(item.container);
      } else {
        const std::string text = text_of(item);
        scan_record(columns, std::array<std::string_view, 2>{text, item.key}, {}, tokens_, options_);
      }
      damaged += std::ranges::count(tokens_.list().subspan(before), Token::kDamaged, &Token::kind);
      if (damaged == kMostDamagedItems)
        throw JsonError{item.place,
                        fmt::format("one list has {} damaged puzzles, which is the limit", damaged)};
    });
  }

  void read_object(std::string_view object, bool may_have_list) {
    std::vector<JsonMember> members;
    std::vector<std::string> names;
    visit_members(object, [&](const JsonMember& member) {
      if (members.size() == kMostMembers)
        throw JsonError{member.place,
                        fmt::format("an object has more than the limit of {} members", kMostMembers)};
      names.push_back(members.emplace_back(member).key);
    });
    try {
      if (names.empty()) throw BadInput("an object is empty");
      const auto is_id = [](const std::string& name) {
        return !first_digits(name).empty() && !names_answers(name);
      };
      if (may_have_list && options_.answers != nullptr && std::ranges::all_of(names, is_id) &&
          !answer_column(names, options_.column))
        return read_items(object);
      if (const auto list = may_have_list ? find_list(members, names) : std::nullopt)
        return read_list_among(members, *list);
      std::vector<std::string> texts(members.size());
      std::ranges::transform(members, texts.begin(), text_of);
      const std::vector<std::string_view> fields(texts.begin(), texts.end());
      const Columns columns = Columns::find(std::move(names), fields, options_);
      if (columns.cells.size() == kSide || columns.cells.size() == kPlateCells)
        throw BadInput("an object must have a whole puzzle");
      columns.note_left_out(tokens_);
      scan_record(columns, fields, object.substr(0, find_line_end(object)), tokens_, options_);
    } catch (const BadInput& error) {
      throw JsonError{object.data(), error.what()};
    }
  }

  [[nodiscard]] std::optional<std::size_t> find_list(std::span<const JsonMember> members, Names names) const {
    auto list = options_.answers != nullptr ? answer_column(names, options_.column) : std::nullopt;
    if (!list)
      list =
          find_column(names, options_.answers != nullptr ? "answers results tests puzzles" : "puzzles tests");
    if (options_.answers != nullptr && names.size() == 1) list = 0;
    return list && !members[*list].container.empty() ? list : std::nullopt;
  }

  void read_list_among(std::span<const JsonMember> members, std::size_t list) {
    for (const JsonMember& member : members) {
      if (&member == &members[list]) continue;
      tokens_.leave_out(member.key);
      if (options_.answers == nullptr && could_hold_puzzle(text_of(member)))
        throw JsonError{member.place, fmt::format("{} seems to hold a puzzle too; put them all in one list",
                                                  quoted_excerpt(member.key))};
    }
    if (plain_name(members[list].key) == plain_name(options_.column)) options_.column = {};
    read_items(members[list].container);
  }

  std::string_view json_;
  const char* counted_to_;
  Tokens& tokens_;
  ReadOptions options_;
};

// A long list is cut into parts, and each of those lacks a bracket or both.
void scan_json(std::string_view text, bool continues_list, Tokens& tokens, const ReadOptions& options) {
  const std::size_t start =
      continues_list ? 0 : std::min(text.find_first_not_of(kBetweenValues), text.size());
  tokens.line += std::ranges::count(text.substr(0, start), '\n');
  if (start == text.size() && !continues_list) return;
  std::string json = (continues_list ? "[" : "") + std::string(text.substr(start));
  const bool is_continued = json.starts_with('[') && json.ends_with(',');
  if (is_continued) json.back() = ']';
  if (const auto error = JsonReader(json, tokens, options).read(continues_list || is_continued)) {
    std::string_view rest = json;
    rest.remove_prefix(rest.substr(0, error->place - json.data()).rfind('\n') + 1);
    tokens.add_broken(error->cause, take_line(rest));
  }
}

// Cuts the text between values, and a list between its items, so that one of any length is read in flat
// memory and on all threads. It follows only brackets and strings, and leaves the rest to the parser.
class JsonSplitter final : public Splitter {
 public:
  std::size_t split(std::string_view pending, bool is_all, Chunk& chunk) override {
    for (begin_ = 0; at_ < pending.size() && chunk.broken.empty(); ++at_) step(pending[at_], chunk);
    if (is_all && chunk.broken.empty()) {
      cut(at_, chunk);
      if (depth_ > 0) chunk.broken = "the JSON list is not closed, so the file may be cut short";
    }
    at_ -= begin_;
    return begin_;
  }

 private:
  void step(char c, Chunk& chunk) {
    if (at_ - begin_ > kLargestJsonValue) {
      chunk.broken =
          fmt::format("a JSON value is larger than the limit of {} MiB; use JSON Lines for big sets",
                      kLargestJsonValue / kMebibyte);
    } else if (is_in_string_) {
      is_in_string_ = c != '"' || is_escaped_;
      is_escaped_ = c == '\\' && !is_escaped_;
    } else if (c == '[' || c == '{') {
      if (depth_++ == 0) is_in_list_ = c == '[';
    } else if (depth_ == 0) {
      if (contains(kBetweenValues, {&c, 1})) return;
      cut(at_, chunk);
      chunk.broken = kAllOrNone;
    } else if (c == ']' || c == '}') {
      if (--depth_ == 0) cut(at_ + 1, chunk);
    } else if (c == ',') {
      if (depth_ == 1 && is_in_list_ && at_ - begin_ >= kOpeningSize) cut(at_ + 1, chunk);
    } else {
      is_in_string_ = c == '"';
    }
  }

  void cut(std::size_t end, Chunk& chunk) {
    const auto scan = [continues_list = std::exchange(continues_list_, depth_ > 0)](
                          std::string_view text, Tokens& tokens, const ReadOptions& options) {
      scan_json(text, continues_list, tokens, options);
    };
    chunk.pieces.push_back({scan, std::exchange(begin_, end), end});
  }

  std::size_t begin_ = 0;  // of the piece
  std::size_t at_ = 0;
  int depth_ = 0;
  bool is_in_list_ = false;
  bool continues_list_ = false;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
};

// The parser takes a thousand times as long as a pattern. So a line such as we write, or as Python does with
// its spaces, is not parsed: it becomes the sample for itself and for those after it.
void learn_usual_line(std::string_view text, LinePattern& pattern) {
  std::string_view rest = text;
  std::vector<std::size_t> cell_offsets;
  const auto take = [&](std::string_view form) {
    return std::ranges::all_of(form, [&](char c) {
      if (rest.empty() || (rest[0] != c && (c != '0' || rest[0] != '1'))) return false;
      if (c == '0') cell_offsets.push_back(rest.data() - text.data());
      rest.remove_prefix((c == ',' || c == ':') && rest.substr(1).starts_with(' ') ? 2 : 1);
      return true;
    });
  };
#define FIVE_OF(x) "[" x "," x "," x "," x "," x "]"
  if (!take(R"({"plates":)" FIVE_OF(FIVE_OF(FIVE_OF("0"))))) return;
#undef FIVE_OF
  std::string_view answer;
  if (rest.starts_with(',')) {
    if (!take(R"(,"answer":)")) return;
    answer = rest.substr(0, 2);
    if (!take_usual_answer(rest)) return;
  }
  if (take("}") && take_newline(rest))
    pattern.learn({text.data(), rest.data()}, cell_offsets, kWholePuzzle, answer);
}

void scan_json_line(std::string_view line, Tokens& tokens, const ReadOptions& options) {
  const std::string_view json = trimmed(line);
  if (json.empty() || refuse_if_too_long(line, tokens)) return;
  if (!json.starts_with('{') && !json.starts_with('[')) return tokens.add_broken(kAllOrNone, line);
  const auto error = JsonReader(json, tokens, options).read(false);
  if (!error) return;
  // The next line starts the next puzzle, provided that this was meant for just one.
  const bool is_one_puzzle = options.answers == nullptr && json.rfind('{') == 0 &&
                             !could_hold_several(json) &&
                             for_each_member(json, [](const JsonMember& /*any*/) { return true; });
  tokens.add_damaged(is_one_puzzle ? kPuzzleRows : 0, error->cause, line);
}

void scan_json_lines(std::string_view text, Tokens& tokens, const ReadOptions& options) {
  LinePattern pattern(tokens, options);
  while (!text.empty() && !tokens.is_broken()) {
    const std::string_view start = text;
    if (options.answers == nullptr) learn_usual_line(text, pattern);
    pattern.read(text);
    if (text.size() < start.size()) continue;
    const std::string_view line = take_line(text);
    scan_json_line(line, tokens, options);
    if (line.size() < start.size()) ++tokens.line;
  }
}

// A file is JSON if its first line starts an object, or a list that is more than a line of cells. It is JSON
// Lines if that line is one whole object.
template <bool AsLines>
Recognised recognise_json(std::string_view start, bool is_all, const ReadOptions& options) {
  using enum Recognised;
  const bool can_wait = !is_all && start.size() < kOpeningSize;
  start = start.substr(0, kOpeningSize);
  start.remove_prefix(std::min(start.find_first_not_of(kBetweenValues), start.size()));
  if (start.empty()) return can_wait ? kNeedsMore : kNo;
  if (start[0] != '{' && start[0] != '[') return kNo;
  const std::string_view line = start.substr(0, find_line_end(start));
  const std::string_view content = trimmed(start.substr(1));
  if (can_wait && (line.size() == start.size() || content.empty())) return kNeedsMore;
  if (start[0] == '{') {
    const bool is_whole = line.size() < start.size() && trimmed(line).ends_with('}');
    return content.starts_with('"') && is_whole == AsLines ? kYes : kNo;
  }
  const auto error = for_each_member(line, [](const JsonMember& /*any*/) { return true; });
  const bool has_items =
      contains(line, "{\"") || (!error && (options.answers != nullptr || could_hold_several(line)));
  return !AsLines && (has_items || (error && error->is_cut_short)) ? kYes : kNo;
}

void append_json_line(std::string& out, const Puzzle& puzzle, Claim answer) {
  static constexpr RowTexts kRows("[#,#,#,#,#],");
  out += R"({"plates":[)";
  for (const Plate& plate : puzzle.plates) {
    out += '[';
    kRows.append(out, {&plate, 1});
    out.back() = ']';
    out += ',';
  }
  out.back() = ']';
  if (answer) append_number(out += R"(,"answer":)", *answer);
  out += "}\n";
}

void append_json_with_witness(std::string& out, const Puzzle& puzzle, const Witness& witness) {
  append_json_line(out, puzzle, std::nullopt);
  out.resize(out.rfind('}'));
  append_witness(out += R"(,"answer":)", ResultFormat::kJsonl, witness);
}

}  // namespace

constexpr Format kJsonlFormat = {.name = "jsonl",
                                 .recognise = recognise_json<true>,
                                 .make_splitter = make_splitter_of<LineSplitter, scan_json_lines>,
                                 .largest_range = kLargestTextRange,
                                 .append = append_json_line,
                                 .append_with_witness = append_json_with_witness};

constexpr Format kJsonFormat = {
    .name = "json", .recognise = recognise_json<false>, .make_splitter = make_splitter_of<JsonSplitter>};

}  // namespace platemaze::internal
