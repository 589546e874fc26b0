#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/system/spawn.h"
#include "io/system/supervisor.h"

namespace platemaze::internal {

constexpr Limits kNativeLimits = {2, 512};

struct Language {
  std::string name;
  std::vector<std::string> extensions;
  Arguments compile;  // in the solver's private folder; a failure is CE
  Arguments run;
  Limits limits;
  bool is_script = false;  // any file could be the program, as none needs a `main`
};

std::vector<Language> usual_languages(bool use_pypy);

// What javac and java must be told about a source file.
struct JavaNames {
  std::string file;        // must match the public class
  std::string main_class;  // with its package; empty if there is no main method
};

JavaNames java_names_in(std::string_view source);

}  // namespace platemaze::internal
