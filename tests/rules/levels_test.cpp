#include <fmt/ranges.h>

#include <set>
#include <vertexlint/vertexlint.hpp>

#include "../support/testing.hpp"

namespace levels_test {

constexpr vl::ShaderVariable inputs[] = {{"position", 0, {vl::ScalarType::f32, 3}},
                                         {"normal", 1, {vl::ScalarType::f32, 3}}};
constexpr vl::EntryPoint shader{.inputs = inputs};
constexpr vl::VertexAttribute right[] = {{Format::float32x3, 0, 0, "position"}, {Format::float32x3, 12, 1, "normal"}};
constexpr vl::VertexAttribute swapped[] = {{Format::float32x3, 0, 1, "position"}, {Format::float32x3, 12, 0, "normal"}};
constexpr vl::VertexAttribute overlapping[] = {{Format::float32x3, 0, 0}, {Format::float32x3, 0, 1}};

constexpr vl::VertexBufferLayout layout_of(vl::View<vl::VertexAttribute> attributes) {
  return {.array_stride = 24, .attributes = attributes};
}

static_assert(vl::is_valid(layout_of(right), {.shader = shader}));
static_assert(!vl::is_valid(layout_of(swapped), {.shader = shader}));
static_assert(vl::is_valid(layout_of(swapped)) && vl::is_valid(layout_of(overlapping), {.shader = shader}));

std::string names_of(vl::RuleKind kind) {
  std::set<std::string_view> names;
  for (const vl::RuleInfo& rule : vl::all_rules) {
    if (rule.kind == kind) names.insert(rule.name);
  }
  return fmt::format("{}", fmt::join(names, " "));
}

TEST_CASE("each rule has the kind that the manual gives it") {
  CHECK(names_of(vl::RuleKind::suspicion) ==
        "attribute-overlap draws-nothing step-mode-mismatch unknown-key zero-stride");
  CHECK(names_of(vl::RuleKind::opt_in) == "component-filled partial-element portability unused-attribute");
  CHECK(names_of(vl::RuleKind::notice) == "byte-order-mark not-checked partial-shader");
  for (const Rule rule :
       {Rule::name_mismatch, Rule::data_mismatch, Rule::struct_mismatch, Rule::index_out_of_range, Rule::repack_range})
    CHECK(vl::info(rule).kind == vl::RuleKind::mismatch);
}

TEST_CASE("a mismatch fails ok, a suspicion fails clean, and a notice fails neither") {
  const vl::Report mismatch = vl::validate(layout_of(swapped), {.shader = shader});
  CHECK((!mismatch.ok() && mismatch.verdict == vl::Verdict::accepted));
  const vl::Report warned =
      vl::validate(layout_of(swapped), {.shader = shader, .levels = vl::Levels().warn(Rule::name_mismatch)});
  CHECK((warned.ok() && !warned.clean()));

  const vl::Report suspicion = vl::validate(layout_of(overlapping));
  CHECK((suspicion.ok() && !suspicion.clean()));
  CHECK_FALSE(vl::validate(layout_of(overlapping), {.levels = vl::Levels::strict()}).ok());

  const vl::ShaderModule marked = vl::read_wgsl("\xEF\xBB\xBF" + vertex_shader(""));
  CHECK((marked.report(vl::Levels::strict()).clean() && marked.report().has(Rule::byte_order_mark)));
  CHECK_FALSE(marked.report(vl::Levels().deny(Rule::byte_order_mark)).clean());
}

struct Whole {
  std::string vertex_inputs = "@location(0) p: f32";
  std::string step_mode = "vertex";
  std::string fragment_body{};
  int write_mask = 15;
  std::string more{};

  std::string rules(bool complete = true) const {
    const std::string code =
        vertex_shader(vertex_inputs) +
        "@group(0) @binding(0) var<storage, read_write> s: f32; @fragment fn fs() -> @location(0) vec4f {" +
        fragment_body + "return vec4f(); }";
    return rules_in(check_json(fmt::format(
        R"({{"complete": {0}, "vertex": {{"module": {{"code": "{1}"}}, "buffers": [null, {{"arrayStride": 4, "stepMode": "{2}",
              "attributes": [{{"shaderLocation": 0, "offset": 0, "format": "float32"}}]}}]}},
            "fragment": {{"module": {{"code": "{1}"}}, "targets": [{{"format": "rg8unorm", "writeMask": {3}}}]}} {4}}})",
        complete, code, step_mode, write_mask, more)));
  }
};

TEST_CASE("a whole pipeline that can draw nothing is a suspicion") {
  CHECK(Whole{}.rules().empty());
  for (const Whole& idle :
       {Whole{.more = R"(, "multisample": {"mask": 0})"}, Whole{.more = R"(, "multisample": {"mask": 2})"},
        Whole{.more = R"(, "multisample": {"count": 4, "mask": 16})"}, Whole{.write_mask = 0}, Whole{.write_mask = 12},
        Whole{.step_mode = "instance"},
        Whole{.step_mode = "instance", .more = R"(, "primitive": {"topology": "line-list"})"}}) {
    CHECK(idle.rules() == "draws-nothing");
    CHECK(idle.rules(false).empty());
  }
  for (const Whole& meant : {Whole{.more = R"(, "multisample": {"count": 4, "mask": 8})"}, Whole{.write_mask = 2},
                             Whole{.fragment_body = "s = 1;", .write_mask = 0},
                             Whole{.write_mask = 0, .more = R"(, "depthStencil": {"format": "stencil8"})"},
                             Whole{.vertex_inputs = "@builtin(vertex_index) i: u32", .step_mode = "instance"},
                             Whole{.step_mode = "instance", .more = R"(, "primitive": {"topology": "point-list"})"}}) {
    CHECK(meant.rules().empty());
  }
}

}  // namespace levels_test
