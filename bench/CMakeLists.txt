find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(platemaze_bench ${sources})
target_link_libraries(platemaze_bench PRIVATE platemaze_io benchmark::benchmark)
set_target_properties(platemaze_bench PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
if(PLATEMAZE_TESTS)
  add_test(NAME benchmarks_run COMMAND platemaze_bench --benchmark_min_time=0 "--benchmark_filter=/critical/|^(parse|format|check)/")
endif()
