#pragma once

#include <optional>
#include <string>
#include <vector>

#include "../json/fields.hpp"
#include "state_fields.hpp"
#include "vertexlint/tools/pipeline.hpp"

namespace vertexlint::detail {

/// A device as it was asked for, so that a pipeline's own can change any part of the common one.
struct ParsedDevice {
  Device asked{};
  bool lists_core_feature = false;
  json::Value value{};
  json::Value features{};

  Device device() const {
    return {asked.limits, asked.features, lists_core_feature ? FeatureLevel::core : asked.feature_level, asked.native};
  }
};

/// How far a pointer leads into a document.
struct Descent {
  json::Value value{};  ///< The deepest that is there.
  json::Value parent{};
  std::vector<std::string> missing{};  ///< The steps that are left.
};

/// The values that give a stage its module.
struct ModuleValues {
  std::vector<json::Value> files{};
  json::Value code{};
  json::Value handle{};  ///< The `{}` that `JSON.stringify` makes of a GPUShaderModule.
};

/// A pipeline, and where its parts stand in a document. It lives no longer than the tree.
struct ParsedPipeline {
  Pipeline pipeline{};

  /// In the short forms of a document, some of these are one value.
  json::Value root{};
  json::Value vertex_state{};
  json::Value buffer_list{};
  json::Value only_buffer{};

  ModuleValues module{};  ///< Of the vertex stage, or of the compute stage.
  ModuleValues fragment_module{};
  ParsedDevice device{};
  json::Value document{};  ///< The root of the whole document.
  std::vector<json::Value> unknown_members{};
  bool whole = false;  ///< If not, a value is missing or malformed, and the rules would judge a guess.

  /// The value that a diagnostic's pointer means, or the nearest around it. The rules write pointers for the full
  /// form of a document.
  json::Value find(std::string_view pointer) const { return descend(pointer).value; }
  Descent descend(std::string_view pointer) const;
};

/// Applies an `allow` list to what the reader itself reports, until the scope ends.
class AllowScope {
 public:
  AllowScope(json::Fields& fields, json::Value object);
  AllowScope(const AllowScope&) = delete;
  AllowScope& operator=(const AllowScope&) = delete;
  ~AllowScope() { levels_ = outer_; }

  RuleSet rules() const { return rules_; }

 private:
  Levels& levels_;
  Levels outer_;
  RuleSet rules_;
};

enum class LayoutKind : std::uint8_t { pipeline, data };

/// `shared` are the other members that the object may have because it is a document's root too.
void read_buffer(json::Fields& fields, json::Value value, LayoutKind kind, Layouts& layouts, json::Names shared = {},
                 json::Names root = {});
Layouts read_layouts(json::Fields& fields, json::Value list, LayoutKind kind);
Owned<Draw> read_draws(json::Fields& fields, json::Value list);
ColorTarget read_target(StateFields& state, json::Value value);
PrimitiveState read_primitive(StateFields& state, json::Value value);
std::optional<DepthStencilState> read_depth_stencil(StateFields& state, json::Value value);
MultisampleState read_multisample(StateFields& state, json::Value value);
Owned<PipelineConstant> read_constants(StateFields& state, json::Value value);
/// Gives no layout for one that is neither "auto" nor spelled out, such as a name.
Owned<PipelineLayout> read_pipeline_layout(StateFields& state, json::Value value);
/// What `value` leaves out is taken from `device`.
ParsedDevice read_device(json::Fields& fields, json::Value value, ParsedDevice device = {});
/// Fills in all but the modules, which need a loader, and `allow`, whose scope is the caller's.
void read_pipeline(json::Fields& fields, json::Value value, bool is_root, ParsedPipeline& parsed);

}  // namespace vertexlint::detail
