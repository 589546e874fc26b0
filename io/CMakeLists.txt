find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS text/*.cpp read/parse/*.cpp write/*.cpp)
add_library(platemaze_format STATIC ${sources})
target_link_libraries(platemaze_format PUBLIC platemaze_engine fmt::fmt nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_compile_definitions(platemaze_format PUBLIC ZLIB_CONST)

# Shared, so that it exports the public header's functions and nothing else.
add_library(platemaze SHARED api/platemaze.cpp)
add_library(platemaze::platemaze ALIAS platemaze)
target_link_libraries(platemaze PRIVATE platemaze_format)
target_link_options(platemaze PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(platemaze PUBLIC cxx_std_20)
target_include_directories(platemaze INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
set_target_properties(platemaze PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(pugixml REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/((api|text|read/parse|write|export/package)/[^/]*|cli/main.cpp)$")
add_library(platemaze_io STATIC ${sources})
target_link_libraries(platemaze_io PUBLIC platemaze_format PRIVATE CLI11::CLI11 pugixml::pugixml ${ZSTD_LIBRARY})

file(GLOB package_files CONFIGURE_DEPENDS export/package/* render/*.css render/*.js)
platemaze_embed(platemaze_io ${package_files} ${CMAKE_CURRENT_SOURCE_DIR}/cli/man-page.roff)

add_executable(platemaze_program cli/main.cpp)
target_link_libraries(platemaze_program PRIVATE platemaze_io)
set_target_properties(platemaze_program PROPERTIES OUTPUT_NAME platemaze
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
