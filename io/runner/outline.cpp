#include "io/runner/outline.h"

#include <algorithm>
#include <cctype>
#include <vector>

#include "io/base/text/strings.h"

namespace platemaze::internal {
namespace {

bool is_name_character(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$' || c >= 0x80; }
bool is_name(std::string_view token) { return !token.empty() && is_name_character(token[0]); }
bool is_one_of(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token) != words.end();
}

enum class Lexing {
  kC,           // // and /* */ comments, and a ' that may be a lifetime or part of a number
  kJavaScript,  // the same comments, and strings in any quotes
  kPython,      // # comments
};

// The size of the string or character literal that the text starts with. A plain one ends with its line.
std::size_t literal_size(std::string_view text, Lexing lexing) {
  constexpr std::size_t kLongestCharacter = 10;
  const bool is_triple =
      text.starts_with(R"(""")") || (lexing == Lexing::kPython && text.starts_with(std::string(3, '\'')));
  const std::string_view quote = text.substr(0, is_triple ? 3 : 1);
  const bool is_character = lexing == Lexing::kC && quote == "'";
  for (std::size_t at = quote.size(); at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text.substr(at).starts_with(quote)) return at + quote.size();
    if (is_character && at > (text[1] == '\\' ? kLongestCharacter : first_code_point(text.substr(1)).size))
      return 1;
    if (text[at] == '\n' && !is_triple && quote != "`") return at;
  }
  return text.size();
}

// Names, literals with their quotes, and single symbols. Reading past either end gives an empty one.
class SourceTokens {
 public:
  SourceTokens(std::string_view source, Lexing lexing) {
    const auto size_through = [&](std::string_view end, std::size_t from) {
      return std::min(source.find(end, from), source.size() - end.size()) + end.size();
    };
    for (std::size_t size = 0; !source.empty(); source.remove_prefix(size)) {
      size = 1;
      if (source.starts_with(lexing == Lexing::kPython ? "#" : "//")) {
        size = size_through("\n", 0);
      } else if (lexing != Lexing::kPython && source.starts_with("/*")) {
        size = size_through("*/", 2);
      } else if (std::isspace(static_cast<unsigned char>(source[0])) == 0) {
        if (lexing == Lexing::kC && source.starts_with("R\"(")) {
          size = size_through(")\"", 3);
        } else if (is_name(source)) {
          size = std::ranges::find_if_not(source, is_name_character) - source.begin();
        } else if (source.find_first_of("\"'`") == 0) {
          size = literal_size(source, lexing);
        }
        tokens_.push_back(source.substr(0, size));
      }
    }
  }

  [[nodiscard]] std::ptrdiff_t size() const { return std::ssize(tokens_); }
  std::string_view operator[](std::ptrdiff_t i) const { return i >= 0 && i < size() ? tokens_[i] : ""; }
  [[nodiscard]] bool has(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(tokens_, [&](std::string_view token) { return is_one_of(token, words); });
  }

  // The token after the bracket that closes the one at `i`.
  [[nodiscard]] std::string_view after_brackets(std::ptrdiff_t i) const {
    for (int depth = 0; i < size(); ++i) {
      depth += tokens_[i] == "(" ? 1 : tokens_[i] == ")" ? -1 : 0;
      if (depth == 0) break;
    }
    return (*this)[i + 1];
  }

 private:
  std::vector<std::string_view> tokens_;
};

std::filesystem::path path_in(std::string_view literal) {
  return literal.size() > 2 ? literal.substr(1, literal.size() - 2) : "";
}

auto files_named_in(const SourceTokens& tokens) {
  std::set<std::string, std::less<>> names;
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    const std::filesystem::path path = is_name(tokens[i]) ? "" : path_in(tokens[i]);
    if (path.has_extension()) names.insert(path.filename());
  }
  return names;
}

void add_import(const std::filesystem::path& path, Outline& outline) {
  outline.imports.insert(path.stem());
  for (const std::filesystem::path& folder : path.parent_path()) outline.folders.insert(folder);
}

}  // namespace

bool stands_for_its_folder(const std::filesystem::path& file) {
  return is_one_of(file.stem().native(), {"__init__", "index", "mod"});
}

Outline outline_of_c(std::string_view /*name*/, std::string_view source) {
  const SourceTokens tokens(source, Lexing::kC);
  Outline outline = {.named_files = files_named_in(tokens)};
  int depth = 0;
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i] == "{" ? 1 : tokens[i] == "}" ? -1 : 0;
    // Both branches of an #if may open a brace, so `int main` counts at any depth.
    const bool is_global =
        (depth <= 0 && !is_one_of(tokens[i - 1], {":", ".", ">", "define"})) || tokens[i - 1] == "int";
    if (tokens[i] == "main" && tokens[i + 1] == "(" && is_global && tokens.after_brackets(i + 1) != ";")
      outline.starts_program = true;
    if (tokens[i] == "include" && tokens[i - 1] == "#" && tokens[i + 1].starts_with('"')) {
      outline.includes.insert(path_in(tokens[i + 1]).filename());
      add_import(path_in(tokens[i + 1]), outline);
    }
  }
  return outline;
}

bool code_has_any(std::string_view source, std::initializer_list<std::string_view> parts) {
  const SourceTokens tokens(source, Lexing::kC);
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    if (contains_any(tokens[i], parts)) return true;
  }
  return false;
}

Outline outline_of_python(std::string_view name, std::string_view source) {
  const SourceTokens tokens(source, Lexing::kPython);
  Outline outline = {.starts_program = name != "__init__.py",
                     .reads_input = tokens.has({"input", "stdin", "fileinput"}),
                     .named_files = files_named_in(tokens)};
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    if (is_one_of(tokens[i], {"open", "read"}) && tokens[i + 1] == "(" && tokens[i + 2] == "0")
      outline.reads_input = true;
    if (is_one_of(tokens[i - 2], {"import_module", "__import__"}) && !is_name(tokens[i])) {
      for (const std::filesystem::path& part :
           std::filesystem::path(replaced_all(path_in(tokens[i]).native(), ".", "/")))
        outline.imports.insert(part);
    }
    if (!is_one_of(tokens[i], {"import", "from"})) continue;
    // The names are separated by dots and commas, and `as` gives one another name.
    for (std::ptrdiff_t at = i + 1; is_name(tokens[at]) || is_one_of(tokens[at], {".", ",", "("}); ++at) {
      if (!is_name(tokens[at])) continue;
      outline.imports.emplace(tokens[at]);
      if (tokens[at + 1] == "as") at += 2;
      if (!is_one_of(tokens[at + 1], {".", ","})) break;
    }
  }
  outline.is_test = name == "setup.py" || name == "conftest.py" || outline.imports.contains("unittest") ||
                    outline.imports.contains("pytest") ||
                    ((name.starts_with("test_") || name.ends_with("_test.py")) && !outline.reads_input);
  return outline;
}

Outline outline_of_javascript(std::string_view name, std::string_view source) {
  const SourceTokens tokens(source, Lexing::kJavaScript);
  Outline outline = {.starts_program = true,
                     .reads_input = tokens.has({"stdin", "readFileSync", "readline"}),
                     .named_files = files_named_in(tokens)};
  outline.is_test = contains_any(name, {".test.", ".spec.", ".config."});
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    const std::filesystem::path module = is_one_of(tokens[i], {"require", "import", "from"})
                                             ? path_in(tokens[tokens[i + 1] == "(" ? i + 2 : i + 1])
                                             : "";
    if (module.native().starts_with('.')) add_import(module, outline);
    // A module may also be named as in `path.join(__dirname, "io")`.
    if (tokens[i - 2] == "__dirname" && !is_name(tokens[i])) add_import(path_in(tokens[i]), outline);
  }
  return outline;
}

Outline outline_by_names(std::string_view name, std::string_view source) {
  const SourceTokens tokens(source, Lexing::kC);
  Outline outline = {
      .reads_input =
          tokens.has({"Scanner", "InputStreamReader", "stdin", "Stdin", "readLine", "readln", "ReadLine"}),
      .is_test = name.ends_with("_test.go") || name == "build.rs" || tokens.has({"junit", "Xunit", "NUnit"})};
  std::vector<std::string_view> declared;
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i] == "System" && tokens[i + 2] == "in") outline.reads_input = true;
    const bool is_main = tokens[i] == "main"
                             ? is_one_of(tokens[i - 1], {"void", "fun", "fn", "func"})
                             : tokens[i] == "Main" && is_one_of(tokens[i - 1], {"void", "int", "Task", ">"});
    if (is_main && tokens[i + 1] == "(") outline.starts_program = true;
    if (is_one_of(tokens[i - 1], {"class", "interface", "enum", "record", "struct", "object"}))
      declared.push_back(tokens[i]);
    const bool may_name_a_file =
        tokens[i - 1] == "mod" ||
        (is_name(tokens[i]) && std::islower(static_cast<unsigned char>(tokens[i][0])) == 0 && !is_main);
    if (is_name(tokens[i]) && tokens[i + 1] == ".") outline.folders.emplace(tokens[i]);
    if (may_name_a_file) outline.imports.emplace(tokens[i]);
  }
  for (const std::string_view own : declared) outline.imports.erase(std::string(own));
  return outline;
}

Outline outline_of_any_script(std::string_view /*name*/, std::string_view source) {
  const SourceTokens tokens(source, Lexing::kPython);
  Outline outline = {.starts_program = true};
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    if (!is_one_of(tokens[i], {"import", "require", "require_relative", "require_once", "include", "use",
                               "load", "source"}))
      continue;
    const std::string_view module = tokens[tokens[i + 1] == "(" ? i + 2 : i + 1];
    add_import(is_name(module) ? module : path_in(module), outline);
  }
  return outline;
}

// Walks the tokens with a stack of open braces, each labelled with the class that it is in. The first
// `void main` wins, unless a later one is in the public class, or with none in Main.
JavaNames java_names_in(std::string_view source) {
  const SourceTokens tokens(source, Lexing::kC);
  JavaNames names;
  std::string package;
  std::string declared;             // a class whose brace is still to come
  std::vector<std::string> scopes;  // for each open brace, the class that it is in
  bool is_public = false;
  for (std::ptrdiff_t i = 0; i < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    for (std::ptrdiff_t at = i + 1;
         token == "package" && is_name(tokens[at]) && (at == i + 1 || tokens[at - 1] == "."); at += 2)
      (package += tokens[at]) += '.';
    if (scopes.empty() && token == "public") is_public = true;
    if (is_one_of(tokens[i - 1], {"class", "enum", "interface", "record"}) && tokens[i - 2] != "." &&
        is_name(token)) {
      declared = scopes.empty() ? std::string(token) : scopes.back() + '$' + std::string(token);
      if (scopes.empty() && is_public) names.file = token;
    }
    if (tokens[i - 1] == "void" && token == "main" && !scopes.empty() &&
        (names.main_class.empty() || scopes.back() == (names.file.empty() ? "Main" : names.file))) {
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
