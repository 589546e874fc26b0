platemaze_layer(text text
  SOURCES errors.cpp escaping.cpp prose.cpp unicode.cpp)
target_link_libraries(platemaze_text PUBLIC fmt::fmt)
platemaze_layer(parse read/parse
  SOURCES assembler.cpp batch.cpp cell_array.cpp chunk.cpp claims.cpp csv.cpp gap_watch.cpp json_scanner.cpp
          json_splitter.cpp json_text.cpp line_reader.cpp line_splitter.cpp lines.cpp lone_numbers.cpp
          looks.cpp npy.cpp npy_header.cpp packed.cpp row_aligner.cpp strict.cpp table.cpp table_header.cpp
          tokens.cpp words.cpp
  USES text kernel reference
  LIBRARIES nlohmann_json::nlohmann_json platemaze_libdeflate)
platemaze_layer(bridge api
  SOURCES bridge.cpp
  USES parse parallel generate)
target_include_directories(platemaze_bridge PUBLIC api)

# Shared, so that it exports the public header's functions and nothing else.
add_library(platemaze SHARED api/platemaze.cpp)
add_library(platemaze::platemaze ALIAS platemaze)
target_link_libraries(platemaze PRIVATE platemaze_bridge)
target_link_options(platemaze PRIVATE LINKER:--exclude-libs,ALL)
target_compile_features(platemaze PUBLIC cxx_std_20)
target_include_directories(platemaze PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/api>)
set_target_properties(platemaze PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

if(NOT PLATEMAZE_PROGRAM AND NOT PLATEMAZE_PYTHON)
  return()
endif()

platemaze_layer(system system COLD
  SOURCES archive.cpp byte_source.cpp compression.cpp cores.cpp descriptor.cpp input_file.cpp
          legacy_text.cpp locale.cpp output.cpp output_file.cpp process_tree.cpp scratch_folder.cpp signals.cpp spawn.cpp spool.cpp
          staged_file.cpp supervisor.cpp terminal.cpp topology.cpp ulimits.cpp
  USES text parallel
  LIBRARIES ZLIB::ZLIB platemaze_zstd platemaze_lazy_libraries platemaze_utf8proc Iconv::Iconv Threads::Threads)
platemaze_layer(write write
  SOURCES packed.cpp puzzle_output.cpp puzzle_text.cpp results.cpp
  USES system parse)
platemaze_layer(stream read/stream
  SOURCES chunker.cpp decoding.cpp feeder.cpp file_ranges.cpp fortran_slices.cpp inputs.cpp
          puzzle_stream.cpp selector.cpp shard_list.cpp verifier.cpp
  USES write sets)
platemaze_layer(render render COLD
  SOURCES page.cpp plot.cpp scene.cpp svg.cpp terminal.cpp
  EMBEDS page.css picture.css stepper.js
  USES text search)

if(PLATEMAZE_PYTHON)
  add_subdirectory(python)
endif()
if(NOT PLATEMAZE_PROGRAM)
  return()
endif()

platemaze_layer(export export COLD
  SOURCES test_folder.cpp
  EMBEDS package/accepted.cpp package/answer_validator.cpp package/solution.txt package/statement.txt
         package/validator.cpp
  USES write mistakes)

platemaze_layer(submit check/submit COLD
  SOURCES command_text.cpp handed_in.cpp languages.cpp outline.cpp programs.cpp solver.cpp submissions.cpp
          tool_trials.cpp
  USES stream)
platemaze_layer(run check/run COLD
  SOURCES batches.cpp judging.cpp testing.cpp
  USES submit generate)
platemaze_layer(explain check/explain COLD
  SOURCES explain.cpp recorder.cpp sanitizing.cpp slowness.cpp source_clues.cpp
  USES run mistakes)
platemaze_layer(report check/report COLD
  SOURCES csv.cpp html.cpp json.cpp junit.cpp junit_xml.cpp merge.cpp stored_report.cpp terminal.cpp
          verification.cpp wording.cpp
  USES explain render
  LIBRARIES nlohmann_json::nlohmann_json pugixml::pugixml)
platemaze_layer(check check COLD
  SOURCES checker.cpp saved_cases.cpp
  USES report)
platemaze_layer(measure measure COLD
  SOURCES bench/display.cpp bench/json.cpp bench/report.cpp bench/rounds.cpp bench/timed_run.cpp machine.cpp
          scale/jobs.cpp scale/projection.cpp scale/report.cpp scale/trace.cpp scaling.cpp
          scaling_display.cpp statistics.cpp survey/display.cpp survey/survey.cpp
  USES report
  LIBRARIES nlohmann_json::nlohmann_json)
set(commit_source ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(platemaze_commit BYPRODUCTS ${commit_source} VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_source}
                          -P ${PROJECT_SOURCE_DIR}/scripts/cmake/commit.cmake)
add_dependencies(platemaze_measure platemaze_commit)
target_sources(platemaze_measure PRIVATE ${commit_source})
set_source_files_properties(${commit_source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

platemaze_layer(cli cli COLD
  SOURCES bench.cpp census.cpp check.cpp command_line.cpp convert.cpp export.cpp generate.cpp help.cpp
          merge.cpp report_files.cpp rewriting.cpp scale.cpp select.cpp shared_options.cpp show.cpp
          solve.cpp solver_options.cpp streaming.cpp survey.cpp validate.cpp verify.cpp
  EMBEDS man-page.roff
  USES check export measure
  LIBRARIES CLI11::CLI11)
# CLI11 is slow to compile, so the last unit of the build is cut in two.
set_source_files_properties(cli/command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(platemaze_program cli/main.cpp)
target_link_libraries(platemaze_program PRIVATE platemaze_cli)
platemaze_optimise_less(platemaze_program)
set_target_properties(platemaze_program PROPERTIES OUTPUT_NAME platemaze
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
