#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "../../core/collect.hpp"
#include "vertexlint/webgl.hpp"

namespace vertexlint::detail::webgl {

/// Gives a diagnostic its place in a file: a member of the call at `position`, that call, or with `none` the list.
using Place = std::function<void(Diagnostic&, std::size_t position, std::string_view member)>;

struct GlType {
  std::string_view name;
  std::uint32_t code;
  Encoding encoding;
  std::uint32_t size;  ///< Of a component. It is 0 where four share 32 bits.
};

inline constexpr GlType gl_types[] = {{"BYTE", 0x1400, Encoding::sint, 1},
                                      {"UNSIGNED_BYTE", 0x1401, Encoding::uint, 1},
                                      {"SHORT", 0x1402, Encoding::sint, 2},
                                      {"UNSIGNED_SHORT", 0x1403, Encoding::uint, 2},
                                      {"INT", 0x1404, Encoding::sint, 4},
                                      {"UNSIGNED_INT", 0x1405, Encoding::uint, 4},
                                      {"FLOAT", 0x1406, Encoding::floating, 4},
                                      {"HALF_FLOAT", 0x140B, Encoding::floating, 2},
                                      {"INT_2_10_10_10_REV", 0x8D9F, Encoding::sint, 0},
                                      {"UNSIGNED_INT_2_10_10_10_REV", 0x8368, Encoding::uint, 0}};

/// Leaves the report to the caller. `locate` is set if the calls came from a file.
/// `bindings` and `buffers` lack what could not be converted.
WebGlImport convert(std::span<const WebGlAttribute> attributes, const Options& options, ReportBuilder& builder,
                    const Place& locate);

}  // namespace vertexlint::detail::webgl
