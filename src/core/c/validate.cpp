#include <fmt/format.h>

#include <cstring>
#include <deque>
#include <vector>

#include "../text/utf8.hpp"
#include "../webgpu/object.hpp"
#include "members.hpp"
#include "report.hpp"
#include "vertexlint/vertexlint.hpp"

namespace vertexlint::detail {
namespace {

/// The caller's structs and options in our types. A slip in them ends the call with `refusal`.
class Arguments {
 public:
  StructLayout read(const vertexlint_struct& given) {
    if (given.size == 0) return no_struct;
    require(given.members != nullptr || given.member_count == 0,
            "a struct counts members, but the pointer to them is null");
    const std::vector<StructMember>& members = members_.emplace_back(members_of(given));
    return {.size = given.size, .members = members, .is_listed = true, .is_c = true};
  }

  Options read(const vertexlint_options& given, webgpu::Request& request) {
    Options options;
    require(given.structs != nullptr || given.struct_count == 0,
            "the options count structs, but the pointer to them is null");
    for (std::size_t slot = 0; given.structs != nullptr && slot < given.struct_count; ++slot) {
      StructLayout& type = structs_.emplace_back(read(given.structs[slot]));
      const vertexlint_step step = given.steps == nullptr ? VERTEXLINT_STEP_ANY : given.steps[slot];
      if (step != VERTEXLINT_STEP_ANY)
        type.step_mode = step == VERTEXLINT_PER_INSTANCE ? VertexStepMode::instance : VertexStepMode::vertex;
    }
    options.structs = structs_;

    const auto* groups = reinterpret_cast<const unsigned char*>(given.bind_group_layouts);
    require(groups != nullptr || given.bind_group_layout_count == 0,
            "the options count bind group layouts, but the pointer to them is null");
    const std::size_t size = request.header.members[webgpu::BindGroupLayoutDescriptor_entries].struct_size;
    for (std::size_t group = 0; groups != nullptr && group < given.bind_group_layout_count; ++group)
      groups_.push_back(groups + group * size);
    if (groups != nullptr) request.groups.emplace(groups_);

    if (given.limits != nullptr) options.device.limits = webgpu::limits_in(request.header, given.limits);
    if (given.compatibility) options.device.feature_level = FeatureLevel::compatibility;
    if (given.features != nullptr) options.device.features = features_in(given.features);
    for (const std::string_view name : names_in(given.features))
      options.device.native = options.device.native || name == "native";
    options.levels.allow(warnings_in(given.allow)).warn(warnings_in(given.warn)).deny(warnings_in(given.deny));
    return options;
  }

  void require(bool holds, std::string otherwise) {
    if (holds) return;
    refusal.verdict = Verdict::refused;
    refusal.diagnostics.push_back({.rule = Rule::invalid_value, .message = std::move(otherwise)});
  }

  Report refusal;

 private:
  static std::vector<std::string_view> names_in(const char* list) {
    std::vector<std::string_view> names;
    for (const char* at = list; at != nullptr && *(at += std::strspn(at, ", ")) != '\0'; at += names.back().size())
      names.emplace_back(at, std::strcspn(at, ", "));
    return names;
  }

  /// A feature that no rule depends on is ignored, so that a device's own list can be passed.
  static FeatureSet features_in(const char* list) {
    FeatureSet features;
    for (const std::string_view name : names_in(list)) {
      if (const std::optional<Feature> feature = value_in<Feature>(feature_names, name)) features |= *feature;
    }
    return features;
  }

  RuleSet warnings_in(const char* list) {
    RuleSet rules;
    for (const std::string_view name : names_in(list)) {
      const std::optional<Rule> rule = parse_rule(name);
      require(rule && !info(*rule).is_refusal(), fmt::format("{} is not a rule that takes a level", quote(name)));
      if (rule) rules |= *rule;
    }
    return rules;
  }

  std::deque<std::vector<StructMember>> members_;
  std::vector<StructLayout> structs_;
  std::vector<const void*> groups_;
};

Report validate_from_c(webgpu::Request request, const char* vertex_source, const char* fragment_source,
                       const vertexlint_options* given) {
  Arguments arguments;
  arguments.require(request.subject != nullptr, "the pointer to the state or the descriptor is null");
  const Options options = given == nullptr ? Options() : arguments.read(*given, request);
  if (!arguments.refusal.ok()) return std::move(arguments.refusal);

  const bool shared =
      fragment_source == nullptr || (vertex_source != nullptr && std::strcmp(vertex_source, fragment_source) == 0);
  std::optional<ShaderModule> vertex;
  std::optional<ShaderModule> fragment;
  if (vertex_source != nullptr)
    request.vertex = StageSource::of(vertex.emplace(read_wgsl(vertex_source, shared ? "shader" : "vertex shader")));
  request.fragment =
      shared ? request.vertex : StageSource::of(fragment.emplace(read_wgsl(fragment_source, "fragment shader")));
  return webgpu::validate(request, options);
}

Report validate_struct_from_c(const vertexlint_struct* host, const char* source, const char* name) {
  Arguments arguments;
  arguments.require(host != nullptr && host->size != 0 && source != nullptr && name != nullptr,
                    "the struct, the source or the name is missing");
  const StructLayout layout = host == nullptr ? no_struct : arguments.read(*host);
  if (!arguments.refusal.ok()) return std::move(arguments.refusal);
  const ShaderModule module = read_wgsl(source, "shader");
  return validate(layout, module.type(name));
}

}  // namespace
}  // namespace vertexlint::detail

vertexlint_report* vertexlint_validate_struct(const vertexlint_struct* host, const char* source, const char* name) {
  return vertexlint::detail::hand_to_c(vertexlint::detail::validate_struct_from_c(host, source, name));
}

vertexlint_report* vertexlint_detail_validate(const vertexlint_detail_header* header, int kind, const void* subject,
                                              const char* vertex_source, const char* fragment_source,
                                              const vertexlint_options* options) {
  using Kind = vertexlint::detail::webgpu::Request::Kind;
  return vertexlint::detail::hand_to_c(vertexlint::detail::validate_from_c({*header, static_cast<Kind>(kind), subject},
                                                                           vertex_source, fragment_source, options));
}
