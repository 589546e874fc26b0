# Finds the libraries. One that is missing or too old stops the build with a line that says so.

function(platemaze_check_version name found oldest)
  if(NOT found)
    message(FATAL_ERROR "platemaze needs ${name} ${oldest} or later, and found none.")
  elseif(found VERSION_LESS oldest)
    message(FATAL_ERROR "platemaze needs ${name} ${oldest} or later, but found ${found}.")
  endif()
endfunction()

macro(platemaze_find_package name oldest)
  find_package(${name} QUIET ${ARGN})
  set(found "")
  if(${name}_FOUND)
    set(found "${${name}_VERSION}")
    if(NOT found)
      set(found "${${name}_VERSION_STRING}")
    endif()
  endif()
  platemaze_check_version(${name} "${found}" ${oldest})
endmacro()

# For a library that is not found as a package: its headers define macros that match the pattern.
function(platemaze_check_headers name oldest pattern)
  set(numbers "")
  foreach(header ${ARGN})
    if(EXISTS ${header} AND NOT numbers)
      file(STRINGS ${header} numbers REGEX "^#define ${pattern}[ \t]+[0-9]+")
    endif()
  endforeach()
  list(TRANSFORM numbers REPLACE "^#define [A-Z0-9_]+[ \t]+([0-9]+).*" "\\1")
  list(JOIN numbers . found)
  platemaze_check_version(${name} "${found}" ${oldest})
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  platemaze_check_version(GCC ${CMAKE_CXX_COMPILER_VERSION} 12)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  platemaze_check_version(Clang ${CMAKE_CXX_COMPILER_VERSION} 14)
endif()

find_package(Threads REQUIRED)
platemaze_find_package(TBB 2021.8)
platemaze_find_package(fmt 9.1)
platemaze_find_package(nlohmann_json 3.11)

# For its CRC-32, which is three times as fast as zlib's.
find_path(LIBDEFLATE_INCLUDE_DIR libdeflate.h)
platemaze_check_headers(libdeflate 1.10 "LIBDEFLATE_VERSION_(MAJOR|MINOR)" ${LIBDEFLATE_INCLUDE_DIR}/libdeflate.h)
find_library(LIBDEFLATE_LIBRARY NAMES libdeflate.a deflate NAMES_PER_DIR REQUIRED)
add_library(platemaze_libdeflate INTERFACE)
target_include_directories(platemaze_libdeflate SYSTEM INTERFACE ${LIBDEFLATE_INCLUDE_DIR})
target_link_libraries(platemaze_libdeflate INTERFACE ${LIBDEFLATE_LIBRARY})

# Only Highway's headers: loading its shared library would take longer than most runs.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h)
platemaze_check_headers(Highway 1.0.3 "HWY_(MAJOR|MINOR|PATCH)" ${HIGHWAY_INCLUDE_DIR}/hwy/highway.h
                        ${HIGHWAY_INCLUDE_DIR}/hwy/base.h)
add_library(platemaze_highway INTERFACE)
target_include_directories(platemaze_highway SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})

if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

platemaze_find_package(ZLIB 1.2.9)
platemaze_find_package(CLI11 2.1)
platemaze_find_package(pugixml 1.13)

find_path(ZSTD_INCLUDE_DIR zstd.h)
platemaze_check_headers(zstd 1.4 "ZSTD_VERSION_(MAJOR|MINOR|RELEASE)" ${ZSTD_INCLUDE_DIR}/zstd.h)
find_library(ZSTD_LIBRARY zstd REQUIRED)
add_library(platemaze_zstd INTERFACE)
target_include_directories(platemaze_zstd SYSTEM INTERFACE ${ZSTD_INCLUDE_DIR})
target_link_libraries(platemaze_zstd INTERFACE ${ZSTD_LIBRARY})

# Only libarchive's headers: the program loads the library when it meets an archive.
platemaze_find_package(LibArchive 3.4)
add_library(platemaze_libarchive INTERFACE)
target_include_directories(platemaze_libarchive SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS})
target_link_libraries(platemaze_libarchive INTERFACE ${CMAKE_DL_LIBS})

# Linked statically where it can be, as each shared library adds to every start.
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
platemaze_check_headers(utf8proc 2.5 "UTF8PROC_VERSION_(MAJOR|MINOR|PATCH)" ${UTF8PROC_INCLUDE_DIR}/utf8proc.h)
find_library(UTF8PROC_LIBRARY NAMES libutf8proc.a utf8proc NAMES_PER_DIR REQUIRED)
add_library(platemaze_utf8proc INTERFACE)
target_include_directories(platemaze_utf8proc SYSTEM INTERFACE ${UTF8PROC_INCLUDE_DIR})
target_link_libraries(platemaze_utf8proc INTERFACE ${UTF8PROC_LIBRARY})

# Some systems keep iconv apart from the C library.
find_package(Iconv REQUIRED)

if(PLATEMAZE_TESTS)
  platemaze_find_package(GTest 1.12 CONFIG)
endif()
if(PLATEMAZE_BENCHMARKS)
  platemaze_find_package(benchmark 1.7)
endif()
