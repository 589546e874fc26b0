cmake_minimum_required(VERSION 3.22)
project(platemaze VERSION 1.0.0 LANGUAGES CXX DESCRIPTION "Batch solver for the plate-stacking maze")

option(PLATEMAZE_PROGRAM "Build the platemaze command" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(PLATEMAZE_FUZZERS "Build the libFuzzer targets; needs Clang" OFF)
option(PLATEMAZE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(PLATEMAZE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${PLATEMAZE_WERROR}>:-Werror>)

# GCC 12 sees overlapping copies in ordinary std::string code.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

add_subdirectory(engine)
add_subdirectory(io)
if(PLATEMAZE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PLATEMAZE_BENCHMARKS)
  add_subdirectory(bench)
endif()
