include(GoogleTest)
include_directories(${PROJECT_SOURCE_DIR})

platemaze_sources(support support)
add_library(platemaze_test_support STATIC ${support})
target_link_libraries(platemaze_test_support PUBLIC platemaze_stream platemaze_sets platemaze_reference platemaze_experiments)
target_compile_definitions(platemaze_test_support PRIVATE PLATEMAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PLATEMAZE_BINARY_DIR="${PROJECT_BINARY_DIR}")
platemaze_optimise_less(platemaze_test_support)

# Makes the program NAME_tests. It is always one unit, because GoogleTest's headers are slow.
function(platemaze_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "FOLDERS;LIBRARIES")
  platemaze_sources(sources ${tests_FOLDERS})
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON)
  platemaze_optimise_less(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main ${tests_LIBRARIES})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900 LABELS ${name})
endfunction()

platemaze_tests(engine FOLDERS engine LIBRARIES platemaze_test_support)
platemaze_tests(reader FOLDERS io/base/text io/puzzles io/sets LIBRARIES platemaze_test_support platemaze_set_jobs)
platemaze_tests(io FOLDERS io/api io/base/os io/check io/measure io/report io/runner
  LIBRARIES platemaze_test_support platemaze_grading platemaze_set_jobs platemaze_measure platemaze::platemaze)
platemaze_tests(cli FOLDERS io/cli LIBRARIES platemaze_test_support platemaze_cli)
platemaze_tests(threads FOLDERS threads LIBRARIES platemaze_explain)

add_executable(audit_findings slow/audit_findings.cpp)
target_link_libraries(audit_findings PRIVATE platemaze_test_support platemaze_explain nlohmann_json::nlohmann_json)
target_compile_options(audit_findings PRIVATE -O0)

# CTest does not know of these, and only scripts/full-check runs them.
add_executable(real_time_tests slow/real_time_test.cpp)
target_link_libraries(real_time_tests PRIVATE GTest::gmock_main platemaze_test_support nlohmann_json::nlohmann_json)
target_compile_options(real_time_tests PRIVATE -O0)

add_dependencies(real_time_tests platemaze_program)
add_dependencies(io_tests platemaze_program)
add_dependencies(cli_tests platemaze_program)

# Without libFuzzer these are only compiled, which keeps them from rotting.
set(fuzzed platemaze_test_support platemaze_check_report platemaze_measure platemaze_set_jobs)
set(fuzzers mutation answers binary json lines npy report table)
if(PLATEMAZE_FUZZERS)
  foreach(name ${fuzzers})
    add_executable(fuzz_${name} fuzz/${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE ${fuzzed} -fsanitize=fuzzer)
  endforeach()
else()
  list(TRANSFORM fuzzers REPLACE "(.+)" "fuzz/\\1.cpp")
  add_library(platemaze_fuzzers OBJECT ${fuzzers})
  set_target_properties(platemaze_fuzzers PROPERTIES UNITY_BUILD OFF)
  target_compile_options(platemaze_fuzzers PRIVATE -O0)
  target_link_libraries(platemaze_fuzzers PRIVATE ${fuzzed})
endif()

if(PLATEMAZE_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME Python COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/io/python/package_test.py
           $<TARGET_FILE:platemaze_program> ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 900 LABELS python)
endif()
