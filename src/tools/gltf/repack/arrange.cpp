#include "arrange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "../../../core/text/utf8.hpp"
#include "../../mesh/slots.hpp"
#include "../../model/usual_names.hpp"
#include "../layout_rules.hpp"

namespace vertexlint::detail::gltf {
namespace {

Filling filling_of(const Want& want) {
  if (want.column == nullptr) return {nullptr, *want.otherwise, std::nullopt, want.given};
  // A colour with no alpha is opaque, but a morph target with none leaves the alpha as it is.
  const bool changes_color = want.label.starts_with("COLOR_") && want.label.find('@') != std::string::npos;
  return {want.column, {0, 0, 0, changes_color ? 0.0 : 1.0}, want.transform};
}

/// The accessor's own format, or the nearest that WebGPU has and that `input` takes.
VertexFormat nearest_format(const Accessor& accessor, std::optional<ShaderType> input, bool needs_w) {
  Encoding encoding = accessor.encoding;
  std::uint32_t size = accessor.component_size;
  const bool is_integer = encoding == Encoding::uint || encoding == Encoding::sint;
  if (is_integer && input && input->family() != FormatInfo{.encoding = encoding}.family()) {
    encoding = input->family() == Family::uint ? Encoding::uint : Encoding::sint;
    if (input->family() == Family::floating) encoding = Encoding::floating;
    size = 4;
  } else if (find_format(encoding, size, 4) == VertexFormat::undefined) {
    encoding = Encoding::floating;
    size = 4;
  }
  return find_format(encoding, size, needs_w || (accessor.rows == 3 && size < 4) ? 4 : accessor.rows);
}

/// For a default that no primitive has a column for.
VertexFormat format_of_default(const Want& want) {
  if (!want.input) return want.label.starts_with("JOINTS_") ? VertexFormat::uint16x4 : VertexFormat::float32x4;
  const ShaderVariable input{.type = *want.input};
  return attributes_for(EntryPoint{.inputs = {&input, 1}})[0].format;
}

std::string advise_on_arrangement(const Finding& finding, const Primitive& primitive) {
  if (finding.rule == Rule::too_many_attributes)
    return "choose among them with a shader or a pipeline, or raise the limit";
  if (finding.rule != Rule::missing_attribute) return {};
  return fmt::format(
      "the primitive has {}; map one of them to this input, or fill it in with "
      "\"vertexlint repack --default\"",
      semantics_of(primitive));
}

}  // namespace

void Arranger::survey(const Primitive& primitive) {
  const std::uint32_t user = primitive.subject.value.index();
  std::set<const Accessor*> accessors;
  for (const Want& want : wants_of(primitive, file_.options, defaults_)) {
    if (want.column == nullptr) continue;
    accessors.insert(want.column->accessor);
    models_.try_emplace(key_of(want), *want.column);
  }
  // Each company splits into the accessors that this primitive uses, and the rest.
  std::map<std::size_t, std::size_t> split;
  for (const Accessor* accessor : accessors) {
    Use& use = uses_.try_emplace(accessor, Use{.first_user = user}).first->second;
    use.company = split.try_emplace(use.company, ++companies_).first->second;
    use.is_shared = use.is_shared || use.first_user != user;
  }
}

std::optional<Arrangement> Arranger::arrange(const Primitive& primitive) {
  std::vector<Want> wants = wants_of(primitive, file_.options, defaults_);
  for (Want& want : wants) {
    // So a primitive that lacks an attribute gets the same pipeline as one that has it.
    if (const Column* model = model_of(want); model != nullptr && want.column == nullptr) want.label = model->label;
    if (want.column != nullptr) settle_scale(primitive, want);
  }
  check_displaced(primitive, wants);
  if (file_.options.pipeline) return follow_pipeline(primitive, wants);
  std::erase_if(wants, [](const Want& want) { return want.column == nullptr && !want.otherwise; });
  return interleave_wants(primitive, wants);
}

void Arranger::settle_scale(const Primitive& primitive, Want& want) {
  // With nothing to fit, the output has the file's own formats, and whoever reads it needs the file's nodes anyway.
  if (!dequantizes_ && !file_.options.pipeline && !file_.options.shader) return;
  const std::optional<Quantization> needed = scene_.quantization_of(primitive, *want.column);
  if (!needed) return;
  if (dequantizes_ && needed->obstacle.empty()) {
    want.transform = needed->transform;
    return;
  }
  const std::string base = want.label.substr(0, want.label.find('@'));
  const Fault fault{Rule::quantized_mesh, Flaw::quantized, want.column->reference, {}, {base, needed->obstacle}};
  file_.faults.add(primitive.subject, fault, [&] {
    constexpr std::string_view or_allow =
        "if the engine applies it, pass --allow quantized-mesh to keep the stored values";
    return Words{fmt::format("{} is quantized, and its scale is in {}, which the repacked bytes do not carry",
                             quote(base), needed->home),
                 needed->obstacle.empty()
                     ? fmt::format("pass --dequantize to apply it; {}", or_allow)
                     : fmt::format("--dequantize has no one answer, since {}; export the mesh with floats, or, {}",
                                   needed->obstacle, or_allow)};
  });
}

/// A colour may well be an instance's own, but these are the mesh's shape.
void Arranger::check_displaced(const Primitive& primitive, std::span<const Want> wants) {
  for (const Want& want : wants) {
    const Column* const lost = want.displaced;
    if (lost == nullptr || semantic_rank(lost->label) > semantic_rank("WEIGHTS_0") ||
        lost->label.starts_with("COLOR_") ||
        std::any_of(wants.begin(), wants.end(), [&](const Want& other) { return other.column == lost; }))
      continue;
    file_.faults.add(primitive.subject, {Rule::repack_loss, Flaw::displaced, lost->reference, {}, {lost->label}}, [&] {
      return Words{fmt::format("{} would be replaced by a placeholder, since the slot that reads it steps per instance",
                               quote(lost->label)),
                   "set that buffer's step mode to \"vertex\", or give the instances' own attribute another name"};
    });
  }
}

std::string Arranger::key_of(const Want& want) const {
  return file_.options.pipeline || file_.options.shader ? std::to_string(want.location) : usual_name(want.label);
}

const Column* Arranger::model_of(const Want& want) const {
  if (want.column != nullptr) return want.column;
  const auto found = models_.find(key_of(want));
  return found == models_.end() ? nullptr : &found->second;
}

std::optional<Arrangement> Arranger::follow_pipeline(const Primitive& primitive, std::span<const Want> wants) {
  const std::size_t refusals = file_.faults.refusals();
  Arrangement result;
  result.buffers = file_.options.pipeline->buffers;
  const Want* want = wants.data();
  for (std::size_t slot = 0; slot < result.buffers.size(); ++slot) {
    std::vector<Filling>& fillings = result.fillings.emplace_back();
    for (VertexAttribute& attribute : result.buffers.attributes(slot)) {
      if (want->column == nullptr && !want->otherwise) {
        report_lack(Rule::missing_attribute, primitive.subject, attribute, want->label, file_.faults);
      } else if (want->column != nullptr && want->column->step_mode != want->step_mode) {
        report_step_mode(Rule::missing_attribute, primitive.subject, *want->column, file_.faults);
      } else {
        fillings.push_back(filling_of(*want));
      }
      attribute.label = result.buffers.keep(want++->label);
    }
  }
  return file_.faults.refusals() == refusals ? std::optional(std::move(result)) : std::nullopt;
}

PlanAttribute Arranger::plan_attribute(const Want& want) const {
  const Column* model = model_of(want);
  if (model == nullptr) return {format_of_default(want), want.location, want.label, want.step_mode};
  // A shader would fill in a w of 1.
  const bool needs_w = want.input && want.input->components == 4 && filling_of(want).value[3] != 1;
  if (want.transform)
    return {find_format(Encoding::floating, 4, model->accessor->rows), want.location, want.label, model->step_mode};
  return {nearest_format(*model->accessor, want.input, needs_w), want.location, want.label, model->step_mode};
}

/// Accessors that just the same primitives use are interleaved, so none is written twice. Defaults go with those that
/// are the primitive's alone.
std::vector<std::vector<const Want*>> Arranger::group(std::span<const Want> wants) const {
  std::map<std::pair<VertexStepMode, std::size_t>, std::vector<const Want*>> groups;
  for (const bool heeds_sharing : {true, false}) {
    groups.clear();
    for (const Want& want : wants) {
      const Use use = want.column != nullptr && heeds_sharing ? uses_.at(want.column->accessor) : Use();
      groups[{plan_attribute(want).step_mode, use.is_shared ? use.company : 0}].push_back(&want);
    }
    if (groups.size() <= max_vertex_buffers(file_.options.device)) break;
  }
  std::map<std::tuple<VertexStepMode, std::uint32_t, std::size_t>, std::vector<const Want*>> in_order;
  for (auto& [key, members] : groups) {
    std::stable_sort(members.begin(), members.end(),
                     [](const Want* a, const Want* b) { return a->location < b->location; });
    in_order[{key.first, members[0]->location, key.second}] = std::move(members);
  }
  std::vector<std::vector<const Want*>> slots;
  slots.reserve(in_order.size());
  for (auto& entry : in_order) slots.push_back(std::move(entry.second));
  return slots;
}

std::optional<Arrangement> Arranger::interleave_wants(const Primitive& primitive, std::span<const Want> wants) {
  Arrangement result;
  DerivedLayout derived;
  for (const std::vector<const Want*>& members : group(wants)) {
    std::vector<PlanAttribute> attributes;
    std::map<std::pair<std::uint32_t, std::string_view>, const Want*> by_place;
    for (const Want* want : members) {
      attributes.push_back(plan_attribute(*want));
      by_place[{want->location, want->label}] = want;
    }
    add_interleaved(result.buffers, std::move(attributes));
    VertexBufferLayout& slot = result.buffers[result.buffers.size() - 1];
    slot.label = slot.attributes[0].label;
    result.fillings.emplace_back();
    derived.columns.emplace_back();
    for (const VertexAttribute& attribute : slot.attributes) {
      const Want& want = *by_place.at({attribute.shader_location, attribute.label});
      result.fillings.back().push_back(filling_of(want));
      derived.columns.back().push_back(want.column);
    }
  }
  derived.buffers = result.buffers;

  const std::size_t refusals = file_.faults.refusals();
  const GltfOptions& options = file_.options;
  run_layout_rules(primitive, derived, {.shader = options.shader, .device = options.device, .levels = options.levels},
                   file_.faults, [&](const Finding& finding) { return advise_on_arrangement(finding, primitive); });
  return file_.faults.refusals() == refusals ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace vertexlint::detail::gltf
