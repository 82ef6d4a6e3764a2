# An outside project that fetches vertexlint from the git URL in REPOSITORY.
cmake_minimum_required(VERSION 3.25)
project(outside CXX)
enable_testing()
set(flags_before "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}")

include(FetchContent)
FetchContent_Declare(vertexlint GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${COMMIT})
FetchContent_MakeAvailable(vertexlint)

get_target_property(passed_on vertexlint::vertexlint INTERFACE_COMPILE_OPTIONS)
if(TARGET unit_tests OR passed_on OR NOT flags_before STREQUAL "${CMAKE_CXX_FLAGS}|${CMAKE_BUILD_TYPE}|${CMAKE_CXX_STANDARD}")
  message(FATAL_ERROR "vertexlint built its tests, or changed its parent's flags")
endif()
add_subdirectory(../../examples/engine engine)
if(WGPU)
  add_subdirectory(../../examples/watched watched)
endif()
