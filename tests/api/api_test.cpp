// Uses the public calls for layouts, shaders, documents and meshes as a program would. docs/library.md is the list of
// them.
#include <vertexlint/byte_map.hpp>
#include <vertexlint/core/input_limits.hpp>
#include <vertexlint/decode.hpp>
#include <vertexlint/editor.hpp>
#include <vertexlint/gltf.hpp>
#include <vertexlint/output.hpp>
#include <vertexlint/plan.hpp>
#include <vertexlint/webgl.hpp>

#include "../support/testing.hpp"

namespace api {

using namespace vertexlint;  // NOLINT(google-build-using-namespace): the list is easier to read without prefixes.
using std::size_t, std::span, std::string, std::string_view, std::uint32_t, std::uint64_t, std::vector;

// Designated initialisers pin the members and their order.
// clang-format off
[[maybe_unused]] void structs() {
  const auto pin = [](const auto&...) {};
  pin(VertexAttribute{.format = {}, .offset = uint64_t{1} << 40, .shader_location = 0, .label = "", .allow = {}},
      VertexBufferLayout{.array_stride = uint64_t{1} << 40, .step_mode = {}, .attributes = {}, .label = "", .allow = {}, .unused = false},
      FormatInfo{.name = {}, .format = {}, .size = 0, .components = 0, .encoding = {}}.alignment(), FormatInfo{}.family(),
      RuleInfo{.rule = {}, .name = {}, .kind = {}, .summary = {}}.is_refusal(),
      Limits{.max_vertex_buffers = 1, .max_vertex_attributes = 1, .max_vertex_buffer_array_stride = 1, .max_inter_stage_shader_variables = 1, .max_color_attachments = 1},
      Device{.limits = {}, .features = FeatureSet{}, .feature_level = {}},
      ShaderType{.scalar = {}, .components = 1}.family(), SourceRange{.begin = 0, .end = 0},
      ShaderVariable{.name = "", .location = 0, .type = {}, .interpolation = {}, .sampling = {}, .blend_source = 0, .range = {}},
      EntryPoint{.name = "", .stage = {}, .inputs = {}, .outputs = {}, .builtin_inputs = BuiltinSet{}, .builtin_outputs = {}, .clip_distances = 0, .features = {}, .range = {}},
      PrimitiveState{.topology = {}, .strip_index_format = IndexFormat{}},
      BufferBinding{.buffer_size = 0, .offset = 0, .size = 0, .label = "", .unbound = false},
      Draw{.vertex_buffers = {}, .index_buffer = {}, .index_format = {}, .index_data = {}, .vertex_count = 0, .index_count = 0, .instance_count = 0, .first_vertex = 0, .first_index = 0, .base_vertex = -1, .first_instance = 0, .label = ""},
      ColorTarget{.format = "", .write_mask = 0, .unused = false},
      Options{.shader = {}, .device = {}, .levels = {}, .data = {}, .fragment = {}, .targets = {}, .primitive = {}, .draws = {}},
      unused_slot, unbound_slot, unused_target, version, max_text_size, max_gltf_json_size, glb_header_size,
      Levels().allow(RuleSet{}).warn({}).deny({}).reported().contains(Rule{}), Levels().errors().empty(),
      StaticLayout<1>{.array_stride = 0, .step_mode = {}, .attributes = {}, .label = "", .allow = {}}.per_instance().at(0), PackedFormat(VertexFormat{}, ""));
  pin(Source{.name = "", .text = ""}, NamedValue{.name = "", .value = 0},
      Location{.file = "", .line = 0, .column = 0, .end_line = 0, .end_column = 0, .offset = 0, .end_offset = 0, .excerpt = "", .caret = ""},
      Related{.message = "", .pointer = "", .location = {}}, TextEdit{.location = {}, .replacement = ""},
      LayoutChange{.member = {}, .buffer = 0, .attribute = 0, .value = 0}, Fix{.title = "", .safe = false, .changes = {}, .edits = {}},
      Diagnostic{.rule = {}, .severity = {}, .message = "", .help = "", .pointer = "", .buffer = 0, .attribute = 0, .location = {}, .values = {}, .related = {}, .fixes = {}},
      Report{.path = "", .diagnostics = {}, .omitted = 0, .verdict = {}}.ok(), Report{}.has({}));
  pin(Stage{.files = {}, .code = "", .entry_point = "", .module = {}}, SlotBinding{.buffer = "", .offset = 0},
      Pipeline{.label = "", .buffers = Layouts(), .vertex = {}, .fragment = {}, .targets = Owned<ColorTarget>(), .primitive = {}, .device = {}, .data = {}, .draws = Owned<Draw>(), .bindings = {}, .allow = {}},
      ShaderText{.text = "", .problem = "", .past_limit = false}, ShaderCache().paths(), Document{.pipelines = {}, .report = {}},
      DocumentOptions{.load_shader = {}, .levels = {}, .shader_paths = {}, .entry_point = "", .limits = {}, .feature_level = {}, .cache = {}, .normalize_path = {}},
      GltfMapping{.semantic = "", .input = ""}, GltfImport{.pipelines = {}, .primitives = {}, .report = {}},
      GltfOptions{.shader = {}, .device = {}, .levels = {}, .mapping = {}, .pipeline = {}, .morph_targets = false, .instancing = false},
      GltfPrimitive{.mesh = 0, .primitive = 0, .node = 0, .pipeline = 0, .draw = 0, .buffer_views = {}, .index_view = 0},
      WebGlAttribute{.index = 0, .size = 0, .type = 0, .normalized = false, .stride = 0, .offset = 0, .buffer = 0, .divisor = 0, .integer = false, .label = ""},
      WebGlBinding{.buffer = 0, .offset = 0}, WebGlImport{.buffers = {}, .bindings = {}, .report = {}},
      PlanAttribute{.format = {}, .shader_location = 0, .label = "", .step_mode = {}}, PlanOptions{.streams = {}, .device = {}, .passes = {}}, Plan{.buffers = {}, .report = {}},
      DecodedAttribute{.buffer = 0, .attribute = 0, .shader_location = 0, .offset = 0, .value = Components{}},
      MappedAttribute{.label = "", .format = {}, .offset = 0, .shader_location = 0, .input_name = "", .input_type = {}},
      ByteRun{.begin = 0, .end = 0, .attributes = {}, .components = "", .overrun = false},
      BufferMap{.label = "", .array_stride = 0, .step_mode = {}, .unused = false, .attributes = {}, .runs = {}}, ByteMap{.buffers = {}, .has_shader = false, .omitted = 0},
      AttributeInfo{.location = {}, .buffer = 0, .index = 0, .attribute = {}, .input = {}, .description = ""});
}

[[maybe_unused]] void functions(BufferLayouts buffers, const Options& options, const Report& report, const Fix& fix, const ShaderModule& module,
                                const Pipeline& pipeline, Source source, const EntryPoint& entry, span<const std::byte> bytes) {
  const auto pin = [](const auto&...) {};
  pin(is_valid(buffers), is_valid(buffers, options), is_valid(buffers[0], options), validate(buffers), validate(buffers[0], options),
      is_valid({buffers[0], unused_slot}), validate({.array_stride = 4}), validate({}, options), ShaderModule(), read_wgsl({source, source}),
      required_size(buffers[0], 1), LayoutHash()(buffers), LayoutEqual()(buffers, buffers), Layouts(buffers).size(), Layouts{buffers[0], unused_slot}.size(),
      info(VertexFormat{}), info(Rule{}), parse_format(""), parse_rule(""), find_format(Encoding{}, 1, 1), name(ShaderType{}),
      to_string(report), to_string(report, Color::ansi), to_string(report.diagnostics[0], Color::off), apply_fix(fix, buffers), apply_fix(fix, source.text),
      read_wgsl(source.text, source.name), read_wgsl(span(&source, 1)), module.report(options.levels), module.report(options.levels, options.device),
      module.entry_points(), module.vertex(""), module.fragment(""), module.locate({}), module.source_names(),
      check_document(source, DocumentOptions{}), read_document(source, DocumentOptions{}), write_document(pipeline), write_document(span(&pipeline, 1)),
      options_of(pipeline, options.levels), is_pipeline_document(source), attribute_at(source, 0, DocumentOptions{}),
      to_json(span(&report, 1)), to_sarif(span(&report, 1)), to_json(span(&module, 1), options.levels), to_string(module), to_cpp(span(&module, 1), ""), explain(Rule{}),
      check_gltf(source, GltfOptions{}), import_gltf(source, GltfOptions{}), glb_metadata_size(source.text),
      import_webgl(source, options), import_webgl(span<const WebGlAttribute>(), options),
      plan_layout(attributes_for(entry), PlanOptions{}), attributes_for(span(&entry, 1)), bytes_per_vertex(buffers, entry),
      decode(VertexFormat{}, bytes), decode(buffers, span(&bytes, 1), 0, 0), decode(buffers, ByteReader(), 0, 0),
      to_string(map_bytes(buffers, entry), Color::off), to_svg(ByteMap{}));
}

struct Pair { float first, second; };
struct Packed { uint32_t bits; };
struct Vertex { Pair position; Packed color; std::uint16_t uv[2]; };
}  // namespace api
template <> struct vertexlint::VertexTraits<api::Pair> { using Element = float; static constexpr std::size_t count = 2; };
template <> struct vertexlint::VertexTraits<api::Packed> { static constexpr VertexFormat format = VertexFormat::unorm8x4; };
namespace api {

constexpr StaticLayout<3> from_struct = layout_of(VERTEXLINT_MEMBER(Vertex, position).at(1), VERTEXLINT_MEMBER(Vertex, color),
                                                  VERTEXLINT_MEMBER_AS(Vertex, uv, VertexFormat::unorm16x2));
constexpr StaticLayout<2> packed = pack({VertexFormat::unorm8x2, {VertexFormat::float32x3, "position"}});
constexpr VertexBufferLayout converted[] = {from_struct};
static_assert(is_valid(packed) && is_valid(packed, {}) && all_formats[0].size == 1 && all_rules[0].rule == Rule{});
VERTEXLINT_STATIC_ASSERT(from_struct);
VERTEXLINT_STATIC_ASSERT(converted, {.device = {}});
VERTEXLINT_STATIC_ASSERT(converted[0], Options{});
VERTEXLINT_STATIC_ASSERT({converted[0], unused_slot});

[[maybe_unused]] void containers(View<VertexAttribute> view, const Layouts& owned, RuleSet rules, std::ostream& stream) {
  const auto pin = [](const auto&...) {};
  pin(View<VertexAttribute>(view.data(), view.size()), view.empty(), view.begin(), view.end(), view[0], owned.data(), owned.empty(),
      owned.begin(), owned.end(), owned[0], rules | rules, rules & rules, rules - rules, rules == rules, rules |= Rule{}, EnumSet<Rule>(rules),
      validate(packed), validate(packed, {}), stream << Report{});
}

template <class Enum>
constexpr bool count_from(unsigned first, std::initializer_list<Enum> values) {
  return std::all_of(values.begin(), values.end(), [&](Enum value) { return static_cast<unsigned>(value) == first++; });
}
using Member = LayoutChange::Member;
static_assert(count_from(0, {Encoding::uint, Encoding::sint, Encoding::unorm, Encoding::snorm, Encoding::floating}));
static_assert(count_from(0, {Family::floating, Family::uint, Family::sint}));
static_assert(count_from(0, {ScalarType::f32, ScalarType::f16, ScalarType::u32, ScalarType::i32}));
static_assert(count_from(0, {Member::array_stride, Member::step_mode, Member::format, Member::offset, Member::shader_location}));
static_assert(count_from(0, {Color::off, Color::ansi}));

/// Requires each enumerator to have the next value, and to be spelled like its name with underscores.
template <class Enum>
void pin_enumerators(const string& list, std::initializer_list<Enum> values, unsigned first = 0) {
  CHECK(count_from(first, values));
  string names;
  for (const Enum value : values) names.append(names.empty() ? "" : ", ").append(name(value));
  CHECK(names.find('_') == (std::is_same_v<Enum, Builtin> ? list.find('_') : string::npos));
  std::replace(names.begin(), names.end(), '-', '_');
  CHECK(names == list);
}

#define PIN(Enum, first, ...)                              \
  {                                                        \
    using enum Enum;                                       \
    pin_enumerators(#__VA_ARGS__, {__VA_ARGS__}, (first)); \
  }

TEST_CASE("public enumerators keep their names and values") {
  PIN(Rule, 0, stride_alignment, stride_limit, offset_alignment, attribute_out_of_bounds, location_limit, duplicate_location,
      too_many_buffers, too_many_attributes, unknown_format, missing_attribute, type_mismatch, entry_point, missing_feature,
      interstage_missing, interstage_type, interstage_interpolation, interstage_limit, target_mismatch, binding_missing,
      binding_alignment, binding_out_of_bounds, draw_out_of_bounds, strip_index_format, gltf_format, gltf_needs_decoding,
      gltf_index_format, gltf_topology, webgl_unsupported, invalid_value, invalid_document, invalid_shader, shader_not_found,
      unevaluated_location, input_limit, attribute_overlap, zero_stride, name_mismatch, step_mode_mismatch, data_mismatch,
      index_out_of_range, unknown_key, byte_order_mark, partial_element, portability, unused_attribute, component_filled)
  PIN(VertexFormat, 1, uint8, uint8x2, uint8x4, sint8, sint8x2, sint8x4, unorm8, unorm8x2, unorm8x4, snorm8, snorm8x2, snorm8x4,
      uint16, uint16x2, uint16x4, sint16, sint16x2, sint16x4, unorm16, unorm16x2, unorm16x4, snorm16, snorm16x2, snorm16x4,
      float16, float16x2, float16x4, float32, float32x2, float32x3, float32x4, uint32, uint32x2, uint32x3, uint32x4, sint32,
      sint32x2, sint32x3, sint32x4, unorm10_10_10_2, unorm8x4_bgra, snorm10_10_10_2)
  PIN(Builtin, 0, vertex_index, instance_index, position, clip_distances, front_facing, frag_depth, primitive_index, sample_index,
      sample_mask, subgroup_invocation_id, subgroup_size, subgroup_id, num_subgroups, local_invocation_id, local_invocation_index,
      global_invocation_id, global_invocation_index, workgroup_id, workgroup_index, num_workgroups)
  PIN(Feature, 0, shader_f16, clip_distances, dual_source_blending, subgroups, primitive_index, subgroup_size_control,
      atomic_vec2u_min_max, rg11b10ufloat_renderable, texture_formats_tier1, texture_formats_tier2)
  PIN(VertexStepMode, 0, vertex, instance)
  PIN(FeatureLevel, 0, core, compatibility)
  PIN(ShaderStage, 0, vertex, fragment, compute)
  PIN(Interpolation, 0, perspective, linear, flat)
  PIN(Sampling, 0, unspecified, center, centroid, sample, first, either)
  PIN(Topology, 0, point_list, line_list, line_strip, triangle_list, triangle_strip)
  PIN(IndexFormat, 0, uint16, uint32)
  PIN(Severity, 0, error, warning)
  PIN(Verdict, 0, accepted, refused, unknown)
  PIN(Streams, 0, interleaved, separate, position_split)
}
// clang-format on

}  // namespace api
