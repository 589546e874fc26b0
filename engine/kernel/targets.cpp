// Highway includes this file once for each instruction set, and with it the *-inl.h files, which is
// why those have no include guards.

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <type_traits>
#include <utility>

#include "engine/core/cube.h"
#include "engine/kernel/cpu.h"
#include "engine/kernel/kernel.h"

#define HWY_IS_DEBUG_BUILD 0  // its assertions would need the shared library
#define HWY_COMPILE_ALL_ATTAINABLE
// The second is later Highways' HWY_NEON_WITHOUT_AES, which is the only NEON that Clang is offered there.
#define PLATEMAZE_NEON (HWY_NEON | HWY_NEON << 1)
#ifdef PLATEMAZE_FEW_KERNELS
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | PLATEMAZE_NEON | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | PLATEMAZE_NEON | HWY_EMU128 | HWY_SCALAR))
#endif
#define HWY_TARGET_INCLUDE "engine/kernel/targets.cpp"
// For a lambda in a kernel, which does not inherit the instruction set under every compiler.
#define PLATEMAZE_INLINED __attribute__((always_inline)) HWY_ATTR
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();

#include "engine/kernel/lanes-inl.h"

#include "engine/kernel/sheets-inl.h"

#include "engine/kernel/climbs-inl.h"
#include "engine/kernel/groups-inl.h"

#include "engine/kernel/cuts-inl.h"
#include "engine/kernel/random-inl.h"
#include "engine/kernel/sieve-inl.h"
#include "engine/kernel/slabs-inl.h"
#include "engine/kernel/stacks-inl.h"
#include "engine/kernel/text-inl.h"
#include "engine/kernel/witness-inl.h"

#include "engine/kernel/census-inl.h"

namespace platemaze::internal::HWY_NAMESPACE {

constexpr Kernel kKernel = {
    .name = HWY_TARGET == HWY_AVX3               ? "avx512"
            : HWY_TARGET == HWY_AVX2             ? "avx2"
            : HWY_TARGET == HWY_SSE4             ? "sse4"
            : (HWY_TARGET & PLATEMAZE_NEON) != 0 ? "neon"
                                                 : "portable",
    .without_twelve_in_order = those_that<have_no_twelve_in_order>,
    .without_twelve = those_that<have_no_twelve>,
    .crossing_straight_cuts = those_that<some_turning_crosses<StraightCuts>>,
    .crossing_all_cuts = those_that<some_turning_crosses<AllCuts>>,
    .has_twelve = has_twelve,
    .crosses_all_cuts = crosses_all_cuts,
    .witness_twelves = witness_twelves,
    .sieve = sieve,
    .sieve_and_count = sieve_and_count,
    .search_stacks = search_stacks,
    .search_slabs = search_slabs,
    .search_together = search_together,
    .match_text = match_text<>,
    .unpack_cubes = unpack_cubes,
    .draw_puzzles = draw_puzzles,
};

}  // namespace platemaze::internal::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE

namespace platemaze::internal {

std::vector<KernelChoice> kernel_choices() {
  [[maybe_unused]] const Cpu cpu = this_cpu();
  return {
#if HWY_TARGETS & HWY_AVX3
    {.kernel = &N_AVX3::kKernel, .supported = cpu.avx512},
#endif
#if HWY_TARGETS & HWY_AVX2
        {.kernel = &N_AVX2::kKernel, .supported = cpu.avx2},
#endif
#if HWY_TARGETS & HWY_SSE4
        {.kernel = &N_SSE4::kKernel, .supported = cpu.sse4},
#endif
#if HWY_TARGETS & HWY_NEON
        {.kernel = &N_NEON::kKernel, .supported = true},
#elif HWY_TARGETS & PLATEMAZE_NEON
    {.kernel = &N_NEON_WITHOUT_AES::kKernel, .supported = true},
#endif
#if HWY_TARGETS & HWY_EMU128
        {.kernel = &N_EMU128::kKernel, .supported = true},
#elif HWY_TARGETS & HWY_SCALAR
        {.kernel = &N_SCALAR::kKernel, .supported = true},
#endif
  };
}

}  // namespace platemaze::internal

#endif
