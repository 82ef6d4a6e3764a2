#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "../json/fields.hpp"
#include "glb.hpp"
#include "vertexlint/gltf.hpp"

namespace vertexlint::detail::gltf {

/// Where a buffer's bytes are.
enum class Home : std::uint8_t {
  nowhere,
  binary_chunk,
  data_uri,
  file,
  remote,  ///< Its `uri` is absolute or has a scheme.
};

struct Buffer {
  json::Value value{};
  std::size_t index = 0;
  std::uint64_t size = 0;
  Home home = Home::nowhere;
  std::string path{};  ///< Of a file.
};

/// The meshopt extension of a buffer or a buffer view, by either of its names.
json::Value meshopt_of(json::Value object);

/// Finds out where the bytes are, for the file called `source_name`.
Buffer locate_buffer(json::Value value, std::size_t index, std::uint64_t size, const Container& container,
                     std::string_view source_name);

/// Reports a buffer whose home is known to hold less than its `byteLength`. It reads none of the bytes.
void check_size(json::Fields& fields, const Buffer& buffer, const Container& container, const GltfOptions& options);

/// Reports that the home of a buffer has only `held` bytes.
void report_short(json::Fields& fields, const Buffer& buffer, std::uint64_t held);

/// The digits of a base64 data URI, without their padding. It is unset for any other URI.
std::optional<std::string_view> base64_digits(std::string_view uri);

}  // namespace vertexlint::detail::gltf
