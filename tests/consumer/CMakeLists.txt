# An outside project, which builds the manual's example against an installed platemaze or a git URL.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(PLATEMAZE_URL)
  include(FetchContent)
  FetchContent_Declare(platemaze GIT_REPOSITORY ${PLATEMAZE_URL} GIT_TAG ${PLATEMAZE_COMMIT})
  FetchContent_MakeAvailable(platemaze)
else()
  find_package(platemaze 1.0 REQUIRED)
endif()

file(READ ${MANUAL} manual)
string(REGEX MATCH "```cpp\n([^`]*)```" example "${manual}")
file(WRITE ${PROJECT_BINARY_DIR}/example.cpp "${CMAKE_MATCH_1}")
add_executable(example ${PROJECT_BINARY_DIR}/example.cpp)
target_link_libraries(example PRIVATE platemaze::platemaze)
