#include "io/check/submit/java.h"

#include <algorithm>
#include <cctype>
#include <vector>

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

// Walks the tokens with a stack of open braces, each labelled with the class that it is in. The first
// `void main` wins, unless a later one is in the public class.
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
