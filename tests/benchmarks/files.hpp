#pragma once

#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

inline std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(text).str();
}

/// A folder that `main` removes.
inline std::filesystem::path scratch_folder() {
  return std::filesystem::temp_directory_path() / ("vertexlint-benchmarks-" + std::to_string(getpid()));
}

inline std::string write_file(const std::string& name, const std::string& text) {
  const std::filesystem::path path = scratch_folder() / name;
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(path, std::ios::binary) << text;
  return path;
}

/// The example's entry points, after as many copies of a block of lighting code as it takes to reach `size`.
inline std::string shader_of_size(std::size_t size) {
  const std::string block = read_file(SOURCE_FOLDER "/tests/benchmarks/lighting.wgsl.in");
  const std::string entry_points = read_file(SOURCE_FOLDER "/examples/documents/mesh.wgsl");
  std::string text;
  for (int copy = 0; text.size() + block.size() / 2 + entry_points.size() < size; ++copy) {
    for (const char c : block) text += c == '$' ? std::to_string(copy) : std::string(1, c);
  }
  return text + entry_points;
}

inline std::string example_document() {
  return read_file(SOURCE_FOLDER "/examples/documents/interleaved.pipeline.json");
}
