# This folder is also a project of its own, as an engine's would be.
cmake_minimum_required(VERSION 3.25)
project(engine CXX)

if(NOT TARGET vertexlint::vertexlint)
  find_package(vertexlint REQUIRED)
endif()

add_executable(engine main.cpp)
target_link_libraries(engine PRIVATE vertexlint::vertexlint)
vertexlint_reflect(engine sprite.wgsl)
