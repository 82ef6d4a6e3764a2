# A build without CMake compiles every source outside command/. The decoders then lack their libraries, and say so.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(library_sources ${sources})
set(decoder_sources ${sources})
set(command_sources ${sources})
list(FILTER library_sources EXCLUDE REGEX "^(command|gltf/decoders)/")
list(FILTER decoder_sources INCLUDE REGEX "^gltf/decoders/")
list(FILTER command_sources INCLUDE REGEX "^command/")

# Compiling each folder as one unit takes a third of the time, since its sources include the same libraries.
foreach(source IN LISTS sources)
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

# Only those who repack compressed meshes link this, and through it meshoptimizer and Draco.
add_library(vertexlint_decoders ${decoder_sources})
add_library(vertexlint::decoders ALIAS vertexlint_decoders)
vertexlint_own_target(vertexlint_decoders)
target_link_libraries(vertexlint_decoders PUBLIC vertexlint PRIVATE ${vertexlint_meshoptimizer} ${vertexlint_draco})
set_target_properties(vertexlint_decoders PROPERTIES EXPORT_NAME decoders POSITION_INDEPENDENT_CODE ON
                                                     WINDOWS_EXPORT_ALL_SYMBOLS ON UNITY_BUILD_MODE GROUP)
if(vertexlint_meshoptimizer)
  target_compile_definitions(vertexlint_decoders PRIVATE VERTEXLINT_HAS_MESHOPTIMIZER)
endif()
if(vertexlint_draco)
  target_compile_definitions(vertexlint_decoders PRIVATE VERTEXLINT_HAS_DRACO)
  # Draco throws on some corrupt streams, whatever a parent project has turned off.
  target_compile_options(vertexlint_decoders PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fexceptions>)
endif()

# For C and for older C++: the same library, without the demand for C++20, and with the C++ runtime for a C linker.
set(runtime_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER runtime_libraries INCLUDE REGEX "c\\+\\+|^m$")
set(runtime_libraries ${runtime_libraries} PARENT_SCOPE)
target_link_libraries(vertexlint INTERFACE "$<$<LINK_LANGUAGE:C>:${runtime_libraries}>")
add_library(vertexlint_c INTERFACE)
add_library(vertexlint::c ALIAS vertexlint_c)
set_target_properties(vertexlint_c PROPERTIES EXPORT_NAME c)
target_include_directories(vertexlint_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(vertexlint_c INTERFACE $<LINK_ONLY:vertexlint::vertexlint>)

if(VERTEXLINT_COMMAND)
  add_executable(vertexlint_command ${command_sources})
  add_executable(vertexlint::command ALIAS vertexlint_command)
  vertexlint_own_target(vertexlint_command)
  target_link_libraries(vertexlint_command PRIVATE vertexlint_decoders fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11 Threads::Threads)
  # CLI11 reports with exceptions, whatever a parent project has turned off.
  if(NOT MSVC)
    target_compile_options(vertexlint_command PRIVATE -fexceptions -frtti)
  endif()
  set_target_properties(vertexlint_command PROPERTIES OUTPUT_NAME vertexlint EXPORT_NAME command UNITY_BUILD_MODE GROUP
                                                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
