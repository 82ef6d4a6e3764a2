#pragma once

#include <string>
#include <vector>

#include "vertexlint/core/bind_group.hpp"
#include "vertexlint/core/report.hpp"

/// Bind group layout entries, and the variables that they serve, as text.
namespace vertexlint::detail {

/// `/layout/bindGroupLayouts/0/entries/2`.
std::string entry_pointer(std::size_t group, std::size_t entry);

/// The member that gives an entry of one kind that kind, such as "storageTexture".
std::string_view kind_key(const BindGroupLayoutEntry& entry);

/// The entry on one line, without the members that have their defaults.
std::string entry_json(const BindGroupLayoutEntry& entry);

/// What turns the entry at `pointer`, which is `before`, into `after`. Each is of one kind.
std::vector<StateChange> changes_between(const std::string& pointer, const BindGroupLayoutEntry& before,
                                         const BindGroupLayoutEntry& after);

/// `a "uniform" buffer`, `a 2d "float" texture`.
std::string entry_phrase(const BindGroupLayoutEntry& entry);

/// `var<storage, read>`, `texture_2d<f32>`.
std::string declaration_phrase(const ShaderResource& resource);

/// `"lights" at @group(0) @binding(1)`.
std::string resource_name(const ShaderResource& resource);

}  // namespace vertexlint::detail
