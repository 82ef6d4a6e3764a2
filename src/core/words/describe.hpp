#pragma once

#include <string>
#include <string_view>

#include "../report/builder.hpp"
#include "vertexlint/detail/rules/finding.hpp"

/// Turns a finding into a diagnostic: the sentence, the help, the pointer and any fix.
namespace vertexlint::detail {

/// A finding, what it was found in, and the diagnostic that is being written for it.
struct Description {
  const Finding& finding;
  BufferLayouts buffers;
  const Options& options;
  ReportBuilder& builder;
  Diagnostic diagnostic{};

  const VertexBufferLayout& buffer() const { return buffers[finding.buffer]; }
  const VertexAttribute& attribute() const { return buffer().attributes[finding.attribute]; }
  const EntryPoint& entry() const { return *entry_point_of(options, finding.stage); }
  const ShaderVariable& variable() const {
    return finding.input != none ? entry().inputs[finding.input] : entry().outputs[finding.output];
  }

  /// The things that the finding is about, as their author named them.
  std::string buffer_name() const;
  std::string attribute_name() const { return attribute_name(finding.buffer, finding.attribute); }
  std::string attribute_name(std::size_t slot, std::size_t index) const;
  /// Never the name of a member, for an attribute that may be at the wrong one.
  std::string attribute_label(std::size_t slot, std::size_t index) const;
  std::string variable_name() const;

  void point_at_buffer(std::string_view member);
  void point_at_attribute(std::string_view member);
  /// Points into the shader's text if there is any, and at the stage in the document.
  void point_at_shader(SourceRange range);
  void relate_shader(const EntryPoint& other, SourceRange range, std::string message);

  void say(std::string message, std::string help = {});
  /// Gives the finding's `actual` and `expected` their names in the report. An empty name leaves one out.
  void values(std::string_view actual, std::string_view expected = {});
  /// Ignores an empty fix. One that would bring another error is not safe, whatever it says.
  void offer(Fix fix);
};

std::string buffer_pointer(std::size_t slot, std::string_view member = {});
std::string attribute_pointer(std::size_t slot, std::size_t index, std::string_view member = {});
std::string variable_name(ShaderStage stage, bool is_input, const ShaderVariable& variable);
std::string_view family_name(Family family);

/// `describe_layout` and so on: each words the rules of its group. See `sentences.hpp`.
#define VERTEXLINT_DETAIL_RULE(rule, name, kind, group, ...) void describe_##group(Description& d);
#include "vertexlint/detail/tables/rules.inc"
#undef VERTEXLINT_DETAIL_RULE

/// Where one group finds a rule that belongs to another, the group that finds it has the sentence.
void describe_bound_slot(Description& d);
void describe_between_stages(Description& d);
void describe_one_target(Description& d);
void describe_data_difference(Description& d);

Diagnostic describe(const Finding& finding, BufferLayouts buffers, const Options& options, ReportBuilder& builder);

}  // namespace vertexlint::detail
