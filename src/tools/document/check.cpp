#include <fmt/format.h>

#include "../../core/collect.hpp"
#include "layout_edits.hpp"
#include "safe_fixes.hpp"
#include "state_edits.hpp"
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

void check_pipeline(const ParsedPipeline& pipeline, const Options& options, json::Fields& fields) {
  // The reader has the misspelt name, so it words `unknown-format` better.
  collect(pipeline.layouts.buffers, options, fields.builder,
          {[](const Finding& finding) { return finding.rule != Rule::unknown_format; },
           [&](const Finding& /*finding*/, Diagnostic& diagnostic) { place(diagnostic, pipeline, fields); }});
}

Stage own(const ParsedStage& parsed) {
  Stage stage{.entry_point = std::string(parsed.entry_point),
              .module = parsed.module,
              .constants = Owned<PipelineConstant>(parsed.constants)};
  for (const Value file : parsed.files) stage.files.emplace_back(file.string());
  if (parsed.code) stage.code = parsed.code.string();
  return stage;
}

Pipeline own(const ParsedPipeline& parsed, const Options& options, json::Fields& fields) {
  Pipeline pipeline{.label = std::string(fields.string(parsed.root["label"])),
                    .buffers = Layouts(parsed.layouts.buffers),
                    .vertex = own(parsed.vertex),
                    .primitive = parsed.primitive,
                    .device = options.device,
                    .data = Layouts(parsed.data.buffers),
                    .draws = Owned<Draw>(parsed.draws.draws),
                    .allow = parsed.allow,
                    .multisample = parsed.multisample,
                    .complete = parsed.complete};
  if (parsed.depth_stencil) pipeline.depth_stencil = Owned<DepthStencilState>{*parsed.depth_stencil};
  if (parsed.layout.layout) pipeline.layout = Owned<PipelineLayout>{*parsed.layout.layout};
  if (parsed.fragment) pipeline.fragment = own(*parsed.fragment);
  if (parsed.targets) pipeline.targets.emplace(*parsed.targets);
  for (const Value binding : parsed.root["bindings"]) {
    pipeline.bindings.push_back(
        {std::string(fields.string(binding["buffer"])), fields.integer<std::uint64_t>(binding["offset"]).value_or(0)});
  }
  return pipeline;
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
      detail::walk_and_confirm(source, options, [&](const auto& pipeline, const Options& checked, auto& fields) {
        detail::check_pipeline(pipeline, checked, fields);
        if (document.pipelines.size() < detail::max_kept) {
          document.pipelines.push_back(detail::own(pipeline, checked, fields));
        } else if (fields.builder.is_new(&document, Rule::input_limit)) {
          fields.report(Rule::input_limit, pipeline.root,
                        fmt::format("the document has more than {} pipelines to keep", detail::max_kept));
        }
      });
  return document;
}

}  // namespace vertexlint
