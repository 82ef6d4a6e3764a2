# Functions for projects that use vertexlint. When cross-compiling, set VERTEXLINT_EXECUTABLE to a vertexlint
# that runs on the build machine.

function(_vertexlint_command result)
  if(VERTEXLINT_EXECUTABLE)
    set(${result} "${VERTEXLINT_EXECUTABLE}" PARENT_SCOPE)
  elseif(TARGET vertexlint::command)
    set(${result} vertexlint::command PARENT_SCOPE)
  else()
    message(FATAL_ERROR "This needs the vertexlint command: turn VERTEXLINT_COMMAND on, or set VERTEXLINT_EXECUTABLE")
  endif()
endfunction()

# vertexlint_reflect(<target> <shader>... [WITH <file>...] [NAMESPACE <name>])
#
# Lets the target's sources include "lit.wgsl.hpp" for each shader such as lit.wgsl, and keeps that header current.
# The files after WITH are joined before each shader.
function(vertexlint_reflect target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE" "WITH")
  _vertexlint_command(command)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.vertexlint")
  set(options)
  set(shared)
  foreach(file IN LISTS arg_WITH)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND shared "${file}")
    list(APPEND options --with "${file}")
  endforeach()
  if(arg_NAMESPACE)
    list(APPEND options --namespace "${arg_NAMESPACE}")
  endif()

  foreach(shader IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH shader NORMALIZE)
    cmake_path(GET shader FILENAME name)
    set(header "${folder}/${name}.hpp")
    # Names beyond ASCII all give the same identifier, so the hash tells them apart.
    string(SHA1 key "${name}")
    string(SUBSTRING ${key} 0 8 key)
    string(MAKE_C_IDENTIFIER "${target}_${name}_${key}" step)
    if(TARGET ${step})
      message(FATAL_ERROR "${target} already reflects a shader named ${name}, and both headers would be ${name}.hpp. "
                          "Rename one of the shaders.")
    endif()
    add_custom_command(
      OUTPUT "${header}"
      COMMAND ${command} reflect --format cpp ${options} --output "${header}" "${shader}"
      DEPENDS ${command} "${shader}" ${shared}
      COMMENT "Reflecting ${name}"
      VERBATIM)
    # A target of its own lets the function be called from another folder than the one that made the target.
    add_custom_target(${step} DEPENDS "${header}")
    add_dependencies(${target} ${step})
  endforeach()
  file(MAKE_DIRECTORY "${folder}")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

# vertexlint_check(<name> <file>... [OPTIONS <argument>...])
#
# Adds a target, built by default, that checks each file again only when it or something that it reads has changed.
# Paths in OPTIONS are relative to the current source folder.
function(vertexlint_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS")
  _vertexlint_command(command)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.vertexlint")
  file(MAKE_DIRECTORY "${folder}")
  set(stamps)
  foreach(file IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    cmake_path(RELATIVE_PATH file OUTPUT_VARIABLE shown)
    string(SHA1 key "${file};${arg_OPTIONS}")
    set(stamp "${folder}/${key}")
    add_custom_command(
      OUTPUT "${stamp}"
      COMMAND ${command} check --quiet ${arg_OPTIONS} --depfile "${stamp}.d" --depfile-target "${stamp}" "${file}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
      DEPENDS ${command} "${file}"
      DEPFILE "${stamp}.d"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMENT "Checking ${shown}"
      VERBATIM)
    list(APPEND stamps "${stamp}")
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${stamps})
endfunction()
