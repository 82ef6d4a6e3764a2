#include <fmt/format.h>

#include <vertexlint/core/input_limits.hpp>
#include <vertexlint/core/validate.hpp>
#include <vertexlint/file.hpp>
#include <vertexlint/output.hpp>

#include "../support/testing.hpp"

namespace embedded_test {

/// Puts a whole shader in the place of each `VS`.
std::string with_shaders(std::string text) {
  for (std::size_t at = text.find("VS"); at != std::string::npos; at = text.find("VS"))
    text.replace(at, 2, vertex_shader("@location(3) a: f32"));
  return text;
}

/// For each shader: what follows the `#`, and then its rules, or the location of its input.
std::string found_in(std::string_view file, const std::string& source, std::string_view name = {}) {
  std::string list;
  for (const vl::ShaderModule& module : vl::read_shaders({file, with_shaders(source)}, {}, name)) {
    const vl::Report report = module.report();
    list += (list.empty() ? "" : ", ") + report.path.substr(report.path.find('#') + 1) + ' ';
    list += report.diagnostics.empty() ? std::to_string(module.vertex().inputs[0].location) : rules_in(report);
  }
  return list;
}

void expect(std::string_view file, std::initializer_list<std::pair<const char*, const char*>> cases) {
  for (const auto& [source, found] : cases) {
    INFO(source);
    CHECK(found_in(file, source) == found);
    std::string saved_on_windows = "\xEF\xBB\xBF";
    for (const char c : std::string_view(source)) saved_on_windows += c == '\n' ? "\r\n" : std::string(1, c);
    CHECK(found_in(file, saved_on_windows) == found);
  }
}

/// The source text that the first diagnostic underlines.
std::string underlined(std::string_view file, std::string_view source) {
  const vl::Location place = vl::check_file({file, source}).at(0).diagnostics.at(0).location.value();
  CHECK(place.file == file);
  return std::string(source.substr(place.offset, place.end_offset - place.offset));
}

// clang-format off
TEST_CASE("strings of C and C++ are found under their names") {
  expect("a.cpp", {
      {R"--(static const char lit[] = R"(VS)";)--", "lit 3"},
      {R"--(constexpr auto lit = u8R"wgsl(VS // )" )wgsl"sv;)--", "lit 3"},
      {"const char* lit =\n  \"// a\\n\" /* \"b\" */\n  \"VS\" // c\n  \"\\0 junk\";", "lit 3"},
      {R"(std::string a("VS"), *p; std::string_view b{"VS"}; const char c[]{"VS"}, d[] = {"VS"};)", "a 3, b 3, c 3, d 3"},
      {R"--(auto a = std::string("VS"); auto b = (const char*)"VS"; desc.code = "VS";)--", "a 3, b 3, code 3"},
      {R"(auto a = std::string("alias T = f32;") + "VS";)", "a 3"},
      {"#define LIT \"// a\\n\" \\\n  \"VS\"\nint x;", "LIT 3"},
      {"#define CODE(...) #__VA_ARGS__\nchar* lit = CODE(\n // it's \"odd (\n /* /* ) */ VS\n);", "lit 3"},
      {"char* lit = wgsl(struct A { a: f32, b: f32 }) CODE(VS);", "lit 3"},
      {"void f() {\n make(device, CODE(\n VS));\n make(\"VS\"); }", "2 3, 4 3"},
      {"SHADER(one, VS)\nSHADER(two, VS)\nstatic int x;", "1 3, 2 3"},
      {"void f() { auto s = \"VS\"; }\nvoid g() { auto s = \"VS\"; }", "1 3, 2 3"},
      {"#error don't\nint n = 1'000; char q = '\"'; auto lit = \"VS\";", "lit 3"},
      {"#ifdef A\nauto a = \"VS\";\n#else\nauto b = \"VS\";\n#endif\nint x;", "a 3, b 3"},
      {"// \"VS\" \\\n \"VS\"\n/* CODE(VS) */ auto a = \"// VS\", b = \"me@vertex.com\", c = \"@vertex fn\";", "a.cpp not-checked not-checked not-checked not-checked"},
  });
}

TEST_CASE("strings of JavaScript and TypeScript are found under their names") {
  expect("a.ts", {
      {"const a = `VS`\nlet b: string = 'VS'\nexport const c = /* wgsl */ `\nVS` as const", "a 3, b 3, c 3"},
      {"const a = wgsl`VS`, b = String.raw`// \\n junk\nVS`, c = `VS`.trim();", "a 3, b 3, c 3"},
      {"const a = '// a\\n' +\n \"VS\";", "a 3"},
      {"make({ label: 'a', code: `VS` });\nmake(`VS`);\nx = y ? z : `VS`;", "code 3, 2 3, 3 3"},
      {"class A { static readonly lit: string = `VS`; }", "lit 3"},
      {"switch (x) { case A: lit = `VS`; }", "lit 3"},
      {"const r = /[/`'\"]/g, half = n++ / 2, s = `${f({ a: `}` })}`, lit = `VS // \\${a} \\``;", "lit 3"},
      {"const p = <p>it's</p>;\nconst lit = `VS`;", "lit 3"},
  });
}

TEST_CASE("strings of Rust are found under their names") {
  expect("a.rs", {
      {"const A: &'static str = \"\nVS\"; static B: &str = r##\"VS // \"# \"##; let mut c = r\"VS\".to_string();", "A 3, B 3, c 3"},
      {"fn f<'a>(x: &'a str) { let q = '\"'; /* /* \" */ \" */ let lit = \"// a \\\n  b\\nVS\"; }", "lit 3"},
      {"const A: &str = concat!(\"// a\\n\", \"VS\",); let b = String::from(\"VS\");", "A 3, b 3"},
      {"make(Desc {\n source: ShaderSource::Wgsl(Cow::Borrowed(\"VS\")) });", "2 3"},
  });
}

TEST_CASE("a string that is only part of a shader is never read") {
  expect("a.cpp", {
      {R"(auto a = common + "VS"; auto b = "VS" + tail; auto c = std::string("VS") + f(x).y;)", "a partial-shader, b partial-shader, c partial-shader"},
      {R"(auto a = COMMON MORE "VS"; auto b = CODE(VS) TAIL; auto c = "@vertex " NAME(1) "() {}";)", "a partial-shader, b partial-shader, c partial-shader"},
      {"#define LIT COMMON \"VS\"", "LIT partial-shader"},
      {"auto a = \"VS\"\n#if B\n\"const b = 1;\"\n#endif\n;", "a partial-shader"},
      {"auto a = CODE(\n#if B\nVS\n#endif\n);", "a partial-shader"},
      {"auto a =\n#include \"common.inc\"\n\"VS\";", "a partial-shader"},
      {"snprintf(out, sizeof(out), \"VS const n = 7 %d;\", n);\nauto b = fmt::format(\"VS\");", "1 partial-shader, b partial-shader"},
      {"char* a = \"VS const n = 7 %d;\"; void f() { sprintf(out, a, n); }", "a partial-shader"},
      {"std::string a = \"VS\"; a += more;\nout << \"@vertex\\n\";", "a partial-shader, 2 partial-shader"},
      {"auto a = R\"(VS", "a partial-shader"},
  });
  expect("a.js", {
      {"const a = `VS ${more}`, b = `${common}\nVS`, c = `@vertex ${rest}`;", "a partial-shader, b partial-shader, c partial-shader"},
      {"const a = `VS`.replace('3', n), b = lib.common(1) + `VS`;", "a partial-shader, b partial-shader"},
      {"const a = [\n'@vertex',\n'fn vs() {}'].join('\\n');", "2 partial-shader"},
  });
  expect("a.rs", {
      {R"(let a = format!("VS {more}"); let b = concat!(include_str!("a"), "VS");)", "a partial-shader, b partial-shader"},
      {R"(let mut a = String::from("VS"); a.push_str(more);)", "a partial-shader"},
  });
}

TEST_CASE("a string that the file edits later is not read as finished") {
  expect("a.js", {
      {"let a = `VS`, b = `VS`, c = `VS`; a = a.replace('3', n); b = b + x; c = 'enable f16;' + c;", "a partial-shader, b partial-shader, c partial-shader"},
      {"let a = `VS`\nthis.b = `VS`\na = `${x}${a}`\nthis.b = await expand(this.b)", "a partial-shader, b partial-shader"},
      {"let a = `VS`\nconst b = a.replace('3', n)\ndesc.a = a\na = null\nuse(a)", "a 3"},
  });
  expect("a.cpp", {
      {R"(std::string a = "VS", b = "VS", c = "VS"; a.insert(0, x); b.replace(0, 1, x); c[9] = '2';)", "a partial-shader, b partial-shader, c partial-shader"},
      {R"(char a[999] = "VS"; strcat(a, x); auto b = "VS"s; b = std::regex_replace(b, x, y);)", "a partial-shader, b partial-shader"},
      {R"(std::string a = "VS"; desc.a = a.c_str(); f(a.size(), a[0] == 'x'); void g() { char a[] = "x"; })", "a 3"},
  });
  expect("a.rs", {
      {R"(let a = "VS"; let a = a.replace("3", n); let b = "VS"; let b = format!("{x}{b}");)", "a partial-shader, b partial-shader"},
      {R"(let mut a = "VS".to_owned(); expand(&mut a); let b = "VS"; let b = device.compile(b);)", "a partial-shader, b 3"},
  });
}

TEST_CASE("text that the preprocessor drops is not read") {
  expect("a.c", {
      {"#if 0 // old\nchar* a = \"junk VS\";\n#else\nchar* a = \"VS\";\n#endif", "a 3, a.c not-checked"},
      {"#if 1\nchar* a = \"VS\";\n#elif B\nchar* a = \"junk VS\";\n#endif", "a 3, a.c not-checked"},
      {"#if 0\n#ifdef B\nit's (\n#else\n#define A \"VS\"\n#endif\n#endif\nchar* b = \"VS\";", "b 3, a.c not-checked"},
      {"char* a =\n#if (0)\n\"junk\"\n#else\n\"VS\"\n#endif\n;", "a 3"},
      {"char* a = \"VS\"\n#if 0\n#elif B\n\"junk\"\n#endif\n;", "a partial-shader"},
  });
  CHECK(found_in("a.c", "#if 0\nchar* a = \"VS\";\n#endif", "a") == "a shader-not-found");
}

TEST_CASE("a shader that is not read is said to be not checked") {
  expect("a.tsx", {
      {"const half = size! / 2, a = `\nVS`;\nif (x) /`/.test(y);\nconst b = `VS`;", "a 3, b 3"},
      {"const a = `VS`, p = <p>src/*.js</p>;\nconst b = `VS`;", "a 3, a.tsx not-checked"},
      {"const p = <p>press ` to open</p>;\nconst a = `VS`, b = `VS`;", "a.tsx not-checked not-checked"},
      {"const p = <p>press ` to open</p>;\nconst a = '@compute @workgroup_size(1)\\n' +\n 'fn main() {}';", "a.tsx not-checked"},
      {"/** Finds the @vertex function. */ const words = ['@vertex', '@fragment', 'fn', 'let'];", ""},
  });
  CHECK(underlined("a.jsx", "<p>/*</p>; a = `@fragment\nfn fs() {}`") == "@fragment");
}

TEST_CASE("a string in a table may lack names, and no more") {
  const auto rules = [](std::string_view file, std::string_view source, std::string_view type = "T") {
    const std::string shader = '"' + vertex_shader(fmt::format("@location(3) a: {}", type)) + '"';
    return rules_in(vl::check_file({file, fmt::format(fmt::runtime(source), shader)}).at(0));
  };
  for (const char* source : {"t = {{ types, lit: {} }}", "t = [types, {}]", "lit = {}; t = {{ types, lit }}", "t.set('lit', {})", "t[key] = {}"}) {
    CHECK(rules("a.js", source) == "partial-shader");
    CHECK(rules("a.js", source, "f32 f32") == "invalid-shader");
  }
  CHECK(rules("a.cpp", R"(auto lit = {}; Chunk t[] = {{{{"types", types}}, {{"lit", lit}}}};)") == "partial-shader");
  CHECK(rules("a.cpp", "auto lit = {}; std::vector<const char*> t{{types, lit}};") == "partial-shader");
  CHECK(rules("a.rs", R"(const T: &[(&str, &str)] = &[("lit", {})];)") == "partial-shader");
  CHECK(rules("a.js", "make({{ label, code: {} }})") == "invalid-shader");
  CHECK(rules("a.js", "code = {}; make({{ code }})") == "invalid-shader");
  CHECK(rules("a.cpp", "auto lit = {}; source.code = {{lit, WGPU_STRLEN}};") == "invalid-shader");
}
// clang-format on

TEST_CASE("a faulty string is a part only if the program joins it, and can then be joined by name") {
  const std::string parts =
      R"(char* types = "alias T = f32;"; char* lit = ")" + vertex_shader("@location(3) a: T") + "\";";
  const std::string joined = parts + R"(void f() { sprintf(out, "%s%s", types, lit); })";
  CHECK(found_in("a.c", parts) == "lit invalid-shader");
  CHECK(found_in("a.c", joined) == "lit partial-shader");
  CHECK(found_in("a.c", joined, "lit") == "lit invalid-shader");
  CHECK(found_in("a.js", "const lit = `VS`; make(prefix + lit);") == "lit 3");
  const std::string paths[] = {"a.c#types", "a.c#lit"};
  CHECK(vl::load_wgsl(paths, with_files({{"a.c", joined}})).report().clean());
}

TEST_CASE("a string that is not to be had cannot pass a check") {
  const std::string source = "const a = `VS ${b}`;\n{ const c = `VS`; }\n{ const c = `VS`; }";
  CHECK(found_in("a.js", source, "a") == "a invalid-shader");
  CHECK(found_in("a.js", source, "b") == "b shader-not-found");
  CHECK(found_in("a.js", source, "c") == "c shader-not-found");
  CHECK(found_in("a.js", source, "3") == "3 3");
  const vl::ShaderModule partial = vl::read_shaders({"a.js", with_shaders(source)}).at(0);
  CHECK(partial.report().verdict == vl::Verdict::unknown);
  CHECK(rules_in(vl::validate({}, {.shader = partial.vertex()})) == "invalid-shader");
  const std::string lost[] = {"lost.c#a"};
  const vl::ShaderModule missing = vl::load_wgsl(lost, {});
  CHECK(rules_in(vl::validate({}, {.shader = missing.vertex()})) == "shader-not-found");
}

TEST_CASE("places in a string are exact across escapes and joined literals") {
  CHECK(underlined("a.c", R"(char* a = "\t\x20\40\u00e9" "@vertex fn vs() {}";)") == R"(\u00e9)");
  const auto type_in = [](std::string_view file, std::string_view open, std::string_view type, std::string_view close) {
    return underlined(file,
                      fmt::format("a = {}{}{};", open, vertex_shader(fmt::format("@location(0) a:{}", type)), close));
  };
  CHECK(type_in("a.c", R"("/* é \"\\ \303\251 */\n" ")", R"(" "Lost" /* c */ ")", "\"") == "Lost");
  CHECK(type_in("a.c", "\"", R"(\x4c" "ost\n)", "\"") == R"(\x4c" "ost)");
  CHECK(type_in("a.c", "CODE(/* it's */ ", " // \"\n Lo\\\nst/**/", ")") == "Lo\\\nst");
  CHECK(type_in("a.js", R"(`/* \ud83d\ude00 \u{1F600} \xe9 */)", R"(\u004cost)", "`") == R"(\u004cost)");
  CHECK(type_in("a.rs", R"("/* \u{e9} */)", "\\\n   Lost\\\n  ", "\"") == "Lost");
}

TEST_CASE("source code that cannot be searched is refused, and any other is searched in time") {
  CHECK(found_in("a.c", std::string("\xFF\xFE"
                                    "a\0",
                                    4)) == "a.c invalid-shader");
  CHECK(found_in("a.c", "// caf\xE9\nchar* a = CODE(/* \xE9 */ VS);") == "a 3");
  CHECK(found_in("a.c", std::string(vl::max_text_size + 1, ' ')) == "a.c input-limit");
  for (const char* piece : {"(", "f(\"a\") + ", "`${", "A \"", "a[0]", "/["}) {
    for (const char* file : {"a.c", "a.js", "a.rs"}) CHECK(found_in(file, repeat(piece, 2000)).empty());
  }
}

TEST_CASE("the page of partial-shader has a bad example and a good one") {
  const std::string page = vl::explain(Rule::partial_shader);
  const auto rules_after = [&](std::string_view heading) {
    const std::size_t begin = page.find("```js\n", page.find(heading)) + 6;
    return rules_in(vl::check_file({"a.js", page.substr(begin, page.find("```", begin) - begin)}).at(0));
  };
  CHECK(rules_after("Bad:") == "partial-shader");
  CHECK(rules_after("Good:").empty());
}

}  // namespace embedded_test
