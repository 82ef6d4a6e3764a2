#include <vertexlint/output.hpp>

#include "../support/testing.hpp"

namespace {

std::string faults_in(const std::string& code) { return rules_in(vl::read_wgsl(code).report()); }

}  // namespace

TEST_CASE("an entry point that was read, and then given other inputs, is looked over again") {
  const vl::ShaderModule module = vl::read_wgsl("@vertex fn vs(@location(0) a: f32) -> @builtin(position) vec4f {}");
  vl::EntryPoint entry = module.vertex();
  entry.inputs = {nullptr, 1};
  CHECK(rules_in(vl::validate(vl::BufferLayouts(), {.shader = entry})) == "invalid-value");
}

TEST_CASE("shaders have the interfaces that Dawn finds") {
  std::istringstream lines(project_file("tests/cases/wgsl-interfaces.jsonl"));
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    const Json expected = Json::parse(line);
    const vl::ShaderModule module = vl::read_wgsl(expected["code"].get<std::string>());
    const vl::Report report = module.report();
    INFO(expected["name"] << '\n' << report);
    if (expected.contains("mayDecline") && report.has(Rule::unevaluated_location)) {
      CHECK_FALSE(report.has(Rule::invalid_shader));
      continue;
    }
    CHECK(report.ok() == expected["valid"].get<bool>());
    Json entries = Json::parse(vl::to_json({&module, 1}))["files"][0]["entryPoints"];
    for (Json& entry : entries) entry.erase("uses");
    if (report.ok()) CHECK(entries == expected["entryPoints"]);
  }
  CHECK(count == 77);
}

TEST_CASE("sources are joined in either order and keep their own lines") {
  const std::string main = "\n" + vertex_shader("in: In");
  std::array<vl::Source, 2> sources{
      {{"types.wgsl", "// no final newline\nstruct In { @location(2) a: f32 } // }"}, {"main.wgsl", main}}};
  for (int turn = 0; turn < 2; ++turn) {
    const vl::ShaderModule module = vl::read_wgsl(sources);
    REQUIRE_THAT(module.report(), IsValid());
    const vl::Location where = module.locate(module.vertex().inputs[0].range);
    CHECK(fmt::format("{}:{}:{}", where.file, where.line, where.column) == "types.wgsl:2:13");
    std::swap(sources[0], sources[1]);
  }
  CHECK(has_text(vl::to_string(vl::read_wgsl(main).report()), "file"));
}

TEST_CASE("what a module lacks is reported once") {
  CHECK(faults_in("@vertex fn vs() -> Out {} @fragment fn fs(in: Out) {}") == "invalid-shader");
  CHECK(faults_in(vertex_shader("@location(0) a: f16, @location(1) b: vec2h")) == "invalid-shader");
}

TEST_CASE("a shader alone meets the limits only on a device") {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader("@location(0) a: f32, @location(16) b: f32"));
  CHECK(rules_in(module.report()).empty());
  CHECK(rules_in(module.report({}, {})) == "location-limit");
  CHECK(rules_in(module.report({}, {{.max_vertex_attributes = 1}})) == "too-many-attributes");
  CHECK(rules_in(module.report({}, {{.max_vertex_attributes = 17}})).empty());
}

TEST_CASE("an entry point needs neither the text nor the name that it came from") {
  const vl::ShaderModule module = vl::read_wgsl(vertex_shader(""));
  const vl::Options options{.shader = module.vertex(std::string("a name too long for a small string"))};
  CHECK(has_text(vl::to_string(vl::validate({}, options)), "a name too long for a small string"));
}

TEST_CASE("text that needs a preprocessor is named as such") {
  for (const char* code :
       {"#import a::b", "#ifdef A\n#endif", "const a = ${size};", "const a = {{size}};", "import a::b;",
        "@if(A) const a = 1;", "fn f() {\n#ifdef A\n}", "var t: texture_storage_2d<{FORMAT}, write>;"}) {
    CAPTURE(code);
    CHECK(has_text(vl::to_string(vl::read_wgsl(code).report()), "preprocessing"));
  }
}

TEST_CASE("a shader's encoding is read or named") {
  const std::string code = vertex_shader("@location(0) a: f32");
  CHECK(faults_in("\xEF\xBB\xBF" + code) == "byte-order-mark");
  CHECK(has_text(vl::to_string(vl::read_wgsl("\xEF\xBB\xBF" + code)), "@location(0) a: f32"));
  CHECK(has_text(vl::to_string(vl::read_wgsl(std::string("\xFF\xFE@\0v\0", 6)).report()), "not UTF-8"));
  CHECK(faults_in(code + std::string(1, '\0') + "fn") == "invalid-shader");
}

TEST_CASE("a shader past a limit is refused and one below it is read") {
  const auto nested = [](std::size_t depth) {
    return vertex_shader("@location(" + repeat("(", depth) + "1" + repeat(")", depth) + ") a: f32");
  };
  const auto chain = [](const char* word, const char* last, std::size_t length) {
    std::string code;
    for (std::size_t link = 0; link < length; ++link) code += fmt::format("{} n{} = n{};", word, link, link + 1);
    return code + fmt::format("{} n{} = {};", word, length, last);
  };
  CHECK(faults_in(nested(100)).empty());
  CHECK(faults_in(nested(100'000)) == "input-limit");
  CHECK(faults_in(vertex_shader("@location(" + repeat("~ ", 100'000) + "1) a: f32")) == "input-limit");
  CHECK(faults_in(chain("const", "1", 50) + vertex_shader("@location(n0) a: f32")).empty());
  CHECK(faults_in(chain("const", "1", 20'000) + vertex_shader("@location(n0) a: f32")) == "input-limit");
  CHECK(faults_in(chain("alias", "f32", 20'000) + vertex_shader("@location(0) a: n0")) == "input-limit");
  const auto sharing_a_long_name = [](int entry_points) {
    std::string code = "struct In { @location(0) " + std::string(1 << 20, 'n') + ": f32 }";
    while (entry_points-- > 0) code += fmt::format("@fragment fn fs{}(in: In) {{}}", entry_points);
    return code;
  };
  CHECK(faults_in(sharing_a_long_name(60)).empty());
  CHECK(faults_in(sharing_a_long_name(70)) == "input-limit");
  CHECK(faults_in(std::string(16 << 20, ' ')).empty());
  CHECK(faults_in(std::string((16 << 20) + 1, ' ')) == "input-limit");
}

TEST_CASE("a function body ends at its own brace wherever a comment falls") {
  // The search for the next brace takes several bytes at a time, so every alignment matters.
  for (std::size_t gap = 0; gap < 70; ++gap) {
    const std::string blank(gap, ' ');
    for (const char* body :
         {"/* } /* } */ } */", "// }\n", "{ a / b; }", "// } \xE2\x80\xA8 {}", "/***/ { /*/ } */ }"}) {
      REQUIRE(vl::to_string(vl::read_wgsl(fmt::format("fn f() {{{0}{1}{0}}}{2}", blank, body, vertex_shader(""))))
                  .starts_with("@vertex vs"));
    }
    REQUIRE(faults_in("fn f() {" + blank) == "invalid-shader");
    REQUIRE(faults_in("fn f() {" + blank + "\"}") == "invalid-shader");
  }
}
