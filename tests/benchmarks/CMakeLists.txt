find_package(benchmark 1.7 REQUIRED)

add_executable(only_prints only_prints.cpp)
add_executable(benchmarks main.cpp rules.cpp reading.cpp processes.cpp repack.cpp peers.cpp)
vertexlint_own_target(only_prints)
vertexlint_own_target(benchmarks)
add_dependencies(benchmarks only_prints vertexlint_command)
target_link_libraries(benchmarks PRIVATE vertexlint fmt::fmt nlohmann_json::nlohmann_json benchmark::benchmark)
target_compile_definitions(benchmarks PRIVATE
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  VERTEXLINT_PATH="$<TARGET_FILE:vertexlint_command>"
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:only_prints>")
if(TARGET wgpu_native)
  target_sources(benchmarks PRIVATE wgpu.cpp)
  target_link_libraries(benchmarks PRIVATE wgpu_native)
  foreach(program pipelines_plain pipelines_watched)
    add_executable(${program} pipelines.cpp)
    vertexlint_own_target(${program})
    target_link_libraries(${program} PRIVATE wgpu_native)
    add_dependencies(benchmarks ${program})
  endforeach()
  target_compile_definitions(pipelines_watched PRIVATE WATCHED)
  vertexlint_watch(pipelines_watched)
endif()
