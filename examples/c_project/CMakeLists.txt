# An engine's project that has no C++ of its own. WEBGPU_INCLUDE is the folder of its webgpu.h.
cmake_minimum_required(VERSION 3.25)
project(c_engine C)

find_package(vertexlint REQUIRED)

add_executable(engine ../c_engine.c)
target_link_libraries(engine PRIVATE vertexlint::c)
target_include_directories(engine PRIVATE ${WEBGPU_INCLUDE})
