#include "translation.hpp"

#include <fmt/format.h>

#include "vertexlint/detail/tables/texture_formats.hpp"

namespace vertexlint::detail::webgpu {
namespace {

using Fault = ForeignValue::Kind;

/// A count that was never set can be any number, and must not be followed. No pipeline comes near this.
constexpr std::uint64_t max_followed = 65'536;

/// A chain that loops would never end.
constexpr int longest_chain = 64;

static_assert(TextureFormat_Undefined - TextureFormat_R8Unorm == std::size(textures::formats));

/// A list with a null pointer is handed on as it is, for the rules to report.
template <class Item>
View<Item> null_list(std::uint64_t count) {
  return {nullptr, static_cast<std::size_t>(count)};
}

}  // namespace

Limits limits_in(Object limits) {
  Limits result;
#define VERTEXLINT_DETAIL_LIMIT(generations, type, name)                                                            \
  if (const std::uint64_t value = limits.number(Limits_##name); is_given(value, value > ~std::uint32_t{0} ? 8 : 4)) \
    set_limit(result, #name, value);
  VERTEXLINT_DETAIL_WEBGPU_LIMITS(VERTEXLINT_DETAIL_LIMIT)
#undef VERTEXLINT_DETAIL_LIMIT
  return result;
}

Translation::Translation(const Request& request, Options& options)
    : request_(request), header_(request.header), options_(options) {
  const Object subject(header_, request.subject);
  if (request.kind == Request::Kind::buffers) {
    read_buffers(subject, request.count);
    if (request.vertex.module != nullptr)
      options.shader = request.vertex.select(request.vertex.module, ShaderStage::vertex, {});
  } else if (request.kind == Request::Kind::vertex_state) {
    read_stage(ShaderStage::vertex, subject);
  } else if (request.kind == Request::Kind::descriptor) {
    read_descriptor(subject);
  } else {
    has_buffers = false;
    if (request.vertex.module != nullptr) {
      options.shader = request.vertex.select(request.vertex.module, ShaderStage::vertex, {});
      options.fragment = request.fragment.select(request.fragment.module, ShaderStage::fragment, {});
    }
  }
  if (request.groups) read_groups(*request.groups);
}

void Translation::refuse(Fault kind, Place place, std::string_view member, std::uint64_t number, std::size_t slot) {
  faults.push_back({kind,
                    fmt::format(fmt::runtime(place.pattern), place.first, place.second).append("/").append(member),
                    number, slot});
}

template <class Enum>
std::optional<Enum> Translation::choice(Object object, Member member, Value first, Value undefined, Place place,
                                        std::string_view name) {
  const std::uint64_t number = object.number(member);
  if (const std::optional<std::uint32_t> index = index_of(header_, first, undefined, number))
    return static_cast<Enum>(*index);
  if (header_.values[undefined] != static_cast<std::int64_t>(number)) refuse(Fault::number, place, name, number);
  return std::nullopt;
}

/// Where a header has `BindingNotUsed`, `Undefined` is the first kind after it. Elsewhere `Undefined` means not used.
template <class Enum>
Enum Translation::binding_kind(Object object, Member member, Value not_used, Value undefined, Place place,
                               std::string_view name) {
  return choice<Enum>(object, member, not_used, undefined, place, name)
      .value_or(static_cast<Enum>(has(header_, not_used) ? 1 : 0));
}

/// Empty for `Undefined`, and after a fault.
std::string_view Translation::texture_format(Object object, Member member, Place place, std::string_view name) {
  const auto number = static_cast<std::int64_t>(object.number(member));
  if (number == header_.values[TextureFormat_RGB9E5Ufloat]) return "rgb9e5ufloat";
  if (number >= header_.values[TextureFormat_BC1RGBAUnorm] &&
      number <= header_.values[TextureFormat_ASTC12x12UnormSrgb])
    return "a compressed format";
  const auto index = choice<std::size_t>(object, member, TextureFormat_R8Unorm, TextureFormat_Undefined, place, name);
  return index ? textures::formats[*index].name : std::string_view();
}

void Translation::read_buffers(Object list, std::size_t count) {
  if (count > max_followed || (!list && count != 0)) {
    has_buffers = false;
    return refuse(list ? Fault::count : Fault::null_pointer, {"/vertex"}, "buffers", count);
  }
  layouts_.reserve(count);
  attributes_.reserve(16);
  for (std::size_t slot = 0; slot < count; ++slot) {
    const Object layout = list.element(slot, VertexBufferLayout_arrayStride);
    const Object attributes = layout.follow(VertexBufferLayout_attributes);
    const std::uint32_t mode = layout.word(VertexBufferLayout_stepMode);
    std::uint64_t listed = layout.number(VertexBufferLayout_attributeCount);
    VertexBufferLayout& buffer = layouts_.emplace_back(
        slot_of(header_, layout.number(VertexBufferLayout_arrayStride), mode, listed, options_.device));
    if (name(buffer.step_mode).empty()) {
      refuse(mode == unused_mode(header_) ? Fault::unused_slot : Fault::step_mode, {"/vertex/buffers/{}", slot},
             "stepMode", mode, slot);
      buffer.step_mode = VertexStepMode::vertex;
    }
    if (attributes && listed > max_followed) {
      refuse(Fault::count, {"/vertex/buffers/{}", slot}, "attributes", listed, slot);
      listed = 0;
    }
    buffer.attributes = null_list<VertexAttribute>(listed);
    for (std::size_t index = 0; attributes && index < listed; ++index) {
      const Object attribute = attributes.element(index, VertexAttribute_format);
      const std::uint64_t format = attribute.number(VertexAttribute_format);
      attributes_.push_back({format_of(header_, format), attribute.number(VertexAttribute_offset),
                             attribute.word(VertexAttribute_shaderLocation)});
      if (attributes_.back().format == VertexFormat::undefined) format_numbers.emplace(std::pair(slot, index), format);
    }
  }
  // The attributes have stopped moving.
  const VertexAttribute* next = attributes_.data();
  for (std::size_t slot = 0; slot < count; ++slot) {
    if (!list.element(slot, VertexBufferLayout_arrayStride).follow(VertexBufferLayout_attributes)) continue;
    layouts_[slot].attributes = {next, layouts_[slot].attributes.size()};
    next = layouts_[slot].attributes.end();
  }
  buffers = layouts_;
}

void Translation::read_stage(ShaderStage stage, Object state) {
  const bool vertex = stage == ShaderStage::vertex;
  const Place place{vertex ? "/vertex" : "/fragment"};
  const StageSource& source = vertex ? request_.vertex : request_.fragment;
  if (source.module != nullptr) {
    const std::optional<std::string_view> name = state.text(vertex ? VertexState_entryPoint : FragmentState_entryPoint);
    (vertex ? options_.shader : options_.fragment) = source.select(source.module, stage, name.value_or(""));
    if (name == "") refuse(Fault::empty_name, place, "entryPoint", 0);
  }

  const Object list = state.follow(vertex ? VertexState_constants : FragmentState_constants);
  const std::uint64_t count = state.number(vertex ? VertexState_constantCount : FragmentState_constantCount);
  std::vector<PipelineConstant>& constants = constants_[vertex ? 0 : 1];
  if (list && count > max_followed) refuse(Fault::count, place, "constants", count);
  for (std::size_t index = 0; list && count <= max_followed && index < count; ++index) {
    const Object constant = list.element(index, ConstantEntry_key);
    constants.push_back({constant.text(ConstantEntry_key).value_or(""), constant.as<double>(ConstantEntry_value)});
  }
  if (count != 0)
    (vertex ? options_.vertex_constants : options_.fragment_constants) =
        list ? View<PipelineConstant>(constants) : null_list<PipelineConstant>(count);
  vertex
      ? read_buffers(state.follow(VertexState_buffers), static_cast<std::size_t>(state.number(VertexState_bufferCount)))
      : read_targets(state);
}

void Translation::read_descriptor(Object descriptor) {
  read_stage(ShaderStage::vertex, descriptor.inner(RenderPipelineDescriptor_vertex));
  const std::size_t earlier_faults = faults.size();
  options_.targets.reset();
  options_.depth_stencil.reset();
  if (const Object fragment = descriptor.follow(RenderPipelineDescriptor_fragment)) {
    read_stage(ShaderStage::fragment, fragment);
  } else {
    options_.fragment.reset();
  }
  read_primitive(descriptor.inner(RenderPipelineDescriptor_primitive));
  if (const Object state = descriptor.follow(RenderPipelineDescriptor_depthStencil)) read_depth_stencil(state);
  const Object multisample = descriptor.inner(RenderPipelineDescriptor_multisample);
  options_.multisample = {multisample.word(MultisampleState_count), multisample.word(MultisampleState_mask),
                          multisample.number(MultisampleState_alphaToCoverageEnabled) != 0};
  // What could not be read is left out, and must not be reported again as absent.
  options_.complete = faults.size() == earlier_faults;
}

void Translation::read_primitive(Object primitive) {
  const Place place{"/primitive"};
  options_.primitive = {
      choice<Topology>(primitive, PrimitiveState_topology, PrimitiveTopology_PointList, PrimitiveTopology_Undefined,
                       place, "topology")
          .value_or(Topology::triangle_list),
      choice<IndexFormat>(primitive, PrimitiveState_stripIndexFormat, IndexFormat_Uint16, IndexFormat_Undefined, place,
                          "stripIndexFormat"),
      choice<FrontFace>(primitive, PrimitiveState_frontFace, FrontFace_CCW, FrontFace_Undefined, place, "frontFace")
          .value_or(FrontFace::ccw),
      choice<CullMode>(primitive, PrimitiveState_cullMode, CullMode_None, CullMode_Undefined, place, "cullMode")
          .value_or(CullMode::none),
      primitive.number(PrimitiveState_unclippedDepth) != 0};
  // In the older headers, a chained struct has this, as one flag right after its link.
  Object link = primitive.follow(PrimitiveState_nextInChain);
  for (int step = 0; link && step < longest_chain; ++step, link = link.follow(ChainedStruct_next)) {
    if (link.word(ChainedStruct_sType) != header_.values[SType_PrimitiveDepthClipControl]) continue;
    const Object flag = link.at(header_.members[ChainedStruct_next].struct_size);
    options_.primitive.unclipped_depth =
        flag.first_number(header_.members[MultisampleState_alphaToCoverageEnabled].size) != 0;
  }
}

StencilFaceState Translation::read_face(Object face, Place place) {
  const auto operation = [&](Member member, std::string_view name) {
    return choice<StencilOperation>(face, member, StencilOperation_Keep, StencilOperation_Undefined, place, name)
        .value_or(StencilOperation::keep);
  };
  return {choice<CompareFunction>(face, StencilFaceState_compare, CompareFunction_Never, CompareFunction_Undefined,
                                  place, "compare")
              .value_or(CompareFunction::always),
          operation(StencilFaceState_failOp, "failOp"), operation(StencilFaceState_depthFailOp, "depthFailOp"),
          operation(StencilFaceState_passOp, "passOp")};
}

void Translation::read_depth_stencil(Object state) {
  const Place place{"/depthStencil"};
  // `WGPUOptionalBool` came with `WGPUStringView`, and is false, true or undefined. Before it this was a flag.
  const std::uint64_t writes = state.number(DepthStencilState_depthWriteEnabled);
  const bool is_optional = has(header_, BufferBindingType_BindingNotUsed);
  if (is_optional && writes > 2) refuse(Fault::number, place, "depthWriteEnabled", writes);
  options_.depth_stencil = {texture_format(state, DepthStencilState_format, place, "format"),
                            is_optional && writes > 1 ? std::nullopt : std::optional(writes != 0),
                            choice<CompareFunction>(state, DepthStencilState_depthCompare, CompareFunction_Never,
                                                    CompareFunction_Undefined, place, "depthCompare"),
                            read_face(state.inner(DepthStencilState_stencilFront), {"/depthStencil/stencilFront"}),
                            read_face(state.inner(DepthStencilState_stencilBack), {"/depthStencil/stencilBack"}),
                            state.word(DepthStencilState_stencilReadMask),
                            state.word(DepthStencilState_stencilWriteMask),
                            state.as<std::int32_t>(DepthStencilState_depthBias),
                            state.as<float>(DepthStencilState_depthBiasSlopeScale),
                            state.as<float>(DepthStencilState_depthBiasClamp)};
}

BlendComponent Translation::read_blend(Object component, Place place) {
  const auto factor = [&](Member member, std::string_view name) {
    return choice<BlendFactor>(component, member, BlendFactor_Zero, BlendFactor_Undefined, place, name);
  };
  return {choice<BlendOperation>(component, BlendComponent_operation, BlendOperation_Add, BlendOperation_Undefined,
                                 place, "operation")
              .value_or(BlendOperation::add),
          factor(BlendComponent_srcFactor, "srcFactor").value_or(BlendFactor::one),
          factor(BlendComponent_dstFactor, "dstFactor").value_or(BlendFactor::zero)};
}

void Translation::read_targets(Object fragment) {
  const Object list = fragment.follow(FragmentState_targets);
  const std::uint64_t count = fragment.number(FragmentState_targetCount);
  if (count > max_followed || (!list && count != 0))
    return refuse(list ? Fault::count : Fault::null_pointer, {"/fragment"}, "targets", count);
  targets_.reserve(static_cast<std::size_t>(count));
  for (std::size_t index = 0; index < count; ++index) {
    const Object given = list.element(index, ColorTargetState_format);
    ColorTarget& target = targets_.emplace_back(
        ColorTarget{texture_format(given, ColorTargetState_format, {"/fragment/targets/{}", index}, "format"),
                    given.word(ColorTargetState_writeMask)});
    target.unused = target.format.empty();
    if (const Object blend = given.follow(ColorTargetState_blend)) {
      target.blend = {read_blend(blend.inner(BlendState_color), {"/fragment/targets/{}/blend/color", index}),
                      read_blend(blend.inner(BlendState_alpha), {"/fragment/targets/{}/blend/alpha", index})};
    }
  }
  options_.targets.emplace(targets_);
}

/// Unset for an entry that an extension gives a meaning which vertexlint does not know, and after a fault.
std::optional<BindGroupLayoutEntry> Translation::read_entry(Object entry, Place place) {
  const std::size_t earlier_faults = faults.size();
  const Object buffer = entry.inner(BindGroupLayoutEntry_buffer);
  const Object texture = entry.inner(BindGroupLayoutEntry_texture);
  const Object storage = entry.inner(BindGroupLayoutEntry_storageTexture);
  const auto dimension = [&](Object object, Member member, std::string_view name) {
    return choice<ViewDimension>(object, member, TextureViewDimension_1D, TextureViewDimension_Undefined, place, name)
        .value_or(ViewDimension::d2);
  };
  BindGroupLayoutEntry result{entry.word(BindGroupLayoutEntry_binding), entry.word(BindGroupLayoutEntry_visibility)};
  result.buffer = {binding_kind<BufferBindingType>(buffer, BufferBindingLayout_type, BufferBindingType_BindingNotUsed,
                                                   BufferBindingType_Undefined, place, "buffer/type"),
                   buffer.number(BufferBindingLayout_hasDynamicOffset) != 0,
                   buffer.number(BufferBindingLayout_minBindingSize)};
  result.sampler = {binding_kind<SamplerBindingType>(entry.inner(BindGroupLayoutEntry_sampler),
                                                     SamplerBindingLayout_type, SamplerBindingType_BindingNotUsed,
                                                     SamplerBindingType_Undefined, place, "sampler/type")};
  const auto sample_type =
      binding_kind<TextureSampleType>(texture, TextureBindingLayout_sampleType, TextureSampleType_BindingNotUsed,
                                      TextureSampleType_Undefined, place, "texture/sampleType");
  if (sample_type != TextureSampleType::unused) {
    result.texture = {sample_type, dimension(texture, TextureBindingLayout_viewDimension, "texture/viewDimension"),
                      texture.number(TextureBindingLayout_multisampled) != 0};
  }
  const auto access = binding_kind<StorageTextureAccess>(
      storage, StorageTextureBindingLayout_access, StorageTextureAccess_BindingNotUsed, StorageTextureAccess_Undefined,
      place, "storageTexture/access");
  if (access != StorageTextureAccess::unused) {
    result.storage_texture = {
        access, texture_format(storage, StorageTextureBindingLayout_format, place, "storageTexture/format"),
        dimension(storage, StorageTextureBindingLayout_viewDimension, "storageTexture/viewDimension")};
  }

  const bool has_kind = result.buffer.type != BufferBindingType::unused ||
                        result.sampler.type != SamplerBindingType::unused || sample_type != TextureSampleType::unused ||
                        access != StorageTextureAccess::unused;
  const Object first = entry.follow(BindGroupLayoutEntry_nextInChain);
  Object link = first;
  for (int step = 0; link && step < longest_chain; ++step, link = link.follow(ChainedStruct_next)) {
    result.external_texture =
        result.external_texture || link.word(ChainedStruct_sType) == header_.values[SType_ExternalTextureBindingLayout];
  }
  const bool is_extension =
      (first && !has_kind && !result.external_texture) || entry.number(BindGroupLayoutEntry_bindingArraySize) > 1;
  return is_extension || faults.size() != earlier_faults ? std::nullopt : std::optional(result);
}

void Translation::read_groups(View<const void*> groups) {
  entries_.resize(groups.size());
  groups_.resize(groups.size());
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Object group(header_, groups[index]);
    groups_[index].unused = !group;
    if (!group) continue;
    const Object list = group.follow(BindGroupLayoutDescriptor_entries);
    const std::uint64_t count = group.number(BindGroupLayoutDescriptor_entryCount);
    if (count > max_followed || (!list && count != 0)) {
      refuse(list ? Fault::count : Fault::null_pointer, {"/layout/bindGroupLayouts/{}", index}, "entries", count);
      continue;
    }
    entries_[index].reserve(static_cast<std::size_t>(count));
    for (std::size_t at = 0; at < count; ++at) {
      const auto entry = read_entry(list.element(at, BindGroupLayoutEntry_binding),
                                    {"/layout/bindGroupLayouts/{}/entries/{}", index, at});
      if (entry) entries_[index].push_back(*entry);
    }
    // Without one of its entries, a group would seem to lack a binding. So it is left unchecked.
    if (entries_[index].size() == count) groups_[index].entries.emplace(entries_[index]);
  }
  options_.layout = PipelineLayout{groups_};
}

}  // namespace vertexlint::detail::webgpu
