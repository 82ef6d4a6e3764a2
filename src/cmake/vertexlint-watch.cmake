# vertexlint_watch(TARGET [HEADER webgpu/webgpu.h]) checks every pipeline that the target creates.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

# A macro, because a project in C must have C++ enabled in its own scope.
macro(vertexlint_watch)
  if(NOT CMAKE_CXX_COMPILER_LOADED)
    enable_language(CXX)
  endif()
  _vertexlint_watch(${ARGV})
endmacro()

function(_vertexlint_can_watch)
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_QUIET ON)
  # The project's flags may turn a warning about these programs into an error.
  set(CMAKE_REQUIRED_FLAGS -w)
  set(CMAKE_REQUIRED_LINK_OPTIONS LINKER:--wrap=puts)
  check_cxx_source_compiles([[
    #include <stdlib.h>
    extern "C" int __real_puts(const char*);
    int main() { return on_exit(0, 0) + __real_puts(""); }]] VERTEXLINT_CAN_WATCH)
  if(NOT VERTEXLINT_CAN_WATCH)
    message(FATAL_ERROR "vertexlint_watch needs a linker with --wrap and the GNU C library, so here call vertexlint::validate on each descriptor instead.")
  endif()
  set(CMAKE_REQUIRED_LINK_OPTIONS "")
  set(CMAKE_REQUIRED_LIBRARIES backtrace)
  check_cxx_source_compiles([[
    extern "C" void* backtrace_create_state(const char*, int, void*, void*);
    int main() { return backtrace_create_state(0, 0, 0, 0) == 0; }]] VERTEXLINT_HAS_BACKTRACE)
endfunction()

# The wrappers must find the header that the target finds, or that a library which it links keeps to itself. This runs
# at the end of the configuration, when those libraries are all known.
function(_vertexlint_lend_includes target wrappers)
  set(pending ${target})
  set(seen "")
  while(pending)
    list(POP_FRONT pending next)
    if(NOT TARGET "${next}" OR next IN_LIST seen OR next MATCHES "^vertexlint::")
      continue()
    endif()
    list(APPEND seen ${next})
    target_include_directories(${wrappers} PRIVATE "$<TARGET_PROPERTY:${next},INCLUDE_DIRECTORIES>")
    get_target_property(libraries ${next} LINK_LIBRARIES)
    if(libraries)
      list(APPEND pending ${libraries})
    endif()
  endwhile()
endfunction()

function(_vertexlint_watch target)
  cmake_parse_arguments(PARSE_ARGV 1 given "" HEADER "")
  if(NOT TARGET "${target}" OR DEFINED given_UNPARSED_ARGUMENTS OR DEFINED given_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "Write vertexlint_watch(TARGET [HEADER FILE]), after the target has been added.")
  elseif(NOT TARGET vertexlint::watch)
    message(FATAL_ERROR "vertexlint_watch needs vertexlint to be built with VERTEXLINT_TOOLS on.")
  endif()
  _vertexlint_can_watch()

  # The wrappers are a target of their own, so that the program's flags and language standard stay as they are.
  set(wrappers ${target}_vertexlint_watch)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${wrappers}.cpp")
  if(given_HEADER)
    set(header "#define VERTEXLINT_WATCH_HEADER \"${given_HEADER}\"")
  else()
    set(header [[
#if __has_include(<webgpu/webgpu.h>)
#define VERTEXLINT_WATCH_HEADER <webgpu/webgpu.h>
#elif __has_include(<webgpu.h>)
#define VERTEXLINT_WATCH_HEADER <webgpu.h>
#else
#include "vertexlint_watch found no webgpu.h; name it with HEADER"
#endif]])
  endif()
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT "@header@\n#include \"@CMAKE_CURRENT_FUNCTION_LIST_DIR@/watch_wrappers.cpp\"\n")
  add_library(${wrappers} OBJECT "${source}")
  set_target_properties(${wrappers} PROPERTIES CXX_STANDARD 20 POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF CXX_CLANG_TIDY ""
                                               CXX_VISIBILITY_PRESET default INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${wrappers} PRIVATE -w -std=gnu++20)
  target_compile_definitions(${wrappers} PRIVATE "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>"
                                                 $<$<BOOL:${VERTEXLINT_HAS_BACKTRACE}>:VERTEXLINT_HAS_BACKTRACE>)
  target_include_directories(${wrappers} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL _vertexlint_lend_includes [[${target}]] [[${wrappers}]])")
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${wrappers}>)
  target_include_directories(${target} SYSTEM PRIVATE "$<TARGET_PROPERTY:vertexlint::c,INTERFACE_INCLUDE_DIRECTORIES>")

  set(wrapped "")
  foreach(made ShaderModule BindGroupLayout PipelineLayout RenderPipeline RenderPipelineAsync ComputePipeline ComputePipelineAsync)
    list(APPEND wrapped wgpuDeviceCreate${made})
  endforeach()
  foreach(handle ShaderModule BindGroupLayout PipelineLayout Device)
    list(APPEND wrapped wgpu${handle}AddRef wgpu${handle}Reference wgpu${handle}Release wgpu${handle}Drop)
  endforeach()
  list(TRANSFORM wrapped PREPEND --wrap=)
  string(JOIN "," options ${wrapped})

  # These are properties, because `target_link_libraries` refuses a mix of its two signatures.
  set(libraries vertexlint::watch $<$<BOOL:${VERTEXLINT_HAS_BACKTRACE}>:backtrace>)
  list(TRANSFORM libraries REPLACE ".+" "$<LINK_ONLY:\\0>")
  get_target_property(type ${target} TYPE)
  if(type MATCHES "STATIC_LIBRARY|OBJECT_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "LINKER:${options}")
  else()
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES vertexlint_watch_link_only)
    # The last words are said from a shared library, which must still be there.
    set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "LINKER:${options}" $<$<NOT:$<STREQUAL:${type},EXECUTABLE>>:LINKER:-z,nodelete>)
    if(NOT TARGET vertexlint_watch_link_only)
      add_library(vertexlint_watch_link_only INTERFACE IMPORTED GLOBAL)
      set_property(TARGET vertexlint_watch_link_only PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
    endif()
  endif()
endfunction()

cmake_policy(POP)
