# Functions for projects that use vertexlint. When cross-compiling, set VERTEXLINT_EXECUTABLE to a vertexlint
# that runs on the build machine.

# The functions keep these policies, whatever version of CMake their caller asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

function(_vertexlint_command result)
  if(VERTEXLINT_EXECUTABLE)
    set(${result} "${VERTEXLINT_EXECUTABLE}" PARENT_SCOPE)
  elseif(TARGET vertexlint::command)
    set(${result} vertexlint::command PARENT_SCOPE)
  else()
    message(FATAL_ERROR "This needs the vertexlint command: turn VERTEXLINT_COMMAND on, or set VERTEXLINT_EXECUTABLE")
  endif()
endfunction()

# Makes the variable's path absolute, and sets <variable>_file and <variable>_string to the sides of FILE#NAME. For
# any other path, they are the path and nothing.
function(_vertexlint_split variable)
  cmake_path(ABSOLUTE_PATH ${variable} NORMALIZE OUTPUT_VARIABLE path)
  set(${variable} "${path}" PARENT_SCOPE)
  set(${variable}_file "${path}" PARENT_SCOPE)
  set(${variable}_string "" PARENT_SCOPE)
  if(NOT EXISTS "${path}" AND path MATCHES "^(.*[.][A-Za-z+]+)#([^#/.]+)$")
    set(${variable}_file "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(${variable}_string "${CMAKE_MATCH_2}" PARENT_SCOPE)
  endif()
endfunction()

# CMake cannot write every name into a build file. If the variable's path has a character, below the folder `base`, that
# is not known to be safe, this puts the path of a link to it in the variable.
function(_vertexlint_stand_in variable base)
  set(path "${${variable}}")
  cmake_path(RELATIVE_PATH path BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
  string(ASCII 128 first_high)
  string(ASCII 255 last_high)
  if(name MATCHES "^[-A-Za-z0-9${first_high}-${last_high} _+,.@/'&()]*$" AND NOT name MATCHES "[) ]$")
    return()
  endif()
  string(SHA1 key "${path}")
  set(links "${CMAKE_BINARY_DIR}/CMakeFiles/vertexlint-links")
  file(MAKE_DIRECTORY "${links}")
  file(CREATE_LINK "${path}" "${links}/${key}" SYMBOLIC RESULT failure)
  if(failure EQUAL 0)
    set(${variable} "${links}/${key}" PARENT_SCOPE)
  endif()
endfunction()

# A header whose shader is no longer named would let the code that includes it go on compiling.
function(_vertexlint_remove_stale_headers)
  get_property(headers GLOBAL PROPERTY _vertexlint_headers)
  set(record "${CMAKE_BINARY_DIR}/CMakeFiles/vertexlint-headers.txt")
  if(EXISTS "${record}")
    file(READ "${record}" earlier)
    foreach(header IN LISTS earlier)
      if(NOT header IN_LIST headers)
        file(REMOVE "${header}")
      endif()
    endforeach()
  endif()
  file(WRITE "${record}" "${headers}")
endfunction()

# vertexlint_reflect(<target> <shader>... [WITH <file>...] [NAMESPACE <name>])
#
# Lets the target's sources include "lit.wgsl.hpp" for each shader such as lit.wgsl or shaders.cpp#lit, and keeps that
# header current. The files after WITH are joined before each shader.
function(vertexlint_reflect target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAMESPACE" "WITH")
  _vertexlint_command(command)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.vertexlint")
  set(options)
  set(shared)
  foreach(joined IN LISTS arg_WITH)
    _vertexlint_split(joined)
    _vertexlint_stand_in(joined_file "${CMAKE_CURRENT_SOURCE_DIR}")
    list(APPEND shared "${joined_file}")
    list(APPEND options --with "${joined}")
  endforeach()
  if(arg_NAMESPACE)
    list(APPEND options --namespace "${arg_NAMESPACE}")
  endif()

  get_property(has_run GLOBAL PROPERTY _vertexlint_headers SET)
  if(NOT has_run)
    set_property(GLOBAL PROPERTY _vertexlint_headers "")
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _vertexlint_remove_stale_headers)
  endif()

  foreach(shader IN LISTS arg_UNPARSED_ARGUMENTS)
    _vertexlint_split(shader)
    cmake_path(GET shader FILENAME name)
    if(NOT shader_string STREQUAL "")
      set(name "${shader_string}.wgsl")
    endif()
    set(header "${folder}/${name}.hpp")
    # Many names give the same identifier, so the hash tells them apart.
    string(SHA1 key "${target}/${name}")
    string(SUBSTRING ${key} 0 8 key)
    string(MAKE_C_IDENTIFIER "${target}_${name}_${key}" step)
    if(TARGET ${step})
      message(FATAL_ERROR "${target} already reflects a shader named ${name}, and both headers would be ${name}.hpp. "
                          "Rename one of the shaders.")
    endif()
    _vertexlint_stand_in(shader_file "${CMAKE_CURRENT_SOURCE_DIR}")
    add_custom_command(
      OUTPUT "${header}"
      COMMAND ${command} reflect --format cpp ${options} --output "${header}" "${shader}"
      DEPENDS ${command} "${shader_file}" ${shared}
      COMMENT "Reflecting ${name}"
      VERBATIM)
    # A target of its own lets the function be called from another folder than the one that made the target.
    add_custom_target(${step} DEPENDS "${header}")
    add_dependencies(${target} ${step})
    set_property(GLOBAL APPEND PROPERTY _vertexlint_headers "${header}")
  endforeach()
  file(MAKE_DIRECTORY "${folder}")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  else()
    target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  endif()
endfunction()

# Adds to the list `stamps` a step of the target `name` that runs the command on INPUTS, and again whenever something
# that it has read changes. The OUTPUTS lie under DESTINATION. If another step writes the INPUTS, AFTER is its stamp.
function(_vertexlint_add_step name)
  cmake_parse_arguments(PARSE_ARGV 1 step "" "VERB;DESTINATION;AFTER" "INPUTS;ARGUMENTS;OUTPUTS")
  _vertexlint_command(command)
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/${name}.vertexlint")
  file(MAKE_DIRECTORY "${folder}")
  # For Make, CMake adds each new depfile to what it has kept of the old ones, so a file that is gone would be missed
  # for ever. Without this record it reads them afresh.
  set(forget_old_dependencies)
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget_old_dependencies "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")
  endif()
  set(outputs)
  set(prepare_outputs)
  foreach(output IN LISTS step_OUTPUTS)
    if(NOT outputs)
      cmake_path(GET output PARENT_PATH output_folder)
      list(APPEND prepare_outputs COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_folder}")
    endif()
    set(declared "${output}")
    _vertexlint_stand_in(declared "${step_DESTINATION}")
    list(APPEND outputs "${declared}")
    # Cleaning the build removes the link.
    if(NOT declared STREQUAL output)
      list(APPEND prepare_outputs COMMAND "${CMAKE_COMMAND}" -E create_symlink "${output}" "${declared}")
    endif()
  endforeach()

  set(inputs)
  set(input_files)
  set(comment "${step_VERB}")
  foreach(input IN LISTS step_INPUTS)
    _vertexlint_split(input)
    _vertexlint_stand_in(input_file "${CMAKE_CURRENT_SOURCE_DIR}")
    list(APPEND inputs "${input}")
    list(APPEND input_files "${input_file}")
    cmake_path(RELATIVE_PATH input)
    string(APPEND comment " ${input}")
  endforeach()

  if(step_AFTER)
    set(input_files "${step_AFTER}")
  endif()

  string(SHA1 key "${inputs};${step_ARGUMENTS}")
  set(stamp "${folder}/${key}")
  set(last_stamp "${stamp}" PARENT_SCOPE)
  if(stamp IN_LIST stamps)
    return()
  endif()
  # The folders above the build may have names that a depfile cannot hold.
  cmake_path(RELATIVE_PATH stamp BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_VARIABLE stamp_name)
  add_custom_command(
    OUTPUT "${stamp}" ${outputs}
    COMMAND "${CMAKE_COMMAND}" -E rm -f "${stamp}" ${forget_old_dependencies}
    ${prepare_outputs}
    COMMAND ${command} ${step_ARGUMENTS} --quiet --depfile "${stamp}.d" --depfile-target "${stamp_name}"
            --build-folder "${CMAKE_BINARY_DIR}" ${inputs}
    COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
    DEPENDS ${command} ${input_files}
    DEPFILE "${stamp}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "${comment}"
    VERBATIM)
  set(stamps ${stamps} "${stamp}" PARENT_SCOPE)
endfunction()

# vertexlint_check(<name> <path>... [OPTIONS <argument>...])
#
# Adds a target, built by default, that checks a file, or the folders, again only when something that is read has
# changed. Paths in OPTIONS are relative to the current source folder.
function(vertexlint_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS")
  set(files)
  set(folders)
  # A flag need not apply to a step's own file, so each step is told what kinds the others have.
  set(siblings)
  foreach(input IN LISTS arg_UNPARSED_ARGUMENTS)
    _vertexlint_split(input)
    if(IS_DIRECTORY "${input}")
      list(APPEND folders "${input}")
    else()
      list(APPEND files "${input}")
      cmake_path(GET input EXTENSION LAST_ONLY ending)
      list(APPEND siblings "--sibling=any${ending}")
    endif()
  endforeach()
  list(REMOVE_DUPLICATES siblings)

  set(stamps)
  if(folders)
    # The folders share a step, since the documents in one may join the shaders in another.
    list(REMOVE_DUPLICATES folders)
    _vertexlint_add_step(${name} VERB Checking INPUTS ${folders} ARGUMENTS check ${arg_OPTIONS} ${siblings})
    set(siblings --sibling=.)
  endif()
  foreach(file IN LISTS files)
    _vertexlint_add_step(${name} VERB Checking INPUTS "${file}" ARGUMENTS check ${arg_OPTIONS} ${siblings})
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${stamps})
endfunction()

# Removes what was written for meshes that are no longer named. Each record has the path of a document.
function(_vertexlint_remove_stale_meshes)
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/vertexlint-repacked")
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB records "${pattern}/*.txt")
  foreach(record IN LISTS records)
    file(READ "${record}" document)
    string(REGEX REPLACE "[.]pipeline[.]json$" "" stem "${document}")
    get_property(owner GLOBAL PROPERTY "_vertexlint_mesh_of_${stem}")
    if(NOT owner)
      file(REMOVE "${document}" "${stem}.bin" "${record}")
    endif()
  endforeach()
endfunction()

# vertexlint_repack(<name> <path>... [DESTINATION <folder>] [ALSO_FITS <pipeline>...] [OPTIONS <argument>...])
#
# Adds a target, built by default, that repacks each mesh into NAME.pipeline.json and NAME.bin, and again only when it or
# something that it reads has changed. The meshes under a folder keep their places under DESTINATION, which is relative
# to the current binary folder, and is "<name>.meshes" by default. Paths in OPTIONS are relative to the current source
# folder. What was written for a mesh is removed once that mesh is gone. The pipelines after ALSO_FITS, such as that of a
# shadow pass, are held to the repacked bytes too.
function(vertexlint_repack name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "DESTINATION" "OPTIONS;ALSO_FITS")
  list(TRANSFORM arg_ALSO_FITS PREPEND --pipeline=)
  if(NOT arg_DESTINATION)
    set(arg_DESTINATION "${name}.meshes")
  endif()
  cmake_path(ABSOLUTE_PATH arg_DESTINATION BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  set(records "${CMAKE_BINARY_DIR}/CMakeFiles/vertexlint-repacked")
  file(MAKE_DIRECTORY "${records}")
  get_property(has_run GLOBAL PROPERTY _vertexlint_repacks SET)
  if(NOT has_run)
    set_property(GLOBAL PROPERTY _vertexlint_repacks ON)
    cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _vertexlint_remove_stale_meshes)
  endif()

  set(stamps)
  foreach(input IN LISTS arg_UNPARSED_ARGUMENTS)
    cmake_path(ABSOLUTE_PATH input NORMALIZE)
    if(IS_DIRECTORY "${input}")
      set(base "${input}")
      string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${input}")
      file(GLOB_RECURSE meshes CONFIGURE_DEPENDS "${pattern}/*.[Gg][Ll][Tt][Ff]" "${pattern}/*.[Gg][Ll][Bb]")
      list(FILTER meshes EXCLUDE REGEX "/[.][_#][^/]*$")
    else()
      cmake_path(GET input PARENT_PATH base)
      set(meshes "${input}")
    endif()
    set(root)
    if(NOT arg_OPTIONS MATCHES "(^|;)--root[;=]")
      set(root --root "${base}")
    endif()

    foreach(mesh IN LISTS meshes)
      cmake_path(NORMAL_PATH mesh)
      cmake_path(RELATIVE_PATH mesh BASE_DIRECTORY "${base}" OUTPUT_VARIABLE stem)
      cmake_path(REMOVE_EXTENSION stem LAST_ONLY)
      cmake_path(APPEND arg_DESTINATION "${stem}" OUTPUT_VARIABLE stem)
      get_property(owner GLOBAL PROPERTY "_vertexlint_mesh_of_${stem}")
      if(owner AND NOT owner STREQUAL "${mesh} in ${name}")
        message(FATAL_ERROR "${stem}.bin would be the output of ${owner} and of ${mesh} in ${name}. "
                            "Rename one of the meshes, or give it another DESTINATION.")
      endif()
      set_property(GLOBAL PROPERTY "_vertexlint_mesh_of_${stem}" "${mesh} in ${name}")
      string(SHA1 key "${stem}")
      _vertexlint_add_step(${name} VERB Repacking INPUTS "${mesh}"
                           DESTINATION "${arg_DESTINATION}" OUTPUTS "${stem}.pipeline.json" "${stem}.bin"
                           ARGUMENTS repack ${arg_OPTIONS} ${root} --output "${stem}.pipeline.json"
                                     --record "${records}/${key}.txt")
      if(arg_ALSO_FITS)
        _vertexlint_add_step(${name} VERB Checking INPUTS "${stem}.pipeline.json" AFTER "${last_stamp}"
                             ARGUMENTS check ${arg_ALSO_FITS} --sibling=any.gltf)
      endif()
    endforeach()
  endforeach()
  add_custom_target(${name} ALL DEPENDS ${stamps})
endfunction()

cmake_policy(POP)

include("${CMAKE_CURRENT_LIST_DIR}/vertexlint-watch.cmake")
