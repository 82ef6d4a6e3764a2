#include "../json/write.hpp"

#include "unread.hpp"
#include "vertexlint/detail/rules/data.hpp"
#include "vertexlint/document.hpp"
#include "write_state.hpp"

namespace vertexlint {
namespace {

using detail::list_of;
using detail::json::Json;
using detail::json::set_if_any;

void add_allow(Json& object, RuleSet rules) {
  for (const RuleInfo& rule : all_rules) {
    if (rules.contains(rule.rule) && !rule.is_refusal()) object["allow"].push_back(rule.name);
  }
}

Json write_attribute(const VertexAttribute& attribute, bool is_data) {
  Json object;
  if (!is_data || attribute.shader_location != detail::no_location)
    object["shaderLocation"] = attribute.shader_location;
  object["offset"] = attribute.offset;
  object["format"] = name(attribute.format);
  set_if_any(object, "label", attribute.label);
  add_allow(object, attribute.allow);
  return object;
}

Json write_layouts(BufferLayouts buffers, bool is_data) {
  return list_of(buffers, [&](const VertexBufferLayout& buffer) {
    Json object;
    if (buffer.unused) return object;
    set_if_any(object, "label", buffer.label);
    object["arrayStride"] = buffer.array_stride;
    object["stepMode"] = name(buffer.step_mode);
    object["attributes"] =
        list_of(buffer.attributes, [&](const auto& attribute) { return write_attribute(attribute, is_data); });
    add_allow(object, buffer.allow);
    return object;
  });
}

Json write_stage(const Stage& stage) {
  Json object = Json::object();
  if (stage.code) {
    object["module"]["code"] = *stage.code;
  } else if (!stage.files.empty()) {
    object["module"] = stage.files.size() == 1 ? Json(stage.files[0]) : Json(stage.files);
  }
  set_if_any(object, "entryPoint", stage.entry_point);
  set_if_any(object, "constants", detail::write_constants(stage.constants));
  return object;
}

Json write_device(const Device& device) {
  Json object;
  if (device.feature_level != FeatureLevel::core) object["featureLevel"] = name(device.feature_level);
  if (device.native) object["native"] = true;
  if (device.features) object["features"] = Json::array();
  for (std::size_t index = 0; device.features && index < std::size(detail::feature_names); ++index) {
    if (device.features->contains(static_cast<Feature>(index)))
      object["features"].push_back(detail::feature_names[index]);
  }
  detail::for_each_limit([&](const char* name, auto member) {
    if (device.limits.*member) object["limits"][name] = *(device.limits.*member);
  });
  return object;
}

Json write_binding(const BufferBinding& binding) {
  Json object;
  if (binding.unbound) return object;
  set_if_any(object, "label", binding.label);
  set_if_any(object, "file", binding.file);
  object["bufferSize"] = binding.buffer_size;
  object["offset"] = binding.offset;
  if (binding.size) object["size"] = *binding.size;
  return object;
}

Json write_draw(const Draw& draw) {
  Json object;
  const auto set_unless = [&](const char* key, std::int64_t value, std::int64_t usual) {
    if (value != usual) object[key] = value;
  };
  set_if_any(object, "label", draw.label);
  object["vertexBuffers"] = list_of(draw.vertex_buffers, write_binding);
  if (!draw.index_buffer.unbound) {
    Json& bound = object["indexBuffer"] = write_binding(draw.index_buffer);
    bound["format"] = name(draw.index_format);
    const std::size_t size = detail::size_of(draw.index_format);
    for (std::size_t at = 0; at + size <= draw.index_data.size() && !detail::is_null(draw.index_data); at += size) {
      bound["indices"].push_back(detail::read_unsigned(&draw.index_data[at], size));
    }
  }
  if (draw.index_count) {
    object["indexCount"] = *draw.index_count;
    set_unless("firstIndex", draw.first_index, 0);
    set_unless("baseVertex", draw.base_vertex, 0);
  } else {
    object["vertexCount"] = draw.vertex_count;
    set_unless("firstVertex", draw.first_vertex, 0);
  }
  set_unless("instanceCount", draw.instance_count, 1);
  set_unless("firstInstance", draw.first_instance, 0);
  return object;
}

/// A document's first member is its `$schema`, if it had one.
Json root_for(const Pipeline* first) {
  return first != nullptr && first->unread && !first->unread->schema.is_null()
             ? Json{{"$schema", first->unread->schema}}
             : Json::object();
}

}  // namespace

Json detail::write_pipeline(const Pipeline& pipeline) {
  Json object;
  set_if_any(object, "label", pipeline.label);
  if (pipeline.complete) object["complete"] = true;
  // A complete document with no layout has the default one, so one that is not known is written as opaque.
  if (pipeline.complete) object["layout"] = Json::object();
  if (!pipeline.layout.empty()) object["layout"] = detail::write_pipeline_layout(pipeline.layout[0], pipeline.complete);
  if (pipeline.compute) {
    object["compute"] = write_stage(*pipeline.compute);
  } else {
    object["vertex"] = write_stage(pipeline.vertex);
    object["vertex"]["buffers"] = write_layouts(pipeline.buffers, false);
  }
  if (pipeline.fragment) object["fragment"] = write_stage(*pipeline.fragment);
  if (pipeline.targets) object["fragment"]["targets"] = list_of(*pipeline.targets, detail::write_target);
  // A complete document must have the list.
  if (pipeline.complete && pipeline.fragment && !pipeline.targets) object["fragment"]["targets"] = Json::array();
  set_if_any(object, "primitive", detail::write_primitive(pipeline.primitive, !pipeline.draws.empty()));
  if (!pipeline.depth_stencil.empty()) object["depthStencil"] = detail::write_depth_stencil(pipeline.depth_stencil[0]);
  set_if_any(object, "multisample", detail::write_multisample(pipeline.multisample));
  set_if_any(object, "device", write_device(pipeline.device));
  set_if_any(object, "data", write_layouts(pipeline.data, true));
  set_if_any(object, "bindings", list_of(pipeline.bindings, [](const SlotBinding& binding) {
               return Json{{"buffer", binding.buffer}, {"offset", binding.offset}};
             }));
  set_if_any(object, "draws", list_of(pipeline.draws, write_draw));
  add_allow(object, pipeline.allow);
  if (pipeline.unread) restore(*pipeline.unread, object);
  return object;
}

std::string write_document(const Pipeline& pipeline) {
  Json document = root_for(&pipeline);
  document.update(detail::write_pipeline(pipeline));
  return detail::json::pretty(document);
}

std::string write_document(std::span<const Pipeline> pipelines) {
  Json document = root_for(pipelines.empty() ? nullptr : pipelines.data());
  document["pipelines"] = list_of(pipelines, detail::write_pipeline);
  return detail::json::pretty(document);
}

}  // namespace vertexlint
