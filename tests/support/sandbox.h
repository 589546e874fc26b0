#pragma once

#include <string>
#include <string_view>

namespace platemaze::internal {

struct Ran {
  int status;
  std::string out;
  std::string err;
};

// Where the kernel cannot, the tests run solvers unconfined, and those of confinement are skipped.
bool can_confine_here();

// A scratch folder in which to run the built program as a user would.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ + "/work/" + name; }
  void write(const std::string& name, std::string_view contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  // Runs a bash script there, with `platemaze` on the path, $ROOT set to the source tree, $DATA to
  // tests/data, and pipefail on.
  [[nodiscard]] Ran run(const std::string& script) const;

 private:
  std::string folder_;
};

}  // namespace platemaze::internal
