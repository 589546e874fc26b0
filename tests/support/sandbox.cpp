#include "tests/support/sandbox.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "io/base/os/process/spawn.h"
#include "tests/support/data.h"

namespace platemaze::internal {

bool can_confine_here() {
  static const bool can = !obstacle_to_confining();
  return can;
}

Sandbox::Sandbox() : folder_(std::filesystem::temp_directory_path() / "platemaze-test-XXXXXX") {
  if (::mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make " + folder_);
  std::filesystem::create_directory(path(""));
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void Sandbox::write(const std::string& name, std::string_view contents) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << contents;
}

std::string Sandbox::read(const std::string& name) const { return contents_of(path(name)); }

Ran Sandbox::run(const std::string& script) const {
  write("../script", "set -o pipefail\n" + script);
  ::setenv("SANDBOX", folder_.c_str(), 1);
  ::setenv("ROOT", PLATEMAZE_SOURCE_DIR, 1);
  ::setenv("DATA", PLATEMAZE_SOURCE_DIR "/tests/data", 1);
  ::setenv("BUILD", PLATEMAZE_BINARY_DIR, 1);
  if (!can_confine_here()) ::setenv("PLATEMAZE_UNCONFINED", "1", 1);
  const int status = std::system(
      R"(cd "$SANDBOX/work" && PATH="$BUILD:$PATH" timeout 300 bash ../script </dev/null >../out 2>../err)");
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

}  // namespace platemaze::internal
