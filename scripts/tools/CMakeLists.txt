foreach(tool breed_suites mistake_table walks)
  add_executable(${tool} ${tool}.cpp)
  target_link_libraries(${tool} PRIVATE platemaze_io)
endforeach()
