#pragma once

#include <optional>
#include <string>

#include "describe.hpp"

/// Corrected values, for help lines and fixes. Each is a value that the rule accepts, or nothing.
namespace vertexlint::detail {

/// The attribute that ends last at or before the start of `attribute`, or `none`.
std::size_t previous_attribute(const VertexBufferLayout& buffer, std::size_t attribute);

/// The first aligned offset from `start` where `attribute` would share no byte with another.
std::uint64_t first_free_offset(const VertexBufferLayout& buffer, std::size_t attribute, std::uint64_t start);

/// The vertex input that has the name of the finding's attribute, or null.
const ShaderVariable* input_named_by_label(const Description& d);

/// A location for an attribute that cannot keep its own: an unfed input that suits it, or else a free one.
std::optional<std::uint32_t> better_location(const Description& d);

/// A format of the same size and component count in another family, or `undefined`.
VertexFormat format_in_family(VertexFormat format, Family family);

/// The help for data that holds `stored`, where the finding's input is of another family.
std::string advise_on_conflict(const Description& d, VertexFormat stored);

/// These fixes come from one finding alone, so none is safe: only a diagnosis of the whole layout can be certain.
/// This one is empty if the stride would bring an error.
Fix set_stride(const Description& d, std::uint64_t stride);
Fix set_offset(const Description& d, std::uint64_t offset);
Fix set_location(const Description& d, std::uint32_t location);

}  // namespace vertexlint::detail
