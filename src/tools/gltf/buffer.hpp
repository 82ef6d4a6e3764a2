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
  absent_file,
  outside_root,  ///< A file that the caller does not let a mesh name.
  remote,        ///< Its `uri` is absolute or has a scheme.
};

/// Whether the buffer has a `uri`, but its bytes cannot be had.
inline bool is_out_of_reach(Home home) { return home >= Home::absent_file; }

struct Buffer {
  json::Value value{};
  std::size_t index = 0;
  std::uint64_t size = 0;
  Home home = Home::nowhere;
  std::string path{};  ///< Of a file.
};

/// The meshopt extension of a buffer or a buffer view, by either of its names.
json::Value meshopt_of(json::Value object);

/// Where the JSON says that the bytes are, for the file called `source_name`.
Buffer locate_buffer(json::Value value, std::size_t index, std::uint64_t size, const Container& container,
                     std::string_view source_name);

/// Asks the caller about the buffer's file, and returns where the bytes really are. It reads none of them, and reports
/// a home that holds fewer than `byteLength`.
Home look_for(json::Fields& fields, const Buffer& buffer, const Container& container, const GltfOptions& options);

void report_out_of_reach(json::Fields& fields, Rule rule, json::Value uri, Home home);

/// Reports that the home of a buffer has only `held` bytes.
void report_short(json::Fields& fields, const Buffer& buffer, std::uint64_t held);

/// The digits of a base64 data URI, without their padding. It is unset for any other URI.
std::optional<std::string_view> base64_digits(std::string_view uri);

}  // namespace vertexlint::detail::gltf
