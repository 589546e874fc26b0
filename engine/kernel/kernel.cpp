#include "engine/kernel/kernel.h"

#include <stdexcept>
#include <string>

namespace platemaze::internal {

std::vector<const Kernel*> usable_kernels() {
  std::vector<const Kernel*> kernels;
  for (const KernelChoice& choice : kernel_choices()) {
    if (choice.supported) kernels.push_back(choice.kernel);
  }
  return kernels;
}

const Kernel& best_kernel() {
  static const Kernel* const best = usable_kernels().front();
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
