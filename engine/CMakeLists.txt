find_package(TBB REQUIRED)
# Only Highway's headers: loading its shared library would take longer than most runs.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(platemaze_engine STATIC ${sources})
target_include_directories(platemaze_engine SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(platemaze_engine PRIVATE TBB::tbb)
# It includes itself once for each instruction set.
set_source_files_properties(kernel/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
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

platemaze_embed(platemaze_engine ${CMAKE_CURRENT_SOURCE_DIR}/generate/suite.txt)
