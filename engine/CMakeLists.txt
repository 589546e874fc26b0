find_package(TBB REQUIRED)
# Only Highway's headers: loading its shared library would take longer than most runs.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(platemaze_engine STATIC ${sources})
target_include_directories(platemaze_engine SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(platemaze_engine PRIVATE TBB::tbb)
# It includes itself once for each instruction set.
set_source_files_properties(kernel/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-ignored-attributes>)
platemaze_embed(platemaze_engine ${CMAKE_CURRENT_SOURCE_DIR}/generate/suite.txt)
