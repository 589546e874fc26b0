add_executable(platemaze_bench kernels.cpp main.cpp pipeline.cpp search.cpp text.cpp tools.cpp)
target_include_directories(platemaze_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(platemaze_bench PRIVATE platemaze_cli benchmark::benchmark)
if(PLATEMAZE_TESTS)
  # Later versions want a unit, which earlier ones refuse.
  set(no_time 0)
  if(benchmark_VERSION VERSION_GREATER_EQUAL 1.8)
    set(no_time 0s)
  endif()
  add_test(NAME Benchmarks.Run COMMAND platemaze_bench --benchmark_min_time=${no_time}
                                       "--benchmark_filter=/critical/|^(parse|format|check|survey)/")
endif()
