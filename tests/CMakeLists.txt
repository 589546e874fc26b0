include(GoogleTest)
include_directories(${PROJECT_SOURCE_DIR})

add_library(platemaze_test_support STATIC support/accounting.cpp support/audit.cpp support/data.cpp
            support/reading.cpp support/sandbox.cpp)
target_link_libraries(platemaze_test_support PUBLIC platemaze_stream platemaze_sets platemaze_mistakes)
target_compile_definitions(platemaze_test_support PRIVATE PLATEMAZE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           PLATEMAZE_BINARY_DIR="${PROJECT_BINARY_DIR}")
platemaze_optimise_less(platemaze_test_support)

# One program for each folder. It is always one unit, because GoogleTest's headers are slow.
function(platemaze_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 tests "" "" "SOURCES;LIBRARIES")
  list(TRANSFORM tests_SOURCES PREPEND ${folder}/)
  add_executable(${folder}_tests ${tests_SOURCES})
  set_target_properties(${folder}_tests PROPERTIES UNITY_BUILD ON)
  platemaze_optimise_less(${folder}_tests)
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock_main ${tests_LIBRARIES})
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900 LABELS ${folder})
endfunction()

platemaze_tests(engine
  SOURCES core_test.cpp diagnosis_test.cpp find_first_test.cpp generate_test.cpp rules_test.cpp sets_test.cpp solve_test.cpp
          thread_pool_test.cpp witness_test.cpp
  LIBRARIES platemaze_test_support)
platemaze_tests(io
  SOURCES accounting_test.cpp answers_test.cpp api_test.cpp batches_test.cpp check_test.cpp judging_test.cpp
          cores_test.cpp escaping_test.cpp input_file_test.cpp
          merge_test.cpp npy_test.cpp packed_test.cpp reader_test.cpp released_api_test.cpp statistics_test.cpp
          stream_test.cpp submissions_test.cpp table_test.cpp topology_test.cpp
  LIBRARIES platemaze_test_support platemaze_check platemaze_measure platemaze::platemaze)
platemaze_tests(cli
  SOURCES bench_test.cpp build_test.cpp check_test.cpp class_test.cpp explain_test.cpp files_test.cpp
          generate_test.cpp machine_test.cpp manual_test.cpp numpy_test.cpp output_test.cpp released_test.cpp
          report_test.cpp scale_test.cpp sets_test.cpp show_test.cpp solve_test.cpp
  LIBRARIES platemaze_test_support platemaze_cli nlohmann_json::nlohmann_json)
platemaze_tests(threads
  SOURCES supervisor_test.cpp sweep_test.cpp
  LIBRARIES platemaze_explain)

add_executable(audit_findings slow/audit_findings.cpp)
target_link_libraries(audit_findings PRIVATE platemaze_test_support platemaze_explain nlohmann_json::nlohmann_json)
target_compile_options(audit_findings PRIVATE -O0)

add_dependencies(io_tests platemaze_program)
add_dependencies(cli_tests platemaze_program)

# Without libFuzzer these are only compiled, which keeps them from rotting.
set(fuzzers accounting answers binary json lines npy report table)
if(PLATEMAZE_FUZZERS)
  foreach(name ${fuzzers})
    add_executable(fuzz_${name} fuzz/${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE platemaze_test_support platemaze_report platemaze_measure -fsanitize=fuzzer)
  endforeach()
else()
  list(TRANSFORM fuzzers REPLACE "(.+)" "fuzz/\\1.cpp")
  add_library(platemaze_fuzzers OBJECT ${fuzzers})
  set_target_properties(platemaze_fuzzers PROPERTIES UNITY_BUILD OFF)
  target_compile_options(platemaze_fuzzers PRIVATE -O0)
  target_link_libraries(platemaze_fuzzers PRIVATE platemaze_test_support platemaze_report platemaze_measure)
endif()

if(PLATEMAZE_PYTHON)
  find_package(Python REQUIRED COMPONENTS Interpreter)
  add_test(NAME Python COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/python/package_test.py
           $<TARGET_FILE:platemaze_program> ${PROJECT_SOURCE_DIR})
  set_tests_properties(Python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python TIMEOUT 900 LABELS python)
endif()
