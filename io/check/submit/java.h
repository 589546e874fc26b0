#pragma once

#include <string>
#include <string_view>

namespace platemaze::internal {

// What javac and java must be told about a source file.
struct JavaNames {
  std::string file;        // must match the public class
  std::string main_class;  // with its package; empty if there is no main method
};

JavaNames java_names_in(std::string_view source);

}  // namespace platemaze::internal
