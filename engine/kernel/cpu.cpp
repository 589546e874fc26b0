#include "engine/kernel/cpu.h"

#ifdef __x86_64__
#include <cpuid.h>
#endif

namespace platemaze::internal {

#ifdef __x86_64__

namespace {

// Clang 14's __builtin_cpu_supports does not know this feature.
bool has_f16c() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  return (ecx & bit_F16C) != 0;
}

}  // namespace

// Each target lets the compiler use everything listed here, not only the set it is named after.
Cpu this_cpu() {
  // A hypervisor traps CPUID, which makes asking slow.
  static const Cpu answer = [] {
    __builtin_cpu_init();
    Cpu cpu;
    cpu.sse4 = __builtin_cpu_supports("ssse3") && __builtin_cpu_supports("sse4.1") &&
               __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt") &&
               __builtin_cpu_supports("aes") && __builtin_cpu_supports("pclmul");
    cpu.avx2 = cpu.sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma") && has_f16c();
    cpu.avx512 = cpu.avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                 __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return cpu;
  }();
  return answer;
}

#else

Cpu this_cpu() { return {}; }

#endif

}  // namespace platemaze::internal
