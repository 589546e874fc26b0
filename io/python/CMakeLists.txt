platemaze_find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
platemaze_find_package(pybind11 2.10 CONFIG)

# The library's own source is built in, so that the package is one file with nothing to find.
platemaze_layer(python . COLD USES bridge stream draw LIBRARIES pybind11::headers Python::Module)
target_sources(platemaze_python PRIVATE ../api/platemaze.cpp)
Python_add_library(platemaze_module MODULE WITH_SOABI $<TARGET_OBJECTS:platemaze_python>)
target_link_libraries(platemaze_module PRIVATE platemaze_python)
target_link_options(platemaze_module PRIVATE LINKER:--exclude-libs,ALL)

set(package ${PROJECT_BINARY_DIR}/python/platemaze)
set_target_properties(platemaze_module PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package}
                      LINKER_LANGUAGE CXX INSTALL_RPATH_USE_LINK_PATH ON)
set(python_files __init__.py _arrays.py _core.pyi py.typed)
foreach(file ${python_files})
  configure_file(platemaze/${file} ${package}/${file} COPYONLY)
  install(FILES platemaze/${file} DESTINATION platemaze COMPONENT python EXCLUDE_FROM_ALL)
endforeach()
install(TARGETS platemaze_module DESTINATION platemaze COMPONENT python EXCLUDE_FROM_ALL)
