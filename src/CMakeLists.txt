# Compiling each folder as one unit takes a third of the time, since its sources include the same libraries.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

# Sets `result` to the sources under `folder`.
function(vertexlint_sources result folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    string(MAKE_C_IDENTIFIER ${parent} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Gives one of our targets the name `vertexlint::NAME`. A parent project builds it only if it uses it.
function(vertexlint_publish target name)
  vertexlint_own_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} UNITY_BUILD_MODE GROUP)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT VERTEXLINT_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

function(vertexlint_add_library target name)
  add_library(${target} ${ARGN})
  add_library(vertexlint::${name} ALIAS ${target})
  vertexlint_publish(${target} ${name})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

vertexlint_sources(core_sources core)
vertexlint_add_library(vertexlint_core core ${core_sources})
target_include_directories(vertexlint_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vertexlint_core PRIVATE fmt::fmt)
# Most of the core runs only once a mistake has been found, so it is built for size, which also halves its build.
set(is_optimised "$<AND:$<CONFIG:Release,RelWithDebInfo>,$<NOT:$<BOOL:${MSVC}>>>")
target_compile_options(vertexlint_core PRIVATE $<${is_optimised}:-Os>)
set_source_files_properties(core/validate.cpp PROPERTIES COMPILE_OPTIONS $<${is_optimised}:-O2>)
set_source_files_properties(core/model/module_data.cpp PROPERTIES COMPILE_OPTIONS $<${is_optimised}:-O3>)

# For C and for older C++: the core, without the demand for C++20, and with the C++ runtime for a C linker.
set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime_libraries INCLUDE REGEX "c\\+\\+|^m$")
set(runtime_libraries ${runtime_libraries} PARENT_SCOPE)
target_link_libraries(vertexlint_core INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime_libraries}>")
add_library(vertexlint_c INTERFACE)
add_library(vertexlint::c ALIAS vertexlint_c)
set_target_properties(vertexlint_c PROPERTIES EXPORT_NAME c)
target_include_directories(vertexlint_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vertexlint_c INTERFACE $<LINK_ONLY:vertexlint::core>)

if(NOT VERTEXLINT_TOOLS)
  return()
endif()

vertexlint_sources(tool_sources tools)
list(FILTER tool_sources EXCLUDE REGEX "^tools/gltf/decoders/")
vertexlint_add_library(vertexlint vertexlint ${tool_sources})
target_link_libraries(vertexlint PUBLIC vertexlint_core PRIVATE fmt::fmt $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What `vertexlint_watch` links into a program.
vertexlint_sources(watch_sources watch)
vertexlint_add_library(vertexlint_watch watch ${watch_sources})
target_link_libraries(vertexlint_watch PRIVATE vertexlint fmt::fmt)

# Only those who repack compressed meshes link this, and through it meshoptimizer and Draco.
vertexlint_sources(decoder_sources tools/gltf/decoders)
vertexlint_add_library(vertexlint_decoders decoders ${decoder_sources})
target_link_libraries(vertexlint_decoders PUBLIC vertexlint PRIVATE ${vertexlint_meshoptimizer} ${vertexlint_draco})
if(vertexlint_meshoptimizer)
  target_compile_definitions(vertexlint_decoders PRIVATE VERTEXLINT_HAS_MESHOPTIMIZER)
endif()
if(vertexlint_draco)
  target_compile_definitions(vertexlint_decoders PRIVATE VERTEXLINT_HAS_DRACO)
  # Draco throws on some corrupt streams, whatever a parent project has turned off.
  target_compile_options(vertexlint_decoders PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fexceptions>)
endif()

if(VERTEXLINT_COMMAND)
  vertexlint_sources(command_sources command)
  add_executable(vertexlint_command ${command_sources})
  add_executable(vertexlint::command ALIAS vertexlint_command)
  vertexlint_publish(vertexlint_command command)
  target_link_libraries(vertexlint_command PRIVATE vertexlint_decoders fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11 Threads::Threads)
  # CLI11 reports with exceptions, whatever a parent project has turned off.
  if(NOT MSVC)
    target_compile_options(vertexlint_command PRIVATE -fexceptions -frtti)
  endif()
  set_target_properties(vertexlint_command PROPERTIES OUTPUT_NAME vertexlint RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
