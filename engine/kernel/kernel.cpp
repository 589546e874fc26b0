#include "engine/kernel/kernel.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace platemaze::internal {

const Kernel& best_kernel() {
  static const Kernel* const best = [] {
    const std::vector<KernelChoice> choices = kernel_choices();
    return std::ranges::find_if(choices, [](KernelChoice choice) { return choice.supported; })->kernel;
  }();
  return *best;
}

const Kernel& kernel_named(std::string_view name) {
  std::string problem = "there is no kernel named '" + std::string(name) + "' in this build";
  std::string usable;
  for (const KernelChoice& choice : kernel_choices()) {
    if (choice.kernel->name == name) {
      if (choice.supported) return *choice.kernel;
      problem = "this CPU cannot run the " + std::string(name) + " kernel";
    }
    if (choice.supported) usable += (usable.empty() ? "" : ", ") + std::string(choice.kernel->name);
  }
  throw std::invalid_argument(problem + "; choose from " + usable);
}

}  // namespace platemaze::internal
