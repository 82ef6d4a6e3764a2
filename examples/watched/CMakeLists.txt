add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_20)
target_link_libraries(game PRIVATE wgpu_native)
vertexlint_watch(game)
