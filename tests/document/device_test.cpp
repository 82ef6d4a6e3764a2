#include "../support/testing.hpp"

namespace {

std::string drawing_from(std::uint64_t buffer_size, std::string_view limits = "") {
  return fmt::format(R"({{"vertex": {{}}, "device": {{"limits": {{{}}}}},
    "draws": [{{"vertexBuffers": [{{"bufferSize": {}}}], "vertexCount": 3}}]}})",
                     limits, buffer_size);
}

}  // namespace

TEST_CASE("a buffer may be as large as maxBufferSize and no larger") {
  CHECK(rules_in(check_json(drawing_from(268435456))).empty());
  const vl::Report report = check_json(drawing_from(268435457));
  REQUIRE(rules_in(report) == "buffer-size-limit");
  CHECK(report.diagnostics[0].pointer == "/draws/0/vertexBuffers/0/bufferSize");
  CHECK(rules_in(check_json(drawing_from(8589934592, R"("maxBufferSize": 8589934592)"))).empty());
  CHECK(rules_in(check_json(drawing_from(8589934593, R"("maxBufferSize": 8589934592)"))) == "buffer-size-limit");
  CHECK(rules_in(check_json(drawing_from(65), {.limits = {.max_buffer_size = 64}})) == "buffer-size-limit");

  const vl::Draw draws[] = {{.index_buffer = {.buffer_size = 268435460}, .index_count = 3}};
  CHECK(vl::validate({}, {.draws = draws}).diagnostics.at(0).pointer == "/draws/0/indexBuffer/bufferSize");
}

TEST_CASE("every limit is a whole number") {
  for (const std::string_view name : vl::limit_names()) {
    const auto rules = [&](const char* value) {
      return rules_in(check_json(drawing_from(16, fmt::format(R"("{}": {})", name, value))));
    };
    CAPTURE(name);
    for (const char* value : {"-1", "1e30", "100.5", "\"banana\"", "\"64\"", "null", "true", "[]"})
      CHECK(rules(value) == "invalid-document");
    CHECK(rules("64.0").empty());
  }
}

TEST_CASE("every limit can be set by its name and is written back") {
  CHECK(vl::limit_names().size() == 36);
  vl::Pipeline pipeline;
  std::uint64_t value = 0;
  for (const std::string_view name : vl::limit_names()) CHECK(vl::set_limit(pipeline.device.limits, name, ++value));
  CHECK_FALSE(vl::set_limit(pipeline.device.limits, "maxNonsense", 1));
  CHECK(Json::parse(vl::write_document(pipeline))["device"]["limits"].size() == 27);
  CHECK(vl::read_document({"a.json", vl::write_document(pipeline)}).pipelines.at(0).device.limits ==
        pipeline.device.limits);

  vl::Limits limits;
  vl::set_limit(limits, "maxBindGroups", largest);
  vl::set_limit(limits, "maxBufferSize", largest);
  CHECK(limits == vl::Limits{.max_buffer_size = largest, .max_bind_groups = 0xFFFFFFFF});
}
