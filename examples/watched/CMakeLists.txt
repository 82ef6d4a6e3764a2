# This folder is also a project of its own. WGPU is then the folder where wgpu-native 27 is installed.
cmake_minimum_required(VERSION 3.25)
project(game CXX)

if(NOT TARGET vertexlint::watch)
  find_package(vertexlint REQUIRED)
endif()
if(NOT TARGET wgpu_native)
  add_library(wgpu_native SHARED IMPORTED)
  set_target_properties(wgpu_native PROPERTIES IMPORTED_LOCATION ${WGPU}/lib/libwgpu_native.so INTERFACE_INCLUDE_DIRECTORIES ${WGPU}/include)
endif()

add_executable(game game.cpp)
target_compile_features(game PRIVATE cxx_std_20)
target_link_libraries(game PRIVATE wgpu_native)
vertexlint_watch(game)
