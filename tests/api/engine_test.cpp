// Uses the public calls for an engine's own structs and shader strings. Those that need a webgpu.h are in
// tests/adapters.
#include <vertexlint/byte_map.hpp>
#include <vertexlint/static_wgsl.hpp>

#include "../support/testing.hpp"

namespace engine_api {

using namespace vertexlint;  // NOLINT(google-build-using-namespace): the list is easier to read without prefixes.

struct Vertex {
  float at[2];
};
struct Instance {
  std::uint32_t paint;
};

constexpr char common[] = "struct Whole { at: vec2f }";
constexpr const char* source =
    "@vertex fn vs(@location(0) at: vec2f, @location(1) tint: vec4f) -> @builtin(position) vec4f {} @fragment fn fs() "
    "{}";
constexpr auto& shader = static_wgsl<common, source>;

// clang-format off
constexpr auto vertex = VERTEXLINT_STRUCT(Vertex, at);
constexpr auto instance = VERTEXLINT_STRUCT(Instance, paint).per_instance().as("paint", VertexFormat::unorm8x4).rename("paint", "tint");
constexpr auto layouts = layout_by_name(shader.vertex(), vertex, instance);
static_assert(layouts.size() == 2 && layouts[1].step_mode == VertexStepMode::instance && is_valid(layouts, {.fragment = shader.fragment("fs")}));
VERTEXLINT_ASSERT_FITS(layouts, shader.vertex("vs"), no_struct, instance, Options{});
VERTEXLINT_ASSERT_FITS(vertex, shader.type("Whole"));

[[maybe_unused]] void structs(const ShaderModule& module, const Report& report) {
  const auto pin = [](const auto&...) {};
  pin(MemberType{.scalar = {}, .scalar_size = 0, .rows = 0, .columns = 0, .column_stride = 0, .length = 0, .stride = 0, .format = {}},
      StructMember{.name = "", .offset = 0, .size = 0, .type = {}},
      StructLayout{.name = "", .size = 0, .members = {}, .step_mode = {}, .unused = false}, StructLayout(vertex), Options{.structs = {}},
      ShaderMember{.name = "", .type_name = "", .offset = 0, .size = 0, .align = 0, .type = {}, .runtime_sized = false, .range = {}},
      ShaderStruct{.name = "", .size = 0, .align = 0, .members = {}, .is_element = false, .range = {}},
      MappedAttribute{.member_type = "", .member_size = 0}, BufferMap{.struct_align = 0}, map_bytes(module.type("")), module.structs(),
      report.clean(), validate(vertex, module.type("")), validate(layouts), validate(layouts, module, vertex, instance, {.device = {}}));
}

static_assert(ScalarKind{0} == ScalarKind::unknown && ScalarKind{1} == ScalarKind::floating && ScalarKind{2} == ScalarKind::sint &&
              ScalarKind{3} == ScalarKind::uint && ScalarKind{4} == ScalarKind::boolean && ScalarKind{5} == ScalarKind::byte);
static_assert(name(Rule::type_not_found) == "type-not-found" && name(Rule::unevaluated_size) == "unevaluated-size" &&
              name(Rule::struct_mismatch) == "struct-mismatch" && name(Rule::partial_shader) == "partial-shader");
// clang-format on

}  // namespace engine_api
