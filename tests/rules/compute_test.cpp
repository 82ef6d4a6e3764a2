#include "../support/testing.hpp"

namespace {

std::string compute_rules(std::string_view code, std::string_view members = {}) {
  return rules_in(check_json(fmt::format(R"({{"compute": {{"module": {{"code": "{}"}}}}, "complete": true{}{}}})", code,
                                         members.empty() ? "" : ", ", members)));
}

std::string workgroup_of(std::string_view size) {
  return fmt::format("@compute @workgroup_size({}) fn main() {{}}", size);
}

// The limits are the specification's defaults.
TEST_CASE("a workgroup may reach each limit and not pass it") {
  for (const std::string_view size : {"256", "1, 256", "1, 1, 64", "16, 16", "4, 1, 64"})
    CHECK(compute_rules(workgroup_of(size)).empty());
  for (const std::string_view size : {"257", "1, 257", "1, 1, 65", "16, 17", "5, 1, 64"})
    CHECK(compute_rules(workgroup_of(size)) == "workgroup-limit");
  const std::string_view compatibility = R"("device": {"featureLevel": "compatibility"})";
  CHECK(compute_rules(workgroup_of("128"), compatibility).empty());
  CHECK(compute_rules(workgroup_of("129"), compatibility) == "workgroup-limit");
  CHECK(compute_rules(workgroup_of("32, 32"), R"("device": {"limits": {"maxComputeInvocationsPerWorkgroup": 1024}})")
            .empty());

  const auto storing = [](int floats) {
    return fmt::format("var<workgroup> a: array<f32, {}>; @compute @workgroup_size(1) fn main() {{ _ = a[0]; }}",
                       floats);
  };
  CHECK(compute_rules(storing(4096)).empty());
  CHECK(compute_rules(storing(4097)) == "workgroup-limit");
}

TEST_CASE("a compute stage is held to its layout and its constants") {
  const std::string_view code =
      "@group(0) @binding(0) var<storage, read_write> a: f32; @compute @workgroup_size(1) fn main() { a = 1; }";
  const auto with_entry = [&](std::string_view entry) {
    return compute_rules(code, fmt::format(R"("layout": {{"bindGroupLayouts": [{{"entries": [{}]}}]}})", entry));
  };
  CHECK(with_entry(R"({"binding": 0, "visibility": 4, "buffer": {"type": "storage"}})").empty());
  CHECK(with_entry(R"({"binding": 0, "visibility": 2, "buffer": {"type": "storage"}})") == "resource-visibility");
  CHECK(with_entry(R"({"binding": 0, "visibility": 4, "buffer": {}})") == "resource-type");
  CHECK(with_entry("") == "resource-missing");
  CHECK(compute_rules("override n: f32; @compute @workgroup_size(1) fn main() { _ = n; }") == "pipeline-constant");
  CHECK(compute_rules("@fragment fn main() {}") == "entry-point");
  CHECK(compute_rules(code, R"("primitive": {})") == "unknown-key");
}

TEST_CASE("a compute document is written as it was read") {
  const Json stored = Json::parse(R"({"complete": true, "layout": "auto", "device": {"native": true},
    "compute": {"entryPoint": "main", "constants": {"n": 8}}})");
  const vl::Document document = vl::read_document({"a", stored.dump()});
  CHECK(rules_in(document.report).empty());
  CHECK(Json::parse(vl::write_document(document.pipelines.at(0))) == stored);
}

}  // namespace
