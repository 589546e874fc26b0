#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

// What sources define and import, going by their tokens. A word in a comment or a string never counts.
namespace platemaze::internal {

struct Outline {
  bool starts_program = false;  // it defines `main`, or is a script
  bool reads_input = false;
  bool is_test = false;  // of other code, or a script to build it
  // The names, with no folder or extension, of the other files that it may use.
  std::set<std::string, std::less<>> imports;
  std::set<std::string, std::less<>> folders;      // on the way to those
  std::set<std::string, std::less<>> includes;     // whole names of files that become part of its text
  std::set<std::string, std::less<>> named_files;  // whole names, from its strings, of files that it may open
};

// Whether importing its folder imports it.
bool stands_for_its_folder(const std::filesystem::path& file);

Outline outline_of_c(std::string_view name, std::string_view source);
Outline outline_of_python(std::string_view name, std::string_view source);
Outline outline_of_javascript(std::string_view name, std::string_view source);
// For Java, C#, Kotlin, Rust and Go, where a file is known by the class or module that has its name.
Outline outline_by_names(std::string_view name, std::string_view source);
// This one is for a language of which we know nothing.
Outline outline_of_any_script(std::string_view name, std::string_view source);

// Whether C or C++ has one of these outside its comments.
bool code_has_any(std::string_view source, std::initializer_list<std::string_view> parts);

// What javac and java must be told about a source file.
struct JavaNames {
  std::string file;        // must match the public class
  std::string main_class;  // with its package; empty if there is no main method
};
JavaNames java_names_in(std::string_view source);

}  // namespace platemaze::internal
