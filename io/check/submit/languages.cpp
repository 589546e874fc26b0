#include "io/check/submit/languages.h"

#include <cctype>

#include "io/check/submit/command_text.h"

namespace platemaze::internal {
namespace {

bool is_name_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_' || c == '$' || c == '.' || c >= 0x80;
}

// Removes and returns the next name or symbol, passing over comments and literals.
std::string_view take_java_token(std::string_view& source) {
  const auto skip_past = [&](std::string_view opening, std::string_view closing, bool has_escapes) {
    if (!source.starts_with(opening)) return false;
    source.remove_prefix(opening.size());
    while (!source.empty() && !source.starts_with(closing))
      source.remove_prefix(has_escapes && source[0] == '\\' && source.size() > 1 ? 2 : 1);
    source.remove_prefix(std::min(closing.size(), source.size()));
    return true;
  };
  while (!source.empty()) {
    if (skip_past("//", "\n", false) || skip_past("/*", "*/", false) || skip_past(R"(""")", R"(""")", true) ||
        skip_past("\"", "\"", true) || skip_past("'", "'", true)) {
      continue;
    }
    std::size_t size = 0;
    while (size < source.size() && is_name_character(source[size])) ++size;
    const std::string_view token = source.substr(0, std::max<std::size_t>(size, 1));
    source.remove_prefix(token.size());
    if (std::isspace(static_cast<unsigned char>(token[0])) == 0) return token;
  }
  return {};
}

}  // namespace

std::vector<Language> usual_languages(bool use_pypy) {
  constexpr Limits kJvmLimits = {5, 1040};
  constexpr Limits kScriptLimits = {8, 1056};
  // Without -UsePerfData the JVM writes to /tmp, and a killed one leaves that behind.
  const std::string java = "java -Xmx{heap}m -Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 ";
  const std::string python = use_pypy ? "pypy3" : "python3";
  const auto words = split_command;
  return {
      {"c",
       {".c"},
       words("gcc -std=gnu11 -O2 -DONLINE_JUDGE -iquote {origin} -o {program} {sources} -lm"),
       {"{program}"},
       kNativeLimits},
      {"cpp",
       {".cpp", ".cc", ".cxx", ".c++"},
       words("g++ -std=gnu++20 -O2 -DONLINE_JUDGE -iquote {origin} -o {program} {sources}"),
       {"{program}"},
       kNativeLimits},
      {"java",
       {".java"},
       words("javac -J-XX:-UsePerfData -encoding UTF-8 -nowarn -d . {sources}"),
       words(java + "-cp {folder} {class}"),
       kJvmLimits},
      {"kotlin",
       {".kt"},
       words("kotlinc -J-XX:-UsePerfData {sources} -include-runtime -d main.jar"),
       words(java + "-jar {folder}/main.jar"),
       kJvmLimits},
      {"python",
       {".py"},
       words(python + " -m py_compile {source}"),
       words(python + " -B {folder}/{source}"),
       kScriptLimits,
       true},
      {"node",
       {".js", ".cjs", ".mjs"},
       words("node --check {source}"),
       words("node --stack-size=65500 --max-old-space-size={heap} {folder}/{source}"),
       kScriptLimits,
       true},
      {"rust",
       {".rs"},
       words("rustc --edition 2021 -O --cfg ONLINE_JUDGE -o {program} {source}"),
       {"{program}"},
       kNativeLimits},
      {"go",
       {".go"},
       words("go build -tags ONLINE_JUDGE -o {program} {sources}"),
       {"{program}"},
       kNativeLimits},
  };
}

JavaNames java_names_in(std::string_view source) {
  JavaNames names;
  std::string package;
  std::string declared;             // a class whose brace is still to come
  std::vector<std::string> scopes;  // for each open brace, the class that it is in
  bool is_public = false;
  for (std::string_view last, token; !(token = take_java_token(source)).empty(); last = token) {
    if (last == "package") package = std::string(token) + '.';
    if (scopes.empty() && token == "public") is_public = true;
    if ((last == "class" || last == "enum" || last == "interface" || last == "record") &&
        is_name_character(token[0])) {
      declared = scopes.empty() ? std::string(token) : scopes.back() + '$' + std::string(token);
      if (scopes.empty() && is_public) names.file = token;
    }
    if (last == "void" && token == "main" && !scopes.empty() &&
        (names.main_class.empty() || scopes.back() == names.file)) {
      names.main_class = package + scopes.back();
    }
    if (token == "{") scopes.push_back(declared.empty() && !scopes.empty() ? scopes.back() : declared);
    if (token == "}" && !scopes.empty()) scopes.pop_back();
    if (token == "{" || token == ";") {
      declared.clear();
      is_public = false;
    }
  }
  names.file = (names.file.empty() ? "Main" : names.file) + ".java";
  return names;
}

}  // namespace platemaze::internal
