#include <vertexlint/core/validate.hpp>
#include <vertexlint/editor.hpp>
#include <vertexlint/webgl.hpp>

#include "invariants.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const vl::Source source{"a.json", text_of(data, size)};
  const vl::RuleSet opt_in{vl::Rule::partial_element, vl::Rule::portability, vl::Rule::unused_attribute,
                           vl::Rule::component_filled};
  // Every buffer file has 64 bytes, each of which holds its own offset.
  const auto read_buffer = [](const std::string& /*path*/, std::uint64_t offset, std::span<std::byte> bytes) {
    require(offset <= 64 && bytes.size() <= 64 - offset, "only bytes inside a buffer file are asked for");
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(offset++);
    return true;
  };
  const vl::DocumentOptions options{
      .load_shader = load_shader,
      .levels = vl::Levels().warn(opt_in),
      .buffer_file_size = [](const std::string& /*path*/) { return std::optional<std::uint64_t>(64); },
      .read_buffer_file = read_buffer};
  const vl::Document document = vl::read_document(source, options);
  require_sound(document.report);
  for (const vl::Pipeline& pipeline : document.pipelines) {
    require(!vl::to_svg(vl::map_bytes(pipeline.buffers, vl::options_of(pipeline).shader)).empty(),
            "a layout can be drawn");
  }
  if (document.report.ok()) {
    for (const vl::Pipeline& pipeline : document.pipelines)
      require(vl::is_valid(pipeline.buffers, vl::options_of(pipeline)), "a pipeline keeps what made it valid");
    const std::string written = vl::write_document(document.pipelines);
    require(vl::check_document({"a.json", written}, options).ok(), "a valid document is valid when written back");
  }
  for (const vl::Diagnostic& diagnostic : document.report.diagnostics) {
    if (diagnostic.fixes.empty()) continue;
    const vl::Report fixed = vl::check_document({"a.json", vl::apply_fix(diagnostic.fixes[0], source.text)}, options);
    require_sound(fixed);
    if (!diagnostic.fixes[0].state_changes.empty() && document.report.verdict != vl::Verdict::unknown)
      require(!fixed.has(vl::Rule::invalid_document), "a change to the state leaves a document that opens");
    break;
  }
  if (source.text.find("\"index\"") != std::string_view::npos) require_sound(vl::import_webgl(source).report);
  return 0;
}
