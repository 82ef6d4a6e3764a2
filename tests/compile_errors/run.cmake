# Compiles one case of cases.cpp, and requires one error that says the right thing and names the case's own line.
file(READ ${CMAKE_CURRENT_LIST_DIR}/cases.cpp source)
string(FIND "${source}" "// case ${CASE}: " at)
string(SUBSTRING "${source}" 0 ${at} before)
string(REGEX REPLACE "[^\n]" "" breaks "${before}\n")
string(LENGTH "${breaks}" line)
string(REGEX MATCH "// case ${CASE}: ([^\n/]*[^\n/ ])" comment "${source}")
set(expected "${CMAKE_MATCH_1}")

execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -I${CMAKE_CURRENT_LIST_DIR}/../../include -DCASE=${CASE}
                        ${CMAKE_CURRENT_LIST_DIR}/cases.cpp
                ERROR_VARIABLE output)
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "[^\n]*: error: [^\n]*" errors "${output}")
list(LENGTH errors count)
# A fault in a layout is reported on the user's line. One in a member is traced to it.
if(CASE LESS 4)
  set(output "${errors}")
endif()
if(NOT count EQUAL 1 OR NOT errors MATCHES "${expected}" OR NOT output MATCHES "cases.cpp:${line}:")
  message(FATAL_ERROR "wanted one error that matches \"${expected}\" at line ${line}, and got ${count}:\n${output}")
endif()
