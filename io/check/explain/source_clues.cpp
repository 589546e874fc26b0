#include "io/check/explain/source_clues.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "io/base/text/escaping.h"
#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

bool has_any_word(std::string_view text, std::string_view words) {
  const auto is_letter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  for (auto end = text.begin(); end != text.end();) {
    const auto start = std::find_if(end, text.end(), is_letter);
    end = std::find_if_not(start, text.end(), is_letter);
    if (is_listed(std::string_view(start, end), words)) return true;
  }
  return false;
}

bool opens_file(std::string_view line) {
  constexpr std::string_view kOpeners =
      "freopen freopen_s fopen ifstream fstream FileReader FileInputStream readFileSync createReadStream "
      "read_text";
  // These have other uses too.
  constexpr std::string_view kOpenersOfNames = "open Open ReadFile File Paths StreamReader read_to_string";
  line = trimmed(line.substr(0, line.find("//")));
  if (!contains(line, "(") || line.find_first_of("#*") == 0 || line.starts_with("/*") ||
      contains_any(line, {"dev/std", "(0"}))
    return false;
  const bool has_name = contains_any(line, {"\"", "('", "stdin = "}) || line.starts_with("with ");
  return has_any_word(line, kOpeners) || (has_name && has_any_word(line, kOpenersOfNames));
}

// The names that solvers most often use from each header of C++.
constexpr std::array<std::pair<std::string_view, std::string_view>, 22> kHeaders = {{
    {"algorithm",
     "next_permutation prev_permutation sort reverse rotate fill fill_n copy min_element max_element min "
     "max"},
    {"array", "array"},
    {"bitset", "bitset"},
    {"cassert", "assert"},
    {"climits", "INT_MAX INT_MIN UINT_MAX LONG_MAX LLONG_MAX"},
    {"cmath", "pow sqrt"},
    {"cstdint", "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t INT32_MAX"},
    {"cstdio", "scanf printf puts getchar freopen"},
    {"cstdlib", "malloc calloc exit abs"},
    {"cstring", "memset memcpy memcmp"},
    {"deque", "deque"},
    {"functional", "function greater"},
    {"iostream", "cin cout"},
    {"limits", "numeric_limits"},
    {"map", "map"},
    {"numeric", "iota accumulate"},
    {"queue", "queue priority_queue"},
    {"set", "set"},
    {"stack", "stack"},
    {"string", "string to_string"},
    {"tuple", "tuple make_tuple tie"},
    {"vector", "vector"},
}};

// C has only those that C++ calls <cname>, as <name.h>.
std::vector<std::string> headers_for(const Solver& solver, std::string_view names_in) {
  const bool is_c = solver.language()->name == "c";
  std::vector<std::string> headers;
  const auto want = [&](const std::string& header) {
    const auto includes = [&](const SourceCopy& source) { return contains(source.text, '<' + header + '>'); };
    if (std::ranges::none_of(solver.sources(), includes)) headers.push_back(header);
  };
  for (const auto& [header, names] : kHeaders) {
    if (!has_any_word(names_in, names) || (is_c && header[0] != 'c')) continue;
    want(is_c ? fmt::format("{}.h", header.substr(1)) : std::string(header));
  }
  if (is_c && has_any_word(names_in, "bool true false")) want("stdbool.h");
  return headers;
}

bool compiles_with(const Solver& solver, const std::vector<std::string>& headers) {
  Arguments options;
  for (const std::string& header : headers) options.insert(options.end(), {"-include", header});
  return !solver.with([&](RunOptions& run) { run.compiler_options = options; }).compile();
}

}  // namespace

std::string quote_line(const SourceCopy& source, std::size_t line) {
  constexpr std::size_t kLongest = 120;
  std::string_view rest = source.text;
  for (std::size_t i = 1; i < line && !rest.empty(); ++i) take_line(rest);
  return fmt::format("{}, line {}: {}", source.given_name, line,
                     printable(trimmed(take_line(rest)), kLongest));
}

std::optional<std::string> find_opened_file(const Solver& solver) {
  for (const SourceCopy& source : solver.sources()) {
    std::string_view rest = source.text;
    for (std::size_t line = 1; !rest.empty(); ++line) {
      if (opens_file(take_line(rest))) return quote_line(source, line);
    }
  }
  return std::nullopt;
}

// Every header that the source seems to use is tried at once. Then each is left out in turn, and stays out if
// the source does without it.
std::optional<std::string> find_missing_headers(const Solver& solver, const NotCompiled& failure) {
  if (solver.language() == nullptr || !solver.language()->takes_gcc_options) return std::nullopt;
  std::string code;
  for (const SourceCopy& source : solver.sources()) code += source.text;
  std::vector<std::string> headers = headers_for(solver, code);
  std::vector<std::string> named = headers_for(solver, failure.summary);
  std::erase_if(named, [&](const std::string& header) { return std::ranges::count(headers, header) == 0; });
  if (!named.empty() && named != headers && compiles_with(solver, named)) {
    headers = named;
  } else if (headers.empty() || !compiles_with(solver, headers)) {
    return std::nullopt;
  }
  for (std::size_t i = headers.size(); i-- > 0 && headers.size() > 1;) {
    std::vector<std::string> fewer = headers;
    fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
    if (compiles_with(solver, fewer)) headers = fewer;
  }
  return fmt::format(
      "It compiles if you add #include <{}>. Some compilers let one standard header bring in another.",
      fmt::join(headers, "> and #include <"));
}

}  // namespace platemaze::internal
