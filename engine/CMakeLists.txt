platemaze_layer(core core)
platemaze_layer(reference reference USES core)
platemaze_layer(kernel kernel USES core LIBRARIES platemaze_highway)
platemaze_layer(search search USES kernel)
platemaze_layer(parallel parallel USES search LIBRARIES TBB::tbb Threads::Threads)
platemaze_layer(generate generate USES search EMBEDS suite.txt extremes.txt)
platemaze_layer(sets sets USES generate parallel)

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
