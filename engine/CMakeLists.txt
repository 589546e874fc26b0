platemaze_layer(core core)
platemaze_layer(reference reference
  SOURCES checker.cpp reference.cpp
  USES core)
platemaze_layer(kernel kernel
  SOURCES cpu.cpp kernel.cpp targets.cpp text_pattern.cpp
  USES core
  LIBRARIES platemaze_highway)
platemaze_layer(search search
  SOURCES census.cpp parts.cpp plain.cpp solve.cpp sweep.cpp witness.cpp
  USES kernel)
platemaze_layer(parallel parallel
  SOURCES find_first.cpp forking.cpp thread_pool.cpp timeline.cpp
  USES search
  LIBRARIES TBB::tbb Threads::Threads)
platemaze_layer(generate generate
  SOURCES climb.cpp families.cpp snake.cpp suites.cpp workloads.cpp
  EMBEDS suite.txt
  USES search)
platemaze_layer(sets sets
  SOURCES puzzle_set.cpp symmetry.cpp tally.cpp
  USES generate parallel)
platemaze_layer(mistakes mistakes COLD
  SOURCES catalogue.cpp diagnosis.cpp hypotheses.cpp illegal_study.cpp lab.cpp minimum_studies.cpp
          naming.cpp output_studies.cpp probes.cpp shrink.cpp snake_log.cpp snake_study.cpp study.cpp
          wrong_solver.cpp
  USES generate parallel
  LIBRARIES fmt::fmt)

# Of the mistakes, only the wrong solvers do much work.
set_source_files_properties(mistakes/wrong_solver.cpp mistakes/catalogue.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS $<$<CONFIG:Release,Sanitized>:-O2>)
# It includes itself once for each instruction set.
set_source_files_properties(kernel/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# Each takes most of a minute to build with a sanitizer, and all have one source.
set_property(SOURCE kernel/targets.cpp PROPERTY COMPILE_DEFINITIONS $<$<CONFIG:Sanitized>:PLATEMAZE_FEW_KERNELS>)
if(PLATEMAZE_FUZZERS)
  # Clang takes many minutes to instrument the kernels fully. They parse nothing, and scripts/sanitize checks them.
  set_property(SOURCE kernel/targets.cpp APPEND PROPERTY COMPILE_OPTIONS -DPLATEMAZE_FEW_KERNELS
               -fno-sanitize=undefined,fuzzer-no-link)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Otherwise GCC regroups the long chains of ORs, and then has too few registers for them.
  set_property(SOURCE kernel/targets.cpp APPEND PROPERTY COMPILE_OPTIONS -Wno-ignored-attributes
               -fno-tree-reassoc -fschedule-insns -fsched-pressure)
endif()
# Highway marks its NEON code so, and GCC inlines that into std::array only if all is marked alike. No
# such instruction is used, so the kernel still runs on any AArch64 CPU.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64 AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE kernel/targets.cpp APPEND PROPERTY COMPILE_OPTIONS -march=armv8-a+crypto)
endif()
