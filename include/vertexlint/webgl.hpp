#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "document.hpp"

namespace vertexlint {

/// The arguments of `vertexAttribPointer` for one enabled attribute, and the state that goes with them.
struct WebGlAttribute {
  std::uint32_t index = 0;
  std::uint32_t size = 4;
  std::uint32_t type = 0x1406;  ///< The GLenum, such as `GL_FLOAT`.
  bool normalized = false;
  std::uint32_t stride = 0;  ///< 0 means packed.
  std::uint64_t offset = 0;
  std::uint32_t buffer = 0;  ///< What was bound to `ARRAY_BUFFER`.
  std::uint32_t divisor = 0;
  bool integer = false;  ///< The call was `vertexAttribIPointer`.
  std::string_view label{};
};

/// What to give `setVertexBuffer` for a slot.
struct WebGlBinding {
  std::uint32_t buffer = 0;
  std::uint64_t offset = 0;
};

struct WebGlImport {
  Layouts buffers{};  ///< Without the attributes that are `webgl-unsupported`.
  std::vector<WebGlBinding> bindings{};
  Report report{};
};

/// Converts the attributes, and checks the result against `options`. As in WebGL, the last call for an index wins,
/// and a call that WebGL refuses is an error and changes nothing.
[[nodiscard]] WebGlImport import_webgl(std::span<const WebGlAttribute> attributes, const Options& options = {});

/// The same from JSON, `{"attributes": [...]}` with the members above, which may be untrusted. It gives one
/// pipeline if every attribute could be converted.
[[nodiscard]] Document import_webgl(Source source, const Options& options = {});

}  // namespace vertexlint
