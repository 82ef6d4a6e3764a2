#include <vertexlint/core/struct.hpp>
#include <vertexlint/detail/rules/cause.hpp>
#if __has_include(<catch2/catch_template_test_macros.hpp>)
#include <catch2/catch_template_test_macros.hpp>
#endif

#include "../support/testing.hpp"

namespace struct_fit {

struct Vec3 {
  float x, y, z;
};
struct alignas(16) SimdVec3 {
  float x, y, z;
};
struct Mat4 {
  float cells[16];
};
template <class T>
struct Holder {
  T value;
  float rest[4];
};

struct Vertex {
  float position[3];
  Vec3 normal;
  float uv[2];
};
constexpr auto vertex = VERTEXLINT_STRUCT(Vertex, position, normal, uv);

/// The rules that `attributes` break, in a slot of `type`.
std::string rules_with(const vl::StructLayout& type, const std::vector<vl::VertexAttribute>& attributes,
                       std::string_view inputs) {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader(inputs));
  return rules_of(type.size, attributes, {.shader = module.vertex(), .structs = {&type, 1}});
}

template <class T>
bool fits(Format format, std::string_view input) {
  static constexpr auto holder = VERTEXLINT_STRUCT(Holder<T>, value, rest);
  const std::string rules = rules_with(holder, {{format}}, fmt::format("@location(0) {}", input));
  CHECK((rules.empty() || rules == "data-mismatch"));
  return rules.empty();
}

constexpr vl::ShaderVariable inputs[] = {{"inPos", 0, {vl::ScalarType::f32, 3}},
                                         {"inNormal", 1, {vl::ScalarType::f32, 3}},
                                         {"texCoord0", 2, {vl::ScalarType::f32, 2}}};
constexpr auto right = vl::pack({Format::float32x3, Format::float32x3, Format::float32x2});

template <class Change>
constexpr vl::detail::MainFinding main_finding_after(Change change) {
  auto layout = right;
  std::size_t count = 3;
  change(layout, count);
  const vl::VertexBufferLayout buffers[] = {{layout.array_stride, layout.step_mode, {&layout.attributes[0], count}}};
  const vl::StructLayout structs[] = {vertex};
  const vl::Options options{.shader = vl::EntryPoint{.inputs = inputs}, .structs = structs};
  return vl::detail::main_finding(buffers, options, options.levels.reported());
}

constexpr bool says(const vl::detail::MainFinding& main, Rule rule, std::size_t member, std::size_t input,
                    vl::detail::Remedy remedy, auto value) {
  return main.found && main.finding.rule == rule && main.finding.buffer == 0 && main.member == member &&
         main.finding.input == input && main.remedy == remedy && main.value == static_cast<std::uint64_t>(value);
}

using vl::detail::none;
using vl::detail::Remedy;

static_assert(!main_finding_after([](auto& /*layout*/, auto& /*count*/) {}).found);
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) { layout.array_stride = 8; }),
                   Rule::data_mismatch, none, none, Remedy::stride, 32));
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) { layout.attributes[1].offset = 3; }),
                   Rule::data_mismatch, 1, 1, Remedy::offset, 12));
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) {
                     layout.attributes[1].format = Format::float32x2;
                   }),
                   Rule::data_mismatch, 1, 1, Remedy::format, Format::float32x3));
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) { layout.attributes[2].format = {}; }),
                   Rule::unknown_format, 2, 2, Remedy::format, Format::float32x2));
static_assert(says(main_finding_after([](auto& /*layout*/, auto& count) { count = 2; }), Rule::missing_attribute, 2, 2,
                   Remedy::offset, 24));
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) { layout.attributes[2].shader_location = 5; }),
                   Rule::missing_attribute, 2, 2, Remedy::location, 2));
static_assert(says(main_finding_after([](auto& layout, auto& /*count*/) {
                     std::swap(layout.attributes[0].shader_location, layout.attributes[1].shader_location);
                   }),
                   Rule::name_mismatch, 0, 0, Remedy::location, 0));

TEST_CASE("a C++ type says how many bytes there are, and only sometimes what they mean") {
  CHECK(fits<unsigned char[4]>(Format::unorm8x4, "a: vec4f"));
  CHECK(fits<std::uint32_t>(Format::unorm8x4, "a: vec4f"));
  CHECK(fits<std::uint32_t>(Format::unorm10_10_10_2, "a: vec4f"));
  CHECK(fits<std::uint16_t[2]>(Format::float16x2, "a: vec2f"));
  CHECK(fits<std::uint8_t[4]>(Format::uint32, "a: u32"));
  CHECK(fits<std::byte[12]>(Format::float32x3, "a: vec3f"));
  CHECK(fits<Vec3>(Format::float32x3, "a: vec4f"));
  CHECK_FALSE(fits<std::uint32_t>(Format::float32, "a: f32"));
  CHECK_FALSE(fits<std::uint32_t>(Format::uint16, "a: u32"));
  CHECK_FALSE(fits<std::uint16_t[4]>(Format::uint8x4, "a: vec4u"));
  CHECK_FALSE(fits<float[4]>(Format::unorm8x4, "a: vec4f"));
  CHECK_FALSE(fits<float[3]>(Format::uint32x3, "a: vec3u"));
  CHECK_FALSE(fits<double[3]>(Format::float32x3, "a: vec3f"));
  CHECK_FALSE(fits<Vec3>(Format::float16x4, "a: vec3f"));
}

TEST_CASE("a format may be narrower or wider than its member where the shader cannot tell") {
  CHECK(fits<float[3]>(Format::float32x2, "a: vec2f"));
  CHECK(fits<float[3]>(Format::float32x4, "a: vec3f"));
  CHECK(fits<std::uint8_t[3]>(Format::unorm8x4, "a: vec3f"));
  CHECK(fits<SimdVec3>(Format::float32x3, "position: vec4f"));
  CHECK_FALSE(fits<float[3]>(Format::float32x2, "a: vec3f"));
  CHECK_FALSE(fits<float[4]>(Format::float32x3, "position: vec4f"));
  CHECK_FALSE(fits<Vec3>(Format::float32x2, "a: vec3f"));
  CHECK_FALSE(fits<float[3]>(Format::float32x4, "a: vec4f"));
  CHECK_FALSE(fits<std::uint8_t[3]>(Format::unorm8x4, "a: vec4f"));
}

TEMPLATE_TEST_CASE("a matrix is read in parts", "", float[16], float[4][4], Mat4) {
  struct Instance {
    TestType model;
    float alpha;
  };
  static constexpr auto instance = VERTEXLINT_STRUCT(Instance, model, alpha);
  for (const std::string_view stem : {"model", "model_matrix_", "m"}) {
    std::string columns;
    std::vector<vl::VertexAttribute> attributes;
    for (std::uint32_t column = 0; column < 4; ++column) {
      columns += fmt::format("@location({0}) {1}{0}: vec4f, ", column, stem);
      attributes.push_back({Format::float32x4, std::uint64_t{16} * column, column});
    }
    CHECK(rules_with(instance, attributes, columns).empty());
    auto wrong = attributes;
    std::swap(wrong[1].offset, wrong[2].offset);
    CHECK(rules_with(instance, wrong, columns) == "name-mismatch");
    wrong = attributes;
    wrong[3].offset = 52;
    CHECK(rules_with(instance, wrong, columns) == "data-mismatch");
    wrong = attributes;
    wrong[1].format = Format::float32x3;
    CHECK(rules_with(instance, wrong, columns) == "data-mismatch");
  }
}

TEST_CASE("a struct may list its members loosely") {
  const std::string_view two = "@location(0) pos: vec3f, @location(1) uv: vec2f";
  const std::vector<vl::VertexAttribute> attributes{{Format::float32x3, 0, 0}, {Format::float32x2, 24, 1}};
  static constexpr auto whole = VERTEXLINT_STRUCT(Vertex);
  static constexpr auto some = VERTEXLINT_STRUCT(Vertex, position);
  static constexpr auto backwards = VERTEXLINT_STRUCT(Vertex, uv, normal, position);
  CHECK(rules_with(whole, attributes, two).empty());
  // A list says that the rest is padding.
  CHECK(rules_with(some, attributes, two) == "data-mismatch");
  CHECK(rules_with(backwards, attributes, two).empty());

  struct Scalars {
    float x, y, z, u, v;
  };
  static constexpr auto scalars = VERTEXLINT_STRUCT(Scalars, x, y, z, u, v);
  CHECK(rules_with(scalars, {{Format::float32x3, 0, 0}, {Format::float32x2, 12, 1}}, two).empty());

  static constexpr auto rectangle = VERTEXLINT_STRUCT(Holder<float[4]>, value);
  CHECK(rules_with(rectangle, {{Format::float32x2, 0, 0}, {Format::float32x2, 8, 1}}, two).empty());
  CHECK(rules_with(rectangle, {{Format::float32x2, 8, 1}}, "@location(1) uv: vec2f") == "data-mismatch");
}

TEST_CASE("members with only a name, an offset and a size are checked") {
  const vl::StructMember members[] = {{"pos", 0, 12}, {"color", 12, 16}, {"uv", 28, 8}};
  const vl::StructLayout type{.size = 36, .members = members};
  const std::string_view two = "@location(0) pos: vec3f, @location(1) uv: vec2f";
  CHECK(rules_with(type, {{Format::float32x3, 0, 0}, {Format::float32x2, 28, 1}}, two).empty());
  CHECK(rules_with(type, {{Format::float32x2, 0, 0}, {Format::float32x2, 28, 1}}, two) == "data-mismatch");
  CHECK(rules_with(type, {{Format::float32x3, 0, 0}, {Format::float32x2, 24, 1}}, two) == "data-mismatch");
  // The offset of the wrong member, whose bytes would do.
  CHECK(rules_with(type, {{Format::float32x3, 0, 0}, {Format::float32x2, 12, 1}}, two) == "data-mismatch");
}

TEST_CASE("a struct steps either way unless it says") {
  static constexpr auto each_instance = vertex.per_instance();
  const vl::StructLayout either[] = {vertex};
  const vl::StructLayout stated[] = {each_instance};
  CHECK(vl::validate(right, {.structs = either}).clean());
  CHECK(vl::validate(right.per_instance(), {.structs = either}).clean());
  CHECK(vl::validate(right.per_instance(), {.structs = stated}).clean());
  const vl::Report report = vl::validate(right, {.structs = stated});
  REQUIRE(rules_in(report) == "step-mode-mismatch");
  CHECK(report.diagnostics[0].fixes.at(0).safe);
}

TEST_CASE("structs go with slots in order") {
  const auto other = vl::pack({Format::float32}).at(3);
  const auto rules = [&](const std::vector<vl::StructLayout>& structs) {
    return rules_in(vl::validate({other, right}, {.structs = structs}));
  };
  CHECK(rules({vl::no_struct, vertex}).empty());
  CHECK(rules({vl::no_struct}).empty());
  CHECK(rules({vl::no_struct, vertex, vl::no_struct}).empty());
  CHECK(rules({vertex}) == "data-mismatch");
  CHECK(rules({vl::no_struct, vertex, vertex}) == "data-mismatch");
  CHECK(rules({vl::no_struct, {.size = 32, .members = {nullptr, 3}}}) == "invalid-value");
  CHECK_FALSE(vl::is_valid(right, {.structs = {nullptr, 1}}));
  CHECK(rules_in(vl::validate(right, {.structs = {nullptr, 1}})) == "invalid-value");
}

TEST_CASE("any values in a struct are taken without harm, and a safe fix leaves nothing to report") {
  const vl::ShaderModule module =
      vl::read_wgsl(vertex_shader("@location(0) pos: vec4f, @location(1) m0: vec2u, @location(2) m1: f32"));
  const std::uint64_t numbers[] = {0, 1, 2, 3, 4, 4, 8, 12, 16, 64, largest / 2, largest};
  const std::string_view names[] = {"", "pos", "model", "m1", "uv"};
  Dice dice(1);
  const auto number = [&] { return numbers[dice.below(std::size(numbers))]; };
  std::size_t safe_fixes = 0;
  for (int round = 0; round < 2000; ++round) {
    std::vector<vl::StructMember> members(dice.below(4));
    for (vl::StructMember& member : members) {
      member = {names[dice.below(5)],
                number(),
                number(),
                {static_cast<vl::ScalarKind>(dice.below(7)), number(), number(), number(), number(), number(), number(),
                 dice.below(4) == 0 ? static_cast<Format>(dice.below(45)) : Format::undefined}};
    }
    std::vector<vl::VertexAttribute> attributes(dice.below(4));
    std::uint32_t location = 0;
    for (vl::VertexAttribute& attribute : attributes)
      attribute = {static_cast<Format>(dice.below(45)), number(), location++, names[dice.below(2) * dice.below(5)]};
    const vl::StructLayout type{.size = number(), .members = members};
    const vl::VertexBufferLayout buffers[] = {{.array_stride = number(), .attributes = attributes}};
    vl::Options options{.structs = {&type, 1}};
    if (round % 2 == 0) options.shader = module.vertex();

    const vl::Report report = vl::validate(buffers, options);
    REQUIRE(report.clean() != vl::detail::main_finding(buffers, options, options.levels.reported()).found);
    if (report.clean() || report.diagnostics[0].fixes.empty() || !report.diagnostics[0].fixes[0].safe) continue;
    REQUIRE(vl::validate(vl::apply_fix(report.diagnostics[0].fixes[0], buffers), options).clean());
    ++safe_fixes;
  }
  CHECK(safe_fixes > 100);
}

}  // namespace struct_fit
