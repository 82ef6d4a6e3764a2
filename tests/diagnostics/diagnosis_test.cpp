#include <random>

#include "../support/testing.hpp"

namespace diagnosis {

vl::Report check_buffer(std::string_view inputs, std::uint64_t stride,
                        const std::vector<vl::VertexAttribute>& attributes, vl::Options options = {},
                        vl::VertexStepMode step_mode = vl::VertexStepMode::vertex) {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader(inputs));
  if (!inputs.empty()) options.shader = module.vertex();
  return vl::validate(vl::VertexBufferLayout{stride, step_mode, attributes}, options);
}

bool has_safe_fix(const vl::Report& report) {
  return std::any_of(report.diagnostics.begin(), report.diagnostics.end(), [](const vl::Diagnostic& diagnostic) {
    return !diagnostic.fixes.empty() && diagnostic.fixes[0].safe;
  });
}

const std::vector<vl::VertexAttribute> two_triples{{Format::float32x3, 0, 0}, {Format::float32x3, 12, 1}};

TEST_CASE("a stride that counts floats is one mistake, and each broken rule is named once") {
  const vl::Report report = check_buffer("", 6, two_triples);
  REQUIRE(rules_in(report) == "stride-alignment attribute-out-of-bounds");
  for (const vl::Diagnostic& diagnostic : report.diagnostics) {
    CHECK(has_text(diagnostic.help, "6 looks like a count of floats; in bytes it is 24"));
    CHECK(diagnostic.fixes.at(0).changes.at(0).value == 24);
  }
  CHECK(report.omitted == 0);
  CHECK(report.diagnostics[1].related.back().pointer == "/vertex/buffers/0/attributes/1");
}

TEST_CASE("for a plain slip, the compile error gives the value of the first fix") {
  using Member = vl::LayoutChange::Member;
  using vl::detail::Needed;
  constexpr Format formats[] = {Format::float32, Format::float32x2, Format::float32x3, Format::float32x4,
                                Format::unorm8x4};
  std::mt19937 random(22);
  int advised = 0;
  for (int round = 0; round < 3000; ++round) {
    std::vector<vl::VertexAttribute> attributes(1 + random() % 5);
    std::uint64_t stride = 0;
    for (std::uint32_t index = 0; index < attributes.size(); ++index) {
      attributes[index] = {formats[random() % std::size(formats)], stride, index};
      stride += vl::info(attributes[index].format).size;
    }
    std::uint64_t& slipped = random() % 2 == 0 ? stride : attributes[random() % attributes.size()].offset;
    const std::uint64_t slips[] = {slipped / 4, slipped + 4, slipped + 2,
                                   slipped - std::min<std::uint64_t>(slipped, 4)};
    slipped = slips[random() % std::size(slips)];
    const vl::VertexBufferLayout layout{.array_stride = stride, .attributes = attributes};
    const vl::detail::Misfit misfit = vl::detail::misfit_of<vl::detail::FailsOn::faults>(layout);
    const vl::Report report = vl::validate(layout);
    CAPTURE(round, vl::to_string(report));
    REQUIRE(misfit.found == !report.clean());
    if (misfit.needed != Needed::stride && misfit.needed != Needed::offset) continue;
    const std::vector<vl::LayoutChange>& changes = report.diagnostics.at(0).fixes.at(0).changes;
    REQUIRE(std::any_of(changes.begin(), changes.end(), [&](const vl::LayoutChange& change) {
      const bool is_same_member =
          misfit.needed == Needed::stride
              ? change.member == Member::array_stride
              : change.member == Member::offset && static_cast<int>(change.attribute) == misfit.attribute;
      return is_same_member && change.value == misfit.value;
    }));
    ++advised;
  }
  CHECK(advised > 1800);
}

TEST_CASE("two mistakes stay two") {
  const vl::Report report = check_buffer(
      "", 48,
      {{Format::float32x3, 0, 0}, {Format::float32x3, 14, 1}, {Format::float32x3, 24, 2}, {Format::float32x3, 38, 3}});
  REQUIRE(rules_in(report) == "offset-alignment offset-alignment attribute-out-of-bounds");
  CHECK(report.diagnostics[0].fixes.at(0).changes.at(0).value == 12);
  CHECK(report.diagnostics[1].fixes.at(0).changes.at(0).value == 36);
}

TEST_CASE("name-mismatch speaks only when a name clearly belongs to another input") {
  const auto rules = [](std::string_view inputs, std::initializer_list<std::string_view> labels) {
    std::string declared;
    std::vector<vl::VertexAttribute> attributes;
    std::istringstream names{std::string(inputs)};
    for (const std::string_view label : labels) {
      std::string name;
      names >> name;
      declared += fmt::format("@location({}) {}: vec4f, ", attributes.size(), name);
      attributes.push_back(
          {Format::float32x4, 16 * attributes.size(), static_cast<std::uint32_t>(attributes.size()), label});
    }
    return rules_in(check_buffer(declared, 16 * attributes.size(), attributes));
  };
  CHECK(rules("inPos inNormal", {"normal", "position"}) == "name-mismatch");
  CHECK(rules("inPos inNormal", {"normal (packed)", ""}) == "name-mismatch");
  CHECK(rules("pos instancePos", {"instancePos", "pos"}) == "name-mismatch");
  CHECK(rules("texCoord0 texCoord1", {"uv1", "uv"}) == "name-mismatch");
  CHECK(rules("pos normal color", {"normal", "color", "pos"}) == "name-mismatch");
  CHECK(rules("pos instancePos", {"", "position"}).empty());
  CHECK(rules("pos offset", {"", "instancePos"}).empty());
  CHECK(rules("normal tangent", {"normal", "normal"}).empty());
  CHECK(rules("color borderColor", {"", "color"}).empty());
  CHECK(rules("pos normal", {"the normal way to give a position", ""}).empty());
  CHECK(rules("uv0 uv1 uv2", {"uv1", "uv2", "uv3"}).empty());
  // The numbers of a matrix's columns need no label, but other series may lie in any order.
  const auto exchanged = [](std::string_view stem) {
    return rules_in(check_buffer(fmt::format("@location(0) {0}0: vec4f, @location(1) {0}1: vec4f", stem), 32,
                                 {{Format::float32x4, 16, 0}, {Format::float32x4, 0, 1}}));
  };
  CHECK(exchanged("normal_matrix_") == "name-mismatch");
  CHECK(exchanged("model") == "name-mismatch");
  CHECK(exchanged("col").empty());
  CHECK(exchanged("a").empty());
  // The formats show that the label is stale.
  CHECK(check_buffer("@location(0) uv: vec2f, @location(1) color: vec4f", 24,
                     {{Format::float32x2, 0, 0, "color"}, {Format::float32x4, 8, 1}})
            .clean());
}

TEST_CASE("zero-stride sees a range that holds exactly the draw's elements") {
  const auto check = [](const std::vector<vl::VertexAttribute>& attributes, std::uint64_t size, std::uint32_t count,
                        vl::VertexStepMode mode) {
    const vl::BufferBinding bound[] = {{.buffer_size = size}};
    const bool per_vertex = mode == vl::VertexStepMode::vertex;
    const vl::Draw draws[] = {
        {.vertex_buffers = bound, .vertex_count = per_vertex ? count : 3, .instance_count = per_vertex ? 1 : count}};
    return check_buffer("", 0, attributes, {.draws = draws}, mode);
  };
  for (const vl::VertexStepMode mode : {vl::VertexStepMode::vertex, vl::VertexStepMode::instance}) {
    CHECK(has_safe_fix(check(two_triples, 240, 10, mode)));
    CHECK(check(two_triples, 24, 10, mode).clean());
    CHECK_FALSE(has_safe_fix(check(two_triples, 4096, 10, mode)));

    const vl::Report planar = check({{Format::float32x4, 0, 0}, {Format::float32, 800, 1}}, 1000, 50, mode);
    REQUIRE(rules_in(planar) == "zero-stride");
    CHECK(planar.diagnostics[0].fixes.empty());
    CHECK(has_text(planar.diagnostics[0].help, "separate arrays"));
  }
  CHECK(check(two_triples, 4096, 10, vl::VertexStepMode::instance).clean());
}

TEST_CASE("a stride or a step mode that is a guess is not safe") {
  CHECK_FALSE(has_safe_fix(check_buffer("", 0, two_triples)));
  CHECK(has_safe_fix(check_buffer("@location(0) a: vec3f, @location(1) b: vec3f", 0, two_triples)));
  const vl::Report unknown = check_buffer("", 0, {{Format::float32x3, 0, 0}, {Format::undefined, 12, 1}});
  REQUIRE(rules_in(unknown) == "zero-stride unknown-format");
  CHECK(unknown.diagnostics[0].fixes.empty());

  const vl::VertexBufferLayout padded[] = {{.array_stride = 32, .attributes = two_triples}};
  const vl::Report against_data = check_buffer("", 0, two_triples, {.data = padded});
  REQUIRE(rules_in(against_data) == "zero-stride data-mismatch");
  for (const vl::Diagnostic& diagnostic : against_data.diagnostics) {
    REQUIRE(diagnostic.fixes.size() == 1);
    CHECK((diagnostic.fixes[0].safe && diagnostic.fixes[0].changes.at(0).value == 32));
  }

  const vl::BufferBinding six_elements[] = {{.buffer_size = 144}};
  const vl::Draw draws[] = {{.vertex_buffers = six_elements, .vertex_count = 3, .instance_count = 6}};
  const vl::Report step = check_buffer("", 24, two_triples, {.draws = draws});
  REQUIRE(rules_in(step) == "step-mode-mismatch");
  CHECK_FALSE(step.diagnostics[0].fixes.at(0).safe);
}

TEST_CASE("where the data and the shader disagree, the help has both types and no fix") {
  const auto stored = vl::pack({{Format::uint8x4, "color"}});
  const vl::VertexBufferLayout data[] = {stored};
  for (const Format format : {Format::uint8x4, Format::unorm8x4}) {
    const vl::Report report = check_buffer("@location(0) color: vec4f", 4, {{format}}, {.data = data});
    REQUIRE(report.diagnostics.size() == 1);
    CHECK(has_text(report.diagnostics[0].help,
                   "the data holds uint8x4, and vertex input \"color\" at @location(0) is vec4<f32>"));
    CHECK(report.diagnostics[0].fixes.empty());
  }
}

TEST_CASE("no stride is advised that brings another error") {
  const auto first = vl::pack({Format::float32x3});
  for (const std::uint64_t stride : {12U, 26U, 4096U}) {
    const vl::VertexBufferLayout data[] = {{.array_stride = stride, .attributes = first.attributes}};
    for (const vl::Diagnostic& diagnostic : check_buffer("", 24, two_triples, {.data = data}).diagnostics)
      CHECK((diagnostic.fixes.empty() && !has_text(diagnostic.help, "set the stride")));
  }
  const vl::BufferBinding bound[] = {{.buffer_size = 48}};
  const vl::Draw draws[] = {{.vertex_buffers = bound, .vertex_count = 3}};
  const vl::Report window = check_buffer("", 12, two_triples, {.draws = draws});
  REQUIRE(rules_in(window) == "attribute-out-of-bounds");
  CHECK(window.diagnostics[0].fixes.empty());
}

TEST_CASE("a new attribute is written as its neighbours are, and comments keep their lines") {
  const std::string head =
      fmt::format(R"({{"module": {{"code": "{}"}}, "buffers": [{{"arrayStride": 12, "attributes": )",
                  vertex_shader("@location(0) a: f32, @location(1) b: f32, @location(2) c: f32"));
  // `<...>` is what the fix adds, and each digit stands for that attribute.
  const auto check = [&](std::string_view list, std::string_view style) {
    std::string before = head;
    std::string after = head;
    bool is_new = false;
    for (const char c : list) {
      if (c == '<' || c == '>') {
        is_new = c == '<';
        continue;
      }
      std::string text(1, c);
      if (c >= '0' && c <= '2') text = fmt::format(fmt::runtime(style), c, 4 * (c - '0'));
      after += text;
      if (!is_new) before += text;
    }
    before += "}]}";
    const vl::Document document = vl::read_document({"a.json", before});
    REQUIRE(rules_in(document.report) == "missing-attribute");
    const vl::Fix& fix = document.report.diagnostics[0].fixes.at(0);
    CHECK(vl::apply_fix(fix, before) == after + "}]}");
    const auto whole = vl::pack({Format::float32, Format::float32, Format::float32});
    CHECK(vl::LayoutEqual()(vl::apply_fix(fix, document.pipelines.at(0).buffers), vl::Layouts{whole}));
  };
  const std::string_view plain = R"({{"shaderLocation": {}, "offset": {}, "format": "float32"}})";
  check("[<0, 1, 2>]", plain);
  check("[<0, >1, 2]", plain);
  check("[0<, 1>, 2]", plain);
  check("[0<, 1, 2>]", R"({{ "offset":{1},"format":"float32","shaderLocation":{0} }})");
  check("[ // all<\n  0,>\n  // b\n  1,\n  2\n]", plain);
  check("[\r\n\t0, /* a, */ // a<\r\n\t1,>\r\n\t2 // c\r\n]", plain);
  check("[\n  0,\n  1<,> // b<\n  2>\n]",
        "{{\n    \"shaderLocation\": {},\n    \"offset\": {},\n    \"format\": \"float32\"\n  }}");
}

}  // namespace diagnosis
