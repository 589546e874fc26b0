platemaze_layer(text base/text LIBRARIES platemaze_utf8proc Iconv::Iconv)
target_link_libraries(platemaze_text PUBLIC fmt::fmt)
platemaze_layer(formats puzzles/formats USES text search reference LIBRARIES nlohmann_json::nlohmann_json platemaze_libdeflate)
platemaze_layer(quota base/quota USES text)
platemaze_layer(bridge api USES quota formats parallel generate EXCEPT platemaze.cpp)
target_include_directories(platemaze_bridge PUBLIC api)

# Shared, so that it exports the public header's functions and nothing else.
add_library(platemaze SHARED api/platemaze.cpp)
add_library(platemaze::platemaze ALIAS platemaze)
target_link_libraries(platemaze PRIVATE platemaze_bridge)
target_link_options(platemaze PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(platemaze PUBLIC cxx_std_20)
target_include_directories(platemaze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
# The SOVERSION rises only if the header changes so that linked programs would break.
set_target_properties(platemaze PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

if(NOT PLATEMAZE_PROGRAM AND NOT PLATEMAZE_PYTHON)
  return()
endif()

platemaze_layer(os base/os COLD USES quota parallel LIBRARIES platemaze_lazy_libraries Threads::Threads)
platemaze_layer(stream puzzles/stream USES os formats LIBRARIES platemaze_libdeflate platemaze_lazy_libraries)
platemaze_layer(draw report/draw COLD USES text search EMBEDS page.css picture.css stepper.js)

if(PLATEMAZE_PYTHON)
  add_subdirectory(python)
endif()
if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

platemaze_layer(report report/data COLD USES formats parallel LIBRARIES pugixml::pugixml)
target_link_libraries(platemaze_report PUBLIC nlohmann_json::nlohmann_json)
platemaze_layer(runner runner COLD USES stream generate LIBRARIES nlohmann_json::nlohmann_json)

platemaze_layer(testing check/testing COLD USES runner)
platemaze_layer(experiments check/experiments COLD USES generate parallel LIBRARIES fmt::fmt)
# Of the experiments, only the wrong solvers do much work.
set_source_files_properties(check/experiments/wrong_solver.cpp check/experiments/catalogue.cpp PROPERTIES
                            SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
                            COMPILE_OPTIONS $<$<CONFIG:Release,Sanitized>:-O2>)
platemaze_layer(explain check/explain COLD USES testing experiments)
platemaze_layer(check_report check/report COLD USES explain report draw)
platemaze_layer(grading check/grading COLD USES check_report)

platemaze_layer(set_jobs sets USES stream report draw sets reference experiments
  EMBEDS export/package/accepted.cpp export/package/answer_validator.cpp export/package/solution.txt
         export/package/statement.txt export/package/validator.cpp)

platemaze_layer(measure measure COLD USES runner report draw reference)
set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(platemaze_commit BYPRODUCTS ${commit_source} VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
                          -P ${PROJECT_SOURCE_DIR}/scripts/cmake/commit.cmake)
add_dependencies(platemaze_measure platemaze_commit)
target_sources(platemaze_measure PRIVATE ${commit_source})
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

platemaze_layer(cli cli COLD USES set_jobs measure grading LIBRARIES CLI11::CLI11
  EMBEDS man-page.roff EXCEPT main.cpp)
# CLI11 is slow to compile, so the last unit of the build is cut in two.
get_target_property(cli_sources platemaze_cli SOURCES)
set_source_files_properties(${cli_sources} PROPERTIES UNITY_GROUP commands)
set_source_files_properties(cli/command_line.cpp cli/config_file.cpp cli/help.cpp PROPERTIES UNITY_GROUP parser)
set_target_properties(platemaze_cli PROPERTIES UNITY_BUILD_MODE GROUP)

add_executable(platemaze_program cli/main.cpp)
target_link_libraries(platemaze_program PRIVATE platemaze_cli)
platemaze_optimise_less(platemaze_program)
set_target_properties(platemaze_program PROPERTIES OUTPUT_NAME platemaze
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
