# Every source outside command/ belongs to the library, which is also what a build without CMake relies on.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(command_sources ${library_sources})
list(FILTER library_sources EXCLUDE REGEX "^command/")
list(FILTER command_sources INCLUDE REGEX "^command/")

# Compiling each folder as one unit takes a third of the time, since its sources include the same libraries.
foreach(source IN LISTS library_sources command_sources)
  cmake_path(GET source PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

add_library(vertexlint ${library_sources})
add_library(vertexlint::vertexlint ALIAS vertexlint)
vertexlint_own_target(vertexlint)
target_include_directories(vertexlint PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vertexlint PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(vertexlint PROPERTIES POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON UNITY_BUILD_MODE GROUP)
if(NOT MSVC)
  target_compile_options(vertexlint PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endif()

if(VERTEXLINT_COMMAND)
  add_executable(vertexlint_command ${command_sources})
  add_executable(vertexlint::command ALIAS vertexlint_command)
  vertexlint_own_target(vertexlint_command)
  target_link_libraries(vertexlint_command PRIVATE vertexlint fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11 Threads::Threads)
  # CLI11 reports with exceptions, whatever a parent project has turned off.
  if(NOT MSVC)
    target_compile_options(vertexlint_command PRIVATE -fexceptions -frtti)
  endif()
  set_target_properties(vertexlint_command PROPERTIES OUTPUT_NAME vertexlint EXPORT_NAME command UNITY_BUILD_MODE GROUP
                                                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
