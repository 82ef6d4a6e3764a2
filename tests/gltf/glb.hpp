#pragma once

#include <cstddef>
#include <string>

/// A whole GLB. With no `binary`, it ends after the JSON.
inline std::string glb_of(std::string json, std::string binary) {
  const auto word = [](std::size_t value) {
    return std::string{char(value), char(value >> 8), char(value >> 16), char(value >> 24)};
  };
  json.resize((json.size() + 3) / 4 * 4, ' ');
  binary.resize((binary.size() + 3) / 4 * 4);
  if (!binary.empty()) binary.insert(0, word(binary.size()).append("BIN\0", 4));
  return "glTF" + word(2) + word(20 + json.size() + binary.size()) + word(json.size()) + "JSON" + json + binary;
}
