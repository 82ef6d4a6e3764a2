#include "translation.hpp"

#include <fmt/format.h>

#include "vertexlint/detail/tables/texture_formats.hpp"

namespace vertexlint::detail::webgpu {
namespace {

using Fault = ForeignValue::Kind;

/// A count that was never set can be any number, and must not be followed. No pipeline comes near this.
constexpr std::uint64_t max_followed = 65'536;

static_assert(TextureFormat_Undefined - TextureFormat_R8Unorm == std::size(textures::formats));

/// webgpu.h keeps a block of numbers for each implementation, from 0x00020000 for compatibility mode to 0x00060000.
bool is_implementations_own(std::int64_t number) {
  return number >= 0x20000 && number < 0x70000 && (number & 0xFF00) == 0;
}

/// A list with a null pointer is handed on as it is, for the rules to report.
template <class Item>
View<Item> null_list(std::uint64_t count) {
  return {nullptr, static_cast<std::size_t>(count)};
}

}  // namespace

void add_chained_limits(const Header& header, const void* chain, Limits& limits) {
  // Filling the struct with ones is a short way to leave every limit undefined, and it fills this pointer too.
  if (reinterpret_cast<std::uintptr_t>(chain) == ~std::uintptr_t{0}) return;
  const Object link = Object(header, chain).find_link(SType_CompatibilityModeLimits);
  std::size_t offset = 0;
  for (const auto member :
       {&Limits::max_storage_buffers_in_vertex_stage, &Limits::max_storage_textures_in_vertex_stage,
        &Limits::max_storage_buffers_in_fragment_stage, &Limits::max_storage_textures_in_fragment_stage}) {
    // Here 0 is a real limit, and the default in the vertex stage.
    const auto value =
        link ? static_cast<std::uint32_t>(link.past_link().at(offset).first_number(4)) : ~std::uint32_t{0};
    if (value != ~std::uint32_t{0}) limits.*member = value;
    offset += 4;
  }
}

Limits limits_in(const Header& header, const void* address) {
  const Object limits(header, address);
  Limits result;
  const vertexlint_detail_member* place = header.limits;
  for_each_limit([&](std::string_view name, auto /*member*/) {
    const std::uint64_t value = limits.at(place->offset).first_number(place->size);
    if (is_given(value, place++->size)) set_limit(result, name, value);
  });
  if (header.members[Limits_nextInChain].size != 0)
    add_chained_limits(header, limits.as<const void*>(Limits_nextInChain), result);
  return result;
}

Translation::Translation(const Request& request, Options& options)
    : request_(request), header_(request.header), options_(options) {
  const Object subject(header_, request.subject);
  // A list of features says all that the device has.
  if (header_.is_native != 0 && !options.device.features) options.device.native = true;
  if (request.kind == Request::Kind::buffers) {
    read_buffers(subject, request.count);
    if (request.vertex.module != nullptr)
      options.shader = request.vertex.select(request.vertex.module, ShaderStage::vertex, {});
  } else if (request.kind == Request::Kind::vertex_state) {
    read_stage(ShaderStage::vertex, subject);
  } else if (request.kind == Request::Kind::descriptor) {
    read_descriptor(subject);
  } else if (request.kind == Request::Kind::compute) {
    read_stage(ShaderStage::compute, subject.inner(ComputePipelineDescriptor_compute));
    options.complete = options.compute.has_value();
  } else {
    has_buffers = false;
  }
  if (request.groups) read_groups(*request.groups);
}

void Translation::refuse(Fault kind, Place place, std::string_view member, std::uint64_t number, std::size_t slot) {
  if (kind == Fault::undefined && !options_.levels.reported().contains(Rule::portability)) return;
  unread_ += kind == Fault::undefined ? 0 : 1;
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
  if (is_implementations_own(number) &&
      !index_of(header_, TextureFormat_R8Unorm, TextureFormat_Undefined, object.number(member))) {
    refuse(Fault::own_format, place, name, object.number(member));
    return {};
  }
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
    if (mode == header_.values[VertexStepMode_Undefined] && listed != 0)
      refuse(Fault::undefined, {"/vertex/buffers/{}", slot}, "stepMode", mode, slot);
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
  const Place place{stage == ShaderStage::vertex     ? "/vertex"
                    : stage == ShaderStage::fragment ? "/fragment"
                                                     : "/compute"};
  const StageSource& source = stage == ShaderStage::fragment ? request_.fragment : request_.vertex;
  // In every header, the states of the three stages begin with the same members.
  if (source.module != nullptr) {
    const std::optional<std::string_view> name = state.text(VertexState_entryPoint);
    entry_point_of(options_, stage) = source.select(source.module, stage, name.value_or(""));
    if (name == "") refuse(Fault::empty_name, place, "entryPoint", 0);
  }
  const Object list = state.follow(VertexState_constants);
  const std::uint64_t count = state.number(VertexState_constantCount);
  std::vector<PipelineConstant>& constants = constants_[static_cast<std::size_t>(stage)];
  if (list && count > max_followed) refuse(Fault::count, place, "constants", count);
  for (std::size_t index = 0; list && count <= max_followed && index < count; ++index) {
    const Object constant = list.element(index, ConstantEntry_key);
    constants.push_back({constant.text(ConstantEntry_key).value_or(""), constant.as<double>(ConstantEntry_value)});
  }
  if (count != 0)
    constants_of(options_, stage) = list ? View<PipelineConstant>(constants) : null_list<PipelineConstant>(count);
  if (stage == ShaderStage::fragment) read_targets(state);
  if (stage == ShaderStage::vertex)
    read_buffers(state.follow(VertexState_buffers), static_cast<std::size_t>(state.number(VertexState_bufferCount)));
}

void Translation::read_descriptor(Object descriptor) {
  read_stage(ShaderStage::vertex, descriptor.inner(RenderPipelineDescriptor_vertex));
  const std::size_t earlier_faults = unread_;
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
  options_.complete = unread_ == earlier_faults;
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
  if (const Object link = primitive.follow(PrimitiveState_nextInChain).find_link(SType_PrimitiveDepthClipControl)) {
    options_.primitive.unclipped_depth =
        link.past_link().first_number(header_.members[MultisampleState_alphaToCoverageEnabled].size) != 0;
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
      if (given.word(ColorTargetState_format) == header_.values[TextureFormat_Undefined])
        refuse(Fault::blend_without_format, {"/fragment/targets/{}", index}, "blend", 0);
      target.blend = {read_blend(blend.inner(BlendState_color), {"/fragment/targets/{}/blend/color", index}),
                      read_blend(blend.inner(BlendState_alpha), {"/fragment/targets/{}/blend/alpha", index})};
    }
  }
  options_.targets.emplace(targets_);
}

/// The entry is `unchecked` if an extension gives it a meaning that vertexlint does not know, and after a fault.
BindGroupLayoutEntry Translation::read_entry(Object entry, Place place) {
  const std::size_t earlier_faults = unread_;
  const Object buffer = entry.inner(BindGroupLayoutEntry_buffer);
  const Object texture = entry.inner(BindGroupLayoutEntry_texture);
  const Object storage = entry.inner(BindGroupLayoutEntry_storageTexture);
  const auto dimension = [&](Object object, Member member, std::string_view name) {
    if (object.word(member) == header_.values[TextureViewDimension_Undefined]) refuse(Fault::undefined, place, name, 0);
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
  result.external_texture = static_cast<bool>(first.find_link(SType_ExternalTextureBindingLayout));
  const std::uint64_t array_size = entry.number(BindGroupLayoutEntry_bindingArraySize);
  if (array_size > 1 && result.buffer.type != BufferBindingType::unused && !options_.device.native) {
    refuse(Fault::array_of_buffers, place, "bindingArraySize", array_size);
  } else if (array_size > 1 || (first && !result.external_texture && (!has_kind || options_.device.native))) {
    refuse(Fault::own_entry, place, array_size > 1 ? "bindingArraySize" : "nextInChain", array_size);
  }
  return unread_ == earlier_faults ? result : BindGroupLayoutEntry{.binding = result.binding, .unchecked = true};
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
      entries_[index].push_back(read_entry(list.element(at, BindGroupLayoutEntry_binding),
                                           {"/layout/bindGroupLayouts/{}/entries/{}", index, at}));
    }
    groups_[index].entries.emplace(entries_[index]);
  }
  options_.layout = PipelineLayout{groups_, options_.layout ? options_.layout->immediate_size : std::nullopt};
}

}  // namespace vertexlint::detail::webgpu
