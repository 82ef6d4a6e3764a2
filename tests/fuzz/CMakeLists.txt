foreach(reader wgsl document gltf lsp decode)
  add_executable(fuzz_${reader} ${reader}.cpp)
  vertexlint_own_target(fuzz_${reader})
  target_link_libraries(fuzz_${reader} PRIVATE vertexlint fmt::fmt nlohmann_json::nlohmann_json)
  target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()

file(GLOB server_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/command/lsp/*.cpp)
target_sources(fuzz_lsp PRIVATE ${server_sources})
