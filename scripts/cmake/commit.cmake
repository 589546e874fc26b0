# Run at every build, with SOURCE and OUTPUT set. The file changes only when the commit does.
cmake_minimum_required(VERSION 3.22)
set(commit "")
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 --exclude=* WORKING_DIRECTORY ${SOURCE}
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
file(CONFIGURE OUTPUT ${OUTPUT} @ONLY
     CONTENT "namespace platemaze::internal {\nextern const char* const kBuiltFromCommit = \"@commit@\";\n}\n")
