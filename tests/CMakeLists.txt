vertexlint_need(Catch2 2.13 Catch2::Catch2WithMain catchorg/Catch2 v3.8.1)
if(catch2_SOURCE_DIR)
  list(APPEND CMAKE_MODULE_PATH ${catch2_SOURCE_DIR}/extras)
endif()
find_package(Threads REQUIRED)

function(add_program name)
  add_executable(${name} ${ARGN})
  vertexlint_own_target(${name})
  target_link_libraries(${name} PRIVATE vertexlint::vertexlint)
endfunction()

function(add_program_test title name)
  add_program(${name} ${ARGN})
  add_test(NAME "${title}" COMMAND ${name})
endfunction()

add_program(unit_tests
  api/api_test.cpp decode/decode_test.cpp document/cases_test.cpp document/reader_test.cpp editor/byte_map_test.cpp
  editor/fix_test.cpp import/gltf_test.cpp import/webgl_test.cpp model/format_test.cpp model/struct_test.cpp
  output/output_test.cpp plan/plan_test.cpp rules/layout_test.cpp rules/warning_test.cpp wgsl/reader_test.cpp)
target_link_libraries(unit_tests PRIVATE Catch2::Catch2WithMain fmt::fmt nlohmann_json::nlohmann_json Threads::Threads)
target_compile_definitions(unit_tests PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
# Parsing Catch2 and nlohmann_json once, and not optimising the tests, saves minutes.
set_target_properties(unit_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(unit_tests PRIVATE $<$<NOT:$<BOOL:${WIN32}>>:-O0>)
if(CMAKE_CROSSCOMPILING)
  add_test(NAME "unit tests" COMMAND unit_tests)
else()
  include(Catch)
  catch_discover_tests(unit_tests)
endif()

add_program_test("a valid layout is checked without allocating" allocation_test rules/allocation_test.cpp)
add_program_test("the twins of the compile errors compile" compile_twins compile_errors/cases.cpp)
if(NOT MSVC)
  foreach(case RANGE 1 6)
    add_test(NAME "compile error ${case}"
             COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DCASE=${case} -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/run.cmake)
  endforeach()
endif()

if(NOT CMAKE_CROSSCOMPILING)
  include(adapters/adapters.cmake)
endif()
if(VERTEXLINT_COMMAND AND NOT CMAKE_CROSSCOMPILING)
  add_program_test("a reflected header compiles whatever the names" reflected_test output/reflected_test.cpp)
  vertexlint_reflect(reflected_test output/names.wgsl NAMESPACE game::shaders)
  include(scripts.cmake)
endif()
