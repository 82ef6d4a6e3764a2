# The tests that run the command. They are JavaScript, because Dawn and the protocol's client come from npm.
add_test(NAME "outside projects use the package"
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
set_tests_properties("outside projects use the package" PROPERTIES LABELS package)

find_program(NODE node)
if(NOT NODE OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules)
  message(STATUS "vertexlint: the command's tests are left out; they need Node.js and `npm ci --prefix tests`")
  return()
endif()

function(add_script_test title script)
  add_test(NAME "${title}" COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties("${title}" PROPERTIES ENVIRONMENT "VERTEXLINT=$<TARGET_FILE:vertexlint_command>;${ARGN}" TIMEOUT 900)
endfunction()

add_script_test("command: check, its threads and its outputs" command/check.test.js)
add_script_test("command: plan, decode and reflect" command/tools.test.js)
add_script_test("command: flags, reports and schemas" command/contract.test.js)
add_script_test("command: limits under 1 GiB" command/limits.test.js)
set_tests_properties("command: limits under 1 GiB" PROPERTIES LABELS memory-cap)
add_script_test("language server" lsp/client.test.js)
add_script_test("language server in Neovim and Emacs" lsp/editors.test.js)
add_script_test("docs" docs/docs.test.js)
add_script_test("Dawn: generated pipelines" dawn/differential.js)
add_script_test("Dawn: conformance cases" dawn/conformance.test.js)
add_script_test("Dawn: plans and imports" dawn/accepts.test.js)

if(TARGET wgpu_native)
  add_program(native_probe wgpu/native_probe.cpp)
  target_link_libraries(native_probe PRIVATE wgpu_native)
  add_script_test("wgpu: decoding and portability" wgpu/wgpu.test.js DENO=${VERTEXLINT_WGPU}/bin/deno WGPU_NATIVE_PROBE=$<TARGET_FILE:native_probe>)
endif()
