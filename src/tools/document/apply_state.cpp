#include <charconv>

#include "unread.hpp"
#include "vertexlint/core/fix.hpp"
#include "vertexlint/editor.hpp"
#include "walk.hpp"

namespace vertexlint {
namespace {

using detail::json::Json;

/// A change whose pointer leads through something that is not there to go through is ignored.
void change_member(Json& parent, std::string_view pointer, const std::string& value) {
  if (!pointer.starts_with('/')) return;
  const std::size_t end = std::min(pointer.find('/', 1), pointer.size());
  const std::string step(pointer.substr(1, end - 1));
  const bool is_last = end == pointer.size();
  std::size_t index = parent.size();
  Json* child = nullptr;
  if (step == "-" && (parent.is_array() || parent.is_null())) {
    child = &parent.emplace_back();
  } else if (parent.is_array()) {
    std::from_chars(step.data(), step.data() + step.size(), index);
    if (index < parent.size()) child = &parent[index];
  } else if ((parent.is_object() || parent.is_null()) && (!value.empty() || parent.contains(step))) {
    child = &parent[step];
  }
  if (child == nullptr) return;
  if (!is_last) return change_member(*child, pointer.substr(end), value);
  if (!value.empty()) {
    *child = Json::parse(value, nullptr, false);
  } else if (parent.is_object()) {
    parent.erase(step);
  } else {
    parent.erase(index);
  }
}

}  // namespace

/// State changes are pointers into a document, so the state goes through one, and its reader gives them their meaning.
Pipeline apply_fix(const Fix& fix, const Pipeline& pipeline) {
  Pipeline fixed = pipeline;
  fixed.buffers = apply_fix(fix, BufferLayouts(pipeline.buffers));
  if (fix.state_changes.empty()) return fixed;
  Json document = detail::write_pipeline(fixed);
  for (const StateChange& change : fix.state_changes) change_member(document, change.pointer, change.value);
  detail::walk_document({{}, detail::json::one_line(document)}, {},
                        [&](const detail::ParsedPipeline& parsed, const auto&...) {
                          const Pipeline& read = parsed.pipeline;
                          const auto take_stage = [](Stage& stage, const Stage& changed) {
                            stage.entry_point = changed.entry_point;
                            stage.constants = changed.constants;
                          };
                          take_stage(fixed.vertex, read.vertex);
                          if (read.fragment)
                            take_stage(fixed.fragment ? *fixed.fragment : fixed.fragment.emplace(), *read.fragment);
                          if (read.compute && fixed.compute) take_stage(*fixed.compute, *read.compute);
                          fixed.targets = read.targets;
                          fixed.primitive = read.primitive;
                          fixed.depth_stencil = read.depth_stencil;
                          fixed.multisample = read.multisample;
                          fixed.layout = read.layout;
                          fixed.device = read.device;
                        });
  return fixed;
}

}  // namespace vertexlint
