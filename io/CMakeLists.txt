find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/main.cpp$")
add_library(platemaze_io STATIC ${sources})
target_link_libraries(platemaze_io PUBLIC platemaze_engine fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE CLI11::CLI11 ZLIB::ZLIB ${ZSTD_LIBRARY})
target_compile_definitions(platemaze_io PRIVATE ZLIB_CONST)

add_executable(platemaze_program cli/main.cpp)
target_link_libraries(platemaze_program PRIVATE platemaze_io)
set_target_properties(platemaze_program PROPERTIES OUTPUT_NAME platemaze
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
