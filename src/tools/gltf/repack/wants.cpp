#include "wants.hpp"

#include <algorithm>

#include "../../mesh/feeds.hpp"
#include "../../model/usual_names.hpp"
#include "../mapping.hpp"

namespace vertexlint::detail::gltf {
namespace {

/// "TEXCOORD_0" for "uv". A name that is no usual one stays as it is.
std::string semantic_for(std::string_view name) {
  std::string usual = usual_name(name);
  const std::size_t digits = usual.find_last_not_of("0123456789") + 1;
  if (semantic_rank(usual.substr(0, digits)) == custom_rank) return std::string(name);
  return digits == usual.size() ? usual : usual.insert(digits, "_");
}

/// For an attribute that no column feeds.
Want want_default(std::string_view label, std::string_view input, std::uint32_t location, const GltfOptions& options,
                  std::span<const RepackDefault> defaults) {
  Want want{location, semantic_for(label.empty() ? input : label)};
  for (const GltfMapping& entry : options.mapping) {
    const bool is_named = !entry.input.empty() && (entry.input == label || entry.input == input);
    if (is_named || location_in(entry) == location) want.label = entry.semantic;
  }
  want.given = find_default(defaults, {want.label, label, input}, location);
  if (want.given != nullptr) want.otherwise = want.given->value;
  return want;
}

/// An instance that says nothing is not moved, turned or scaled.
Components identity_for(std::string_view semantic) {
  return semantic == "SCALE" ? Components{1, 1, 1, 1} : Components{0, 0, 0, 1};
}

std::vector<Want> wants_of_pipeline(const Primitive& primitive, const GltfOptions& options,
                                    std::span<const RepackDefault> defaults) {
  const std::vector<std::vector<Supply>> supplies = supplies_for(primitive, options);
  std::vector<Want> wants;
  for (std::size_t slot = 0; slot < supplies.size(); ++slot) {
    const VertexBufferLayout& buffer = options.pipeline->buffers[slot];
    for (std::size_t index = 0; index < supplies[slot].size(); ++index) {
      const VertexAttribute& attribute = buffer.attributes[index];
      const Supply& supply = supplies[slot][index];
      Want want = supply.column != nullptr
                      ? Want{attribute.shader_location, supply.column->label, supply.column}
                      : want_default(attribute.label, supply.input, attribute.shader_location, options, defaults);
      if (supply.is_engines_own && !want.otherwise) want.otherwise = identity_for(want.label);
      want.step_mode = buffer.step_mode;
      want.displaced = supply.displaced;
      wants.push_back(std::move(want));
    }
  }
  return wants;
}

std::vector<Want> wants_of_shader(const Primitive& primitive, const GltfOptions& options,
                                  std::span<const RepackDefault> defaults) {
  const ColumnIndex index(primitive.columns, options.mapping);
  std::vector<Want> wants;
  for (const ShaderVariable& input : options.shader->inputs) {
    const Column* column = index.find({input.name}, input.location);
    Want want = column != nullptr ? Want{input.location, column->label, column, {}, column->step_mode}
                                  : want_default({}, input.name, input.location, options, defaults);
    const bool is_transform = want.label == "TRANSLATION" || want.label == "ROTATION" || want.label == "SCALE";
    if (column == nullptr && options.instancing && is_transform) {
      want.otherwise = want.otherwise.value_or(identity_for(want.label));
      want.step_mode = VertexStepMode::instance;
    }
    want.input = input.type;
    wants.push_back(std::move(want));
  }
  return wants;
}

std::vector<Want> wants_of_all(const Primitive& primitive, const GltfOptions& options,
                               std::span<const RepackDefault> defaults) {
  // A default stands where the attribute would, so that it gets the location that it has in other primitives.
  std::vector<Column> columns = primitive.columns;
  for (const RepackDefault& given : defaults) {
    if (ColumnIndex(columns, {}).find({given.name}, 0) != nullptr) continue;
    const std::string semantic = semantic_for(given.name);
    const auto comes_later = [&](const Column& column) {
      return column.step_mode != VertexStepMode::vertex || column.label.find('@') != std::string::npos ||
             comes_before(semantic, column.label);
    };
    columns.insert(std::find_if(columns.begin(), columns.end(), comes_later), Column{semantic});
  }

  std::vector<const Column*> originals;
  const Column* next = primitive.columns.data();
  originals.reserve(columns.size());
  for (const Column& column : columns) originals.push_back(column.accessor != nullptr ? next++ : nullptr);
  std::vector<Want> wants;
  for (const auto& [column, location] : choose(columns, options)) {
    Want& want = wants.emplace_back(Want{
        location, column->label, originals[static_cast<std::size_t>(column - columns.data())], {}, column->step_mode});
    if (want.column == nullptr) want.given = want_default(column->label, {}, location, {}, defaults).given;
    if (want.given != nullptr) want.otherwise = want.given->value;
  }
  return wants;
}

}  // namespace

std::vector<Want> wants_of(const Primitive& primitive, const GltfOptions& options,
                           std::span<const RepackDefault> defaults) {
  if (options.pipeline) return wants_of_pipeline(primitive, options, defaults);
  return options.shader ? wants_of_shader(primitive, options, defaults) : wants_of_all(primitive, options, defaults);
}

}  // namespace vertexlint::detail::gltf
