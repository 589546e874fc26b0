# platemaze_layer(NAME FOLDER [COLD] [EXCEPT file...] [EMBEDS file...] [USES layer...] [LIBRARIES target...])
#
# Makes the target platemaze_NAME from the sources in and below one folder. Its include path holds links to its own headers and to
# those of the layers that it USES, and nothing else. So an include in the wrong direction does not compile.
#
# `#include "embedded/FILE.inc"` gives the text of one of its EMBEDS as a std::string_view.
# A COLD layer does no work for each puzzle, so it is optimised less and builds sooner.
function(platemaze_layer name folder)
  cmake_parse_arguments(PARSE_ARGV 2 layer "COLD" "" "EXCEPT;EMBEDS;USES;LIBRARIES")
  set(target platemaze_${name})
  get_filename_component(source ${folder} ABSOLUTE)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})

  set(include_root ${PROJECT_BINARY_DIR}/layers/${name})
  get_filename_component(parent ${include_root}/${path} DIRECTORY)
  # A link from before the folder moved would lead into the source. Only the link itself is removed.
  file(REMOVE_RECURSE ${include_root}/io)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${source} ${include_root}/${path} SYMBOLIC)

  list(TRANSFORM layer_USES PREPEND platemaze_)
  list(TRANSFORM layer_EMBEDS PREPEND ${source}/)
  list(TRANSFORM layer_EXCEPT PREPEND ${source}/)
  platemaze_sources(layer_SOURCES ${source})
  list(REMOVE_ITEM layer_SOURCES ${layer_EMBEDS} ${layer_EXCEPT})
  if(NOT layer_SOURCES)
    add_library(${target} INTERFACE)
    target_include_directories(${target} INTERFACE ${include_root})
    return()
  endif()
  add_library(${target} STATIC ${layer_SOURCES})
  target_include_directories(${target} PUBLIC ${include_root})
  target_link_libraries(${target} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
  if(layer_COLD)
    platemaze_optimise_less(${target})
  elseif(path MATCHES ^io/)
    platemaze_precompile(${target} platemaze_hot_headers)
  endif()

  foreach(file ${layer_EMBEDS})
    file(READ ${file} text)
    file(SIZE ${file} size)
    get_filename_component(embedded_name ${file} NAME)
    set(literal "std::string_view(R\"embedded(${text})embedded\", ${size})")
    file(CONFIGURE OUTPUT ${include_root}/private/embedded/${embedded_name}.inc CONTENT "@literal@\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    target_include_directories(${target} SYSTEM PRIVATE ${include_root}/private)
  endforeach()
endfunction()

# The build looks for new files each time, so adding one needs no change here.
function(platemaze_sources variable)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

function(platemaze_optimise_less target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitized>:-O0>)
  platemaze_precompile(${target} platemaze_cold_headers)
endfunction()

function(platemaze_precompile target headers)
  get_target_property(type ${target} TYPE)
  if(TARGET ${headers} AND NOT target STREQUAL headers AND type STREQUAL STATIC_LIBRARY)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

# Reading these takes each layer about four seconds. GCC needs them compiled at the level of the code that uses them.
if(PLATEMAZE_PROGRAM AND CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/layers/empty.cpp CONTENT "\n")
  foreach(target platemaze_hot_headers platemaze_cold_headers)
    add_library(${target} OBJECT ${PROJECT_BINARY_DIR}/layers/empty.cpp)
    target_link_libraries(${target} PRIVATE fmt::fmt)
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <algorithm> <chrono> <condition_variable> <filesystem>
                              <functional> <map> <memory> <mutex> <optional> <set> <shared_mutex> <span> <sstream>
                              <thread> <variant> <vector>)
  endforeach()
  platemaze_optimise_less(platemaze_cold_headers)
endif()
