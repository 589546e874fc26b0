include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/platemaze)
install(TARGETS platemaze EXPORT platemaze INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/io/api/platemaze TYPE INCLUDE)
install(EXPORT platemaze NAMESPACE platemaze:: FILE platemazeConfig.cmake DESTINATION ${package_folder})
# A later release never breaks a program written for an earlier one.
write_basic_package_version_file(platemazeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/platemazeConfigVersion.cmake DESTINATION ${package_folder})

if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

install(TARGETS platemaze_program)
install(FILES completion.bash RENAME platemaze DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/scripts/cluster TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

# The man page is written by the program, so that must run here.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT platemaze.1 DEPENDS platemaze_program VERBATIM
                     COMMAND platemaze_program --man-page > platemaze.1)
  add_custom_target(platemaze_man_page ALL DEPENDS platemaze.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/platemaze.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The platemaze maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Solves, generates and explains puzzles, and checks other solvers against its own answers.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded on first use, so the scan for libraries does not see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libarchive13, libhwloc15, libisal2, libseccomp2, libzstd1")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, python3, default-jdk-headless, bubblewrap, parallel")
include(CPack)
