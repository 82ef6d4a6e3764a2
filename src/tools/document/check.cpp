#include <fmt/format.h>

#include "../../core/collect.hpp"
#include "layout_edits.hpp"
#include "safe_fixes.hpp"
#include "state_edits.hpp"
#include "unread.hpp"
#include "walk.hpp"

namespace vertexlint {
namespace detail {
namespace {

using json::Value;

void place(Diagnostic& diagnostic, const ParsedPipeline& pipeline, json::Fields& fields) {
  for (Related& related : diagnostic.related) {
    if (!related.location) fields.place(related, pipeline.find(related.pointer));
  }
  for (Fix& fix : diagnostic.fixes) {
    add_layout_edits(fix, pipeline, fields.builder);
    add_state_edits(fix, pipeline, fields.builder);
  }
  const std::optional<Location> in_shader = std::move(diagnostic.location);
  fields.place(diagnostic, pipeline.find(diagnostic.pointer));
  if (!in_shader) return;
  if (in_shader->file != diagnostic.location->file) {
    diagnostic.related.push_back({"in this pipeline", diagnostic.pointer, diagnostic.location});
  }
  diagnostic.location = in_shader;
}

void check_pipeline(const ParsedPipeline& parsed, const Options& options, json::Fields& fields) {
  // The reader has the misspelt name, so it words `unknown-format` better.
  const Placement placement{
      [](const Finding& finding) { return finding.rule != Rule::unknown_format; },
      [&](const Finding& /*finding*/, Diagnostic& diagnostic) { place(diagnostic, parsed, fields); }};
  collect(parsed.pipeline.buffers, options, fields.builder, placement);
  collect_modules(options, fields.builder, placement);
}

Report walk_and_confirm(Source source, const DocumentOptions& options, const PipelineVisitor& visit) {
  Report report = walk_document(source, options, visit);
  std::optional<DocumentOptions> trial;
  confirm_safe_fixes(report, source.text, [&](std::string_view fixed) {
    if (!trial) {
      // The trials share their shaders, and tell the caller of none.
      trial.emplace(options).note_module = nullptr;
      if (!trial->cache) trial->cache.emplace();
      // Indices can bring no refusal.
      trial->read_buffer_file = nullptr;
    }
    return walk_document({source.name, fixed}, *trial, check_pipeline);
  });
  return report;
}

}  // namespace
}  // namespace detail

Report check_document(Source source, const DocumentOptions& options) {
  return detail::walk_and_confirm(source, options, detail::check_pipeline);
}

Document read_document(Source source, const DocumentOptions& options) {
  Document document;
  document.report =
      detail::walk_and_confirm(source, options, [&](const auto& parsed, const Options& checked, auto& fields) {
        detail::check_pipeline(parsed, checked, fields);
        if (document.pipelines.size() < detail::max_kept) {
          document.pipelines.emplace_back(parsed.pipeline).unread = detail::unread_in(parsed);
        } else if (fields.builder.is_new(&document, Rule::input_limit)) {
          fields.report(Rule::input_limit, parsed.root,
                        fmt::format("the document has more than {} pipelines to keep", detail::max_kept));
        }
      });
  return document;
}

}  // namespace vertexlint
