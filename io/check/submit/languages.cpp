#include "io/check/submit/languages.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "io/check/submit/java.h"
#include "io/read/stream/decoding.h"
#include "io/text/errors.h"
#include "io/text/numbers.h"
#include "io/text/unicode.h"

namespace platemaze::internal {
namespace {

namespace fs = std::filesystem;

constexpr Limits kJvmLimits = {5, 1040};
constexpr Limits kScriptLimits = {8, 1056};

bool defines_main(const fs::path& file, std::span<const fs::path> /*sources*/) {
  std::string source;
  try {
    source = read_source(file);
  } catch (const BadInput&) {
    return true;  // so that it gets a verdict which says what is wrong
  }
  for (std::size_t at = 0; (at = source.find("main", at + 1)) != std::string::npos;) {
    const bool starts_word = std::isspace(static_cast<unsigned char>(source[at - 1])) != 0;
    if (starts_word && trimmed(std::string_view(source).substr(at + 4)).starts_with('(')) return true;
  }
  return false;
}

// A script needs no `main`, so any one could be the program unless a file has that name.
bool is_main_script(const fs::path& file, std::span<const fs::path> sources) {
  const auto is_named_main = [](const fs::path& source) { return source.stem() == "main"; };
  return is_named_main(file) || std::ranges::none_of(sources, is_named_main);
}

// javac wants each file named after its public class. Several may have none, so each gets its own folder.
void name_after_classes(const fs::path& /*entry*/, std::span<SourceCopy> copies, Placeholders& placeholders) {
  for (std::size_t i = 0; i < copies.size(); ++i) {
    const JavaNames names = java_names_in(copies[i].text);
    copies[i].name = fs::path(i == 0 ? "" : fmt::format("part{}", i)) / names.file;
    if (i == 0)
      placeholders["class"] = {names.main_class.empty() ? copies[i].name.stem().native() : names.main_class};
  }
}

// Node tells a module from a plain script by its extension.
void keep_extension(const fs::path& entry, std::span<SourceCopy> copies, Placeholders& /*placeholders*/) {
  copies[0].name.replace_extension(lower_cased(entry.extension()));
}

}  // namespace

std::vector<Language> built_in_languages(bool use_pypy) {
  // Without -UsePerfData the JVM writes to /tmp, and a killed one leaves that behind.
  const std::string java = "java -Xmx{heap}m -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 ";
  const std::string python = use_pypy ? "pypy3" : "python3";
  const auto words = split_command;
  return {
      {.name = "c",
       .title = "C",
       .extensions = {".c"},
       .header_extensions = {".h", ".hpp"},
       .compile = words("gcc -std=gnu11 -O2 -DONLINE_JUDGE -iquote {origin} -o {program} {sources} -lm"),
       .run = {"{program}"},
       .is_entry_point = defines_main},
      {.name = "cpp",
       .title = "C++",
       .extensions = {".cpp", ".cc", ".cxx", ".c++"},
       .header_extensions = {".h", ".hpp"},
       .compile = words("g++ -std=gnu++20 -O2 -DONLINE_JUDGE -iquote {origin} -o {program} {sources}"),
       .run = {"{program}"},
       .out_of_memory_signs = {"std::bad_alloc"},
       .is_entry_point = defines_main},
      {.name = "java",
       .title = "Java",
       .extensions = {".java"},
       .compile = words("javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . {sources}"),
       .run = words(java + "-cp {folder} {class}"),
       .limits = kJvmLimits,
       .out_of_memory_signs = {"java.lang.OutOfMemoryError"},
       .is_entry_point = defines_main,
       .prepare = name_after_classes},
      {.name = "kotlin",
       .title = "Kotlin",
       .extensions = {".kt"},
       .compile = words("kotlinc -J-XX:-UsePerfData {sources} -include-runtime -d main.jar"),
       .run = words(java + "-jar {folder}/main.jar"),
       .limits = kJvmLimits,
       .out_of_memory_signs = {"java.lang.OutOfMemoryError"},
       .is_entry_point = defines_main},
      {.name = "python",
       .title = "Python",
       .extensions = {".py"},
       .compile = words(python + " -m py_compile {source}"),
       .run = words(python + " -B {folder}/{source}"),
       .limits = kScriptLimits,
       .out_of_memory_signs = {"\nMemoryError"},
       .is_entry_point = is_main_script,
       .is_script = true},
      {.name = "node",
       .title = "JavaScript",
       .extensions = {".js", ".cjs", ".mjs"},
       .compile = words("node --check {source}"),
       .run = words("node --stack-size=65500 --max-old-space-size={heap} {folder}/{source}"),
       .limits = kScriptLimits,
       .out_of_memory_signs = {"heap out of memory"},
       .is_entry_point = is_main_script,
       .is_script = true,
       .prepare = keep_extension},
      {.name = "rust",
       .title = "Rust",
       .extensions = {".rs"},
       .compile = words("rustc --edition 2021 -O --cfg ONLINE_JUDGE -o {program} {source}"),
       .run = {"{program}"},
       .out_of_memory_signs = {"memory allocation of "},
       .is_entry_point = defines_main},
      {.name = "go",
       .title = "Go",
       .extensions = {".go"},
       .compile = words("go build -tags ONLINE_JUDGE -o {program} {sources}"),
       .compile_environment = {"GOCACHE={folder}/go-cache"},
       .run = {"{program}"},
       .is_entry_point = defines_main},
  };
}

bool Language::has_source(const fs::path& file) const {
  return std::ranges::count(extensions, lower_cased(file.extension())) > 0;
}

bool Language::has_header(const fs::path& file) const {
  return std::ranges::count(header_extensions, file.extension().native()) > 0;
}

std::string read_source(const fs::path& file) {
  std::string source = read_text_file(file, 4 * kMebibyte);
  // A legacy encoding is almost always in comments, and javac, python3 and rustc refuse even that.
  for (std::string_view rest = source; !rest.empty(); rest.remove_prefix(first_code_point(rest).size)) {
    if (first_code_point(rest).valid) continue;
    std::ranges::replace_if(
        source, [](unsigned char c) { return c >= 0x80; }, '_');
    break;
  }
  return source;
}

}  // namespace platemaze::internal
