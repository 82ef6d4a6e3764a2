#include <algorithm>
#include <vertexlint/core/validate.hpp>

#include "../support/testing.hpp"

namespace {

/// The one file "meshes/a.bin", and what has been asked of it.
struct IndexFile {
  std::vector<std::uint16_t> indices;
  std::size_t bytes_read = 0;
  std::size_t largest_read = 0;

  vl::DocumentOptions options() {
    const auto size = [this](const std::string& path) {
      return path == "meshes/a.bin" ? std::optional<std::uint64_t>(2 * indices.size()) : std::nullopt;
    };
    const auto read = [this](const std::string& /*path*/, std::uint64_t offset, std::span<std::byte> bytes) {
      REQUIRE(offset + bytes.size() <= 2 * indices.size());
      for (std::size_t at = 0; at < bytes.size(); ++at)
        bytes[at] = static_cast<std::byte>(indices[(offset + at) / 2] >> (offset + at) % 2 * 8);
      bytes_read += bytes.size();
      largest_read = std::max(largest_read, bytes.size());
      return true;
    };
    return {.buffer_file_size = size, .read_buffer_file = read};
  }

  /// A document that draws all the indices from a buffer of 10 vertices.
  Json document() const {
    Json json =
        Json::parse(R"({"arrayStride": 4, "attributes": [{"shaderLocation": 0, "offset": 0, "format": "float32"}],
      "draws": [{"vertexBuffers": [{"bufferSize": 40}], "indexBuffer": {"file": "a.bin", "format": "uint16"}}]})");
    json["draws"][0]["indexBuffer"]["bufferSize"] = 2 * indices.size();
    json["draws"][0]["indexCount"] = indices.size();
    return json;
  }

  vl::Report check(const Json& json) { return vl::check_document({"meshes/a.json", json.dump()}, options()); }
};

}  // namespace

TEST_CASE("indices in a file get the same findings as indices in the document") {
  Dice dice(1);
  int out_of_range = 0;
  for (int turn = 0; turn < 200; ++turn) {
    IndexFile file{std::vector<std::uint16_t>(12)};
    for (std::uint16_t& index : file.indices)
      index = static_cast<std::uint16_t>(dice.below(20) == 0 ? 0xFFFF : dice.below(11));
    Json json = file.document();
    if (dice.below(2) == 0) json["primitive"] = {{"topology", "line-strip"}, {"stripIndexFormat", "uint16"}};
    const std::uint32_t skipped = dice.below(4);
    Json& draw = json["draws"][0];
    draw.update({{"firstIndex", dice.below(4)},
                 {"indexCount", dice.below(11)},
                 {"baseVertex", static_cast<int>(dice.below(3)) - 1}});
    draw["indexBuffer"]["offset"] = 2 * skipped;
    const vl::Report from_file = file.check(json);
    draw["indexBuffer"].erase("file");
    draw["indexBuffer"]["indices"] =
        std::vector(file.indices.begin() + static_cast<std::ptrdiff_t>(skipped), file.indices.end());
    const auto messages = [](const vl::Report& report) {
      std::vector<std::string> list(report.diagnostics.size());
      std::transform(report.diagnostics.begin(), report.diagnostics.end(), list.begin(),
                     [](const vl::Diagnostic& found) { return found.message; });
      std::sort(list.begin(), list.end());
      return list;
    };
    CHECK(messages(from_file) == messages(file.check(json)));
    out_of_range += from_file.has(Rule::index_out_of_range) ? 1 : 0;
  }
  CHECK((out_of_range > 40 && out_of_range < 160));
}

TEST_CASE("a long run of indices is read in pieces, and once for all the draws that share it") {
  IndexFile file{std::vector<std::uint16_t>(200'000, 9)};
  file.indices[199'998] = 10;
  Json json = file.document();
  json["draws"].push_back(json["draws"][0]);
  const vl::Document document = vl::read_document({"meshes/a.json", json.dump()}, file.options());
  REQUIRE(rules_in(document.report) == "index-out-of-range index-out-of-range");
  CHECK(document.report.diagnostics[1].pointer == "/draws/1/indexBuffer/file");
  CHECK(has_text(document.report.diagnostics[1].message, "index 199998 of draw 1 asks for vertex 10"));
  CHECK(file.bytes_read == 400'000);
  CHECK(file.largest_read <= 128 << 10);

  const vl::Pipeline& pipeline = document.pipelines.at(0);
  CHECK(vl::validate(pipeline.buffers, vl::options_of(pipeline)).has(Rule::index_out_of_range));
  CHECK(Json::parse(vl::write_document(pipeline))["draws"][1]["indexBuffer"]["file"] == "a.bin");
}

TEST_CASE("a buffer file must be there, with bufferSize bytes, and its fault is reported once") {
  IndexFile file{{0, 1, 2}};
  const auto fault_with = [&](const char* key, const Json& value) {
    Json json = file.document();
    json["draws"][0]["indexBuffer"][key] = value;
    json["draws"].push_back(json["draws"][0]);
    CHECK(rules_in(check_json(json.dump())).empty());
    const vl::Report report = file.check(json);
    REQUIRE(rules_in(report) == "invalid-document");
    return report.diagnostics[0].pointer;
  };
  CHECK(fault_with("bufferSize", 8) == "/draws/0/indexBuffer/bufferSize");
  CHECK(fault_with("file", "b.bin") == "/draws/0/indexBuffer/file");
  CHECK(fault_with("file", std::string("a.bin\0", 6)) == "/draws/0/indexBuffer/file");

  vl::DocumentOptions unreadable = file.options();
  unreadable.read_buffer_file = [](const auto&... /*range*/) { return false; };
  CHECK(rules_in(vl::check_document({"meshes/a.json", file.document().dump()}, unreadable)) == "invalid-document");
}

TEST_CASE("a draw of more indices than the limit is refused before any is read") {
  const vl::DocumentOptions options{
      .buffer_file_size = [](const std::string& /*path*/) { return std::optional(std::uint64_t{1} << 32); },
      .read_buffer_file = [](const auto&... /*range*/) { return false; }};
  CHECK(rules_in(check_json(R"({"vertex": {}, "device": {"limits": {"maxBufferSize": 4294967296}}, "draws": [
    {"indexBuffer": {"file": "a.bin", "bufferSize": 4294967296, "format": "uint32"}, "indexCount": 536870913}]})",
                            options)) == "input-limit");
}
