// Uses the public calls for checking a file by its kind, for positions and for decoding a run of vertices.
#include <vertexlint/decode.hpp>
#include <vertexlint/file.hpp>
#include <vertexlint/text_position.hpp>

#include "../support/testing.hpp"

// clang-format off
TEST_CASE("the calls that take files keep their names and types") {
  const vl::Source source{"a.c", ""};
  const vl::DocumentOptions common{.note_module = [](std::span<const std::string> /*paths*/) {}};
  const vl::FileOptions options{.common = common, .with = std::vector<std::string>(), .mesh = vl::GltfOptions()};
  const std::vector<vl::Report> reports = vl::check_file(source, options, "lit");
  const std::vector<vl::ShaderModule> modules = vl::read_shaders(source, options, "lit");
  const vl::ShaderModule module = vl::load_wgsl(std::span<const std::string>(), common);
  CHECK(reports.size() + modules.size() + vl::check_file(source).size() + vl::read_shaders(source).size() == 2);
  CHECK(module.entry_points().empty());
  CHECK(vl::kind_of(source) == vl::FileKind::source_code);
  CHECK(std::vector{vl::FileKind::document, vl::FileKind::mesh, vl::FileKind::shader} == std::vector{vl::kind_of({"a"}), vl::kind_of({"a.glb"}), vl::kind_of({"a.c#b"})});

  vl::LineIndex lines("\xEF\xBB\xBF", vl::ColumnUnit::utf16, /*counts_mark=*/true);
  CHECK(lines.position(3) == vl::TextPosition{.line = 0, .column = 1});

  const vl::SlotBuffer buffers[] = {{.size = largest, .offset = largest}};
  const std::vector<std::vector<vl::DecodedAttribute>> decoded = vl::decode_vertices(vl::Pipeline(), buffers, vl::ByteReader(), vl::VertexSelection{.first = 0, .count = 2, .instance = 0});
  CHECK(decoded.size() == 2);
}
// clang-format on
