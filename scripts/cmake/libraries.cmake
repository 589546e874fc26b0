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

# For a library with no CMake package: makes the target platemaze_NAME. The rest are its names, best first.
function(platemaze_find_library name oldest version_pattern)
  string(TOUPPER ${name} prefix)
  find_path(${prefix}_INCLUDE_DIR ${name}.h)
  platemaze_check_headers(${name} ${oldest} ${version_pattern} ${${prefix}_INCLUDE_DIR}/${name}.h)
  find_library(${prefix}_LIBRARY NAMES ${ARGN} NAMES_PER_DIR REQUIRED)
  add_library(platemaze_${name} INTERFACE)
  target_include_directories(platemaze_${name} SYSTEM INTERFACE ${${prefix}_INCLUDE_DIR})
  target_link_libraries(platemaze_${name} INTERFACE ${${prefix}_LIBRARY})
endfunction()

# Small libraries are linked statically where they can be, as each shared one adds to every start.
platemaze_find_library(libdeflate 1.10 "LIBDEFLATE_VERSION_(MAJOR|MINOR)" libdeflate.a deflate)
platemaze_find_library(utf8proc 2.5 "UTF8PROC_VERSION_(MAJOR|MINOR|PATCH)" libutf8proc.a utf8proc)

# Some systems keep iconv apart from the C library.
find_package(Iconv REQUIRED)

# Only Highway's headers: loading its shared library would take longer than most runs.
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h)
platemaze_check_headers(Highway 1.0.3 "HWY_(MAJOR|MINOR|PATCH)" ${HIGHWAY_INCLUDE_DIR}/hwy/highway.h
                        ${HIGHWAY_INCLUDE_DIR}/hwy/base.h)
add_library(platemaze_highway INTERFACE)
target_include_directories(platemaze_highway SYSTEM INTERFACE ${HIGHWAY_INCLUDE_DIR})

if(NOT PLATEMAZE_PROGRAM AND NOT PLATEMAZE_PYTHON)
  return()
endif()

# Only the headers of these five: the program loads each library when it needs it.
find_path(ZSTD_INCLUDE_DIR zstd.h)
platemaze_check_headers(zstd 1.4 "ZSTD_VERSION_(MAJOR|MINOR|RELEASE)" ${ZSTD_INCLUDE_DIR}/zstd.h)
find_path(ISAL_INCLUDE_DIR isa-l.h)
platemaze_check_headers(ISA-L 2.30 "ISAL_(MAJOR|MINOR|PATCH)_VERSION" ${ISAL_INCLUDE_DIR}/isa-l.h)
platemaze_find_package(LibArchive 3.4)
find_path(HWLOC_INCLUDE_DIR hwloc.h)
find_path(HWLOC_CONFIG_DIR hwloc/autogen/config.h)
platemaze_check_headers(hwloc 2.4 "HWLOC_VERSION_(MAJOR|MINOR|RELEASE)" ${HWLOC_CONFIG_DIR}/hwloc/autogen/config.h)
find_path(SECCOMP_INCLUDE_DIR seccomp.h)
platemaze_check_headers(libseccomp 2.5 "SCMP_VER_(MAJOR|MINOR|MICRO)" ${SECCOMP_INCLUDE_DIR}/seccomp.h)
add_library(platemaze_lazy_libraries INTERFACE)
target_include_directories(platemaze_lazy_libraries SYSTEM INTERFACE ${LibArchive_INCLUDE_DIRS} ${HWLOC_INCLUDE_DIR}
                           ${HWLOC_CONFIG_DIR} ${ZSTD_INCLUDE_DIR} ${ISAL_INCLUDE_DIR} ${SECCOMP_INCLUDE_DIR})
target_link_libraries(platemaze_lazy_libraries INTERFACE ${CMAKE_DL_LIBS})

if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

platemaze_find_package(CLI11 2.1)
platemaze_find_package(pugixml 1.13)

if(PLATEMAZE_TESTS)
  platemaze_find_package(GTest 1.12 CONFIG)
endif()
if(PLATEMAZE_BENCHMARKS)
  platemaze_find_package(benchmark 1.7)
endif()
