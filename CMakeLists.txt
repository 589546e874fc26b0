cmake_minimum_required(VERSION 3.22)
project(platemaze VERSION 2.0.0 LANGUAGES CXX DESCRIPTION "Batch solver for the plate-stacking maze")

option(PLATEMAZE_PROGRAM "Build the platemaze command" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_PYTHON "Build the Python package, in python/ under the build folder" OFF)
option(PLATEMAZE_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
option(PLATEMAZE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
# Reading the libraries' headers is most of the work, so each target is compiled as one unit.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include(GNUInstallDirs)

add_compile_definitions(PLATEMAZE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${PLATEMAZE_WERROR}>:-Werror>)

# A parent project may have no build type, and the kernels are useless unoptimised.
add_compile_options($<$<CONFIG:>:-O2>)
# GCC 12 sees overlapping copies in ordinary std::string code.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

include(scripts/cmake/libraries.cmake)
include(scripts/cmake/layers.cmake)

add_subdirectory(engine)
add_subdirectory(io)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(scripts/packaging)
endif()
if(PLATEMAZE_PROGRAM AND PLATEMAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(scripts/tools)
endif()
if(PLATEMAZE_PROGRAM AND PLATEMAZE_BENCHMARKS)
  add_subdirectory(bench)
endif()
