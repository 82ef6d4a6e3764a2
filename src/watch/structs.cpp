#include "structs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "../core/model/findings.hpp"
#include "../core/model/module_data.hpp"
#include "vertexlint/core/by_name.hpp"
#include "vertexlint/core/fits.hpp"

namespace vertexlint::detail::watch {
namespace {

bool is_real(const StructMember& member) { return padding_in(own_name(member.name)) == Padding::no; }

std::size_t real_members(const StructLayout& type) {
  return static_cast<std::size_t>(std::count_if(type.members.begin(), type.members.end(), is_real));
}

/// Without its namespaces.
std::string_view plain_name(const StructLayout& type) { return type.name.substr(type.name.rfind(':') + 1); }

bool comes_from_struct(Rule rule) {
  return rule == Rule::data_mismatch || rule == Rule::name_mismatch || rule == Rule::step_mode_mismatch;
}

/// How one struct compares with one slot.
class SlotEvidence {
 public:
  SlotEvidence(BufferLayouts buffers, std::size_t slot, const Options& given, const StructLayout& type)
      : buffer_(buffers[slot]), type_(type), options_{.shader = given.shader, .device = given.device} {
    if (given.shader && given.shader->inputs.size() <= max_named_inputs) count_names(given.shader->inputs);
    if (type.size != buffer_.array_stride) return;
    // The slot is judged alone, so the inputs that other slots feed seem to be missing.
    options_.structs = {&type, 1};
    const std::vector<Finding> findings = findings_of({&buffer_, 1}, options_);
    fits = std::none_of(findings.begin(), findings.end(),
                        [](const Finding& finding) { return comes_from_struct(finding.rule); });
  }

  /// The size is the stride, and either the names and the places all agree but for their order, or one place is wrong.
  bool accuses() const {
    std::size_t misplaced = 0;
    for (const VertexAttribute& attribute : buffer_.attributes) misplaced += covers_member(attribute) ? 0U : 1U;
    const bool are_all_named = named_inputs >= 2 && named_inputs == read_inputs_;
    return type_.size == buffer_.array_stride && are_all_named &&
           (misplaced == 0 || (misplaced == 1 && names_every_member() && named_members_.size() >= 3));
  }

  bool names_every_member() const { return named_members_.size() >= real_members(type_) && !named_members_.empty(); }

  /// Whether the shader takes the slot's inputs in a struct of this struct's name.
  bool has_own_name(const ShaderModule* module) const {
    if (module == nullptr) return false;
    const ShaderStruct same = module->type(plain_name(type_));
    return std::any_of(same.members.begin(), same.members.end(), [&](const ShaderMember& member) {
      return std::any_of(
          options_.shader->inputs.begin(), options_.shader->inputs.end(),
          [&](const ShaderVariable& input) { return input.range.end == member.range.end && is_fed(input); });
    });
  }

  bool fits = false;
  std::size_t named_inputs = 0;  ///< Those that the slot feeds, and that a member is named like.

 private:
  bool is_fed(const ShaderVariable& input) const {
    return std::any_of(buffer_.attributes.begin(), buffer_.attributes.end(),
                       [&](const VertexAttribute& attribute) { return attribute.shader_location == input.location; });
  }

  void count_names(View<ShaderVariable> inputs) {
    Feeder feeders[max_named_inputs];
    find_feeders(inputs, {&type_, 1}, feeders);
    for (std::size_t index = 0; index < inputs.size(); ++index) {
      if (!is_fed(inputs[index])) continue;
      ++read_inputs_;
      if (feeders[index].slot == none || feeders[index].has_rival) continue;
      ++named_inputs;
      named_members_.insert(feeders[index].name);
    }
  }

  bool covers_member(const VertexAttribute& attribute) const {
    return std::any_of(type_.members.begin(), type_.members.end(), [&](const StructMember& member) {
      const Shape shape = shape_of(member.type);
      const std::uint64_t into = attribute.offset - member.offset;
      return into < member.size && shape.size == info(attribute.format).size &&
             into % larger(shape.column_stride, 1) == 0;
    });
  }

  const VertexBufferLayout& buffer_;
  const StructLayout& type_;
  Options options_;
  std::size_t read_inputs_ = 0;
  std::set<std::string_view> named_members_;
};

/// How one struct compares with one of the shader's.
struct BufferEvidence {
  BufferEvidence(const StructLayout& host, const ShaderStruct& type)
      : shader(type), has_own_name(plain_name(host) == type.name) {
    const Options options{.structs = {&host, 1}};
    run_struct_rules(Check<BufferEvidence>{{}, options, options.levels.reported(), *this}, shader);
    const Parts<> parts(host.members, {}, shader.members, {}, 0);
    for (const HostPiece& part : parts.host) {
      named += part.partner != none ? 1 : 0;
      names_every_member = names_every_member && (part.partner != none || part.pads());
    }
    for (const ShaderPiece& part : parts.shader)
      names_every_input = names_every_input && (part.partner != none || part.pads());
    is_same_size = host.size == shader.size;
  }

  /// A tail that WGSL rounds up is forgiven, and so are more members at the end.
  void add(const StructDifference& difference) {
    const ShaderMember& last = shader.members[shader.members.size() - 1];
    const bool is_at_end = difference.step == StructStep::struct_size ||
                           (difference.step == StructStep::host_only && difference.actual >= last.offset + last.size);
    fits = fits && is_at_end && !shader.is_element;
  }
  void add(const Finding& /*finding*/) { fits = false; }

  bool accuses() const { return names_every_member && names_every_input && named >= (has_own_name ? 2 : 3); }
  bool is_candidate() const { return has_own_name || (names_every_member && named != 0); }
  /// Any struct that starts with a matrix fits a shader's lone matrix, which says nothing of where it belongs.
  bool is_fit_meant() const { return is_fit_named() || (fits && is_same_size); }
  bool is_fit_named() const { return fits && (has_own_name || names_every_input); }
  /// Such names count for more than another struct that fits by its bytes alone, as any lone matrix does.
  bool has_every_name() const { return has_own_name && names_every_input && named != 0; }

  const ShaderStruct& shader;
  bool has_own_name;
  bool fits = true;
  bool is_same_size = false;
  bool names_every_member = true;
  bool names_every_input = true;
  std::size_t named = 0;
};

void mark_reached(View<ShaderMember> members, std::set<const ShaderMember*>& reached) {
  if (members.empty() || !reached.insert(members.data()).second) return;
  for (const ShaderMember& member : members) mark_reached(member.members, reached);
}

/// The structs that some uniform or storage variable holds.
std::vector<ShaderStruct> structs_in_buffers(const ShaderModule& module) {
  std::set<const ShaderMember*> reached;
  for (const wgsl::Variable& variable : detail::data_of(module).resources()) {
    if (variable.space != wgsl::AddressSpace::handle)
      mark_reached(module.type(variable.resource.name).members, reached);
  }
  std::vector<ShaderStruct> structs = module.structs();
  std::erase_if(structs, [&](const ShaderStruct& type) { return !reached.contains(type.members.data()); });
  return structs;
}

}  // namespace

void WatchedStructs::add(const StructLayout& type) {
  if (type.unused) return;
  Watched& watched = structs_.emplace_back(Watched{{type.members.begin(), type.members.end()}, type});
  watched.layout.members = watched.members;
}

void WatchedStructs::consider(Watched& watched, Report differences, const std::string& subject) {
  if (differences.diagnostics.empty()) return;
  if (!watched.nearest.empty() && watched.against_nearest.diagnostics.size() <= differences.diagnostics.size()) return;
  watched.against_nearest = std::move(differences);
  watched.nearest = subject;
}

std::vector<StructLayout> WatchedStructs::tie_slots(BufferLayouts buffers, const Options& options,
                                                    const ShaderModule* module, const std::string& subject) {
  std::vector<StructLayout> tied(structs_.empty() || buffers.size() > max_count ? 0 : buffers.size(), no_struct);
  for (std::size_t slot = 0; slot < tied.size(); ++slot) {
    if (attributes_of(buffers[slot]).empty()) continue;
    Watched* best = nullptr;
    std::pair<bool, std::size_t> best_claim;
    std::vector<Watched*> candidates;
    for (Watched& watched : structs_) {
      const SlotEvidence evidence(buffers, slot, options, watched.layout);
      watched.is_tied = watched.is_tied || evidence.fits;
      const std::pair claim(evidence.fits, evidence.named_inputs);
      if ((evidence.fits || evidence.accuses()) && (best == nullptr || claim > best_claim)) {
        best = &watched;
        best_claim = claim;
      }
      if (!watched.is_tied && (evidence.names_every_member() || evidence.has_own_name(module)))
        candidates.push_back(&watched);
    }
    if (best != nullptr) {
      best->is_tied = true;
      tied[slot] = best->layout;
      continue;
    }
    untied_slots_.insert(fmt::format("buffer {} of {}", slot, subject));
    for (Watched* candidate : candidates) {
      std::vector<StructLayout> only(slot + 1, no_struct);
      only[slot] = candidate->layout;
      Report differences = validate(
          buffers, {.shader = options.shader, .device = options.device, .levels = options.levels, .structs = only});
      std::erase_if(differences.diagnostics,
                    [&](const Diagnostic& found) { return !comes_from_struct(found.rule) || found.buffer != slot; });
      consider(*candidate, std::move(differences), subject);
    }
  }
  return tied;
}

void WatchedStructs::tie_buffers(const ShaderModule& module, const Levels& levels, const std::string& subject,
                                 Report& report) {
  if (structs_.empty()) return;
  for (const ShaderStruct& shader : structs_in_buffers(module)) {
    bool is_fitted = false;
    bool is_fitted_by_name = false;
    Watched* accused = nullptr;
    std::vector<Watched*> candidates;
    std::vector<Watched*> namesakes;
    for (Watched& watched : structs_) {
      const BufferEvidence evidence(watched.layout, shader);
      if (evidence.is_fit_meant()) watched.is_tied = is_fitted = true;
      if (evidence.accuses() && (accused == nullptr || evidence.has_own_name)) accused = &watched;
      if (evidence.is_candidate()) candidates.push_back(&watched);
      if (evidence.has_every_name()) namesakes.push_back(&watched);
      is_fitted_by_name = is_fitted_by_name || evidence.is_fit_named();
    }
    if (is_fitted_by_name) continue;
    if (!is_fitted && accused != nullptr) {
      accused->is_tied = true;
      for (Diagnostic& found : vertexlint::validate(accused->layout, shader, {.levels = levels}).diagnostics)
        report.diagnostics.push_back(std::move(found));
      continue;
    }
    for (Watched* candidate : is_fitted ? namesakes : candidates)
      consider(*candidate, vertexlint::validate(candidate->layout, shader, {.levels = levels}), subject);
  }
}

Layouts data_of(BufferLayouts buffers, View<StructLayout> structs) {
  Layouts data;
  if (std::all_of(structs.begin(), structs.end(), [](const StructLayout& type) { return type.unused; })) return data;
  for (std::size_t slot = 0; slot < structs.size(); ++slot) {
    const StructLayout& type = structs[slot];
    data.push_back(type.unused ? unused_slot : VertexBufferLayout{type.size, buffers[slot].step_mode, {}, type.name});
    std::uint64_t covered = 0;
    for (const StructMember& member : type.members) {
      const Shape shape = shape_of(member.type);
      for (std::uint64_t column = 0; column < smaller(shape.columns, max_named_inputs) && is_real(member); ++column) {
        const std::string label =
            shape.columns == 1 ? std::string(member.name) : fmt::format("{}[{}]", member.name, column);
        VertexAttribute stored{shape.format, member.offset + column * shape.column_stride, no_location, label};
        // The struct says where the bytes are, and the attribute that reads them as stored says what they mean.
        const Options options{.structs = {&type, 1}};
        for (const VertexAttribute& attribute : buffers[slot].attributes) {
          const auto index = static_cast<std::size_t>(&member - type.members.data());
          if (attribute.offset == stored.offset &&
              (shape.size == info(attribute.format).size || member.type.length == 0 || !is_known(member.type)) &&
              fit_of(SlotData(options, 0), index, {attribute, buffers[slot].attributes}).as_stored)
            stored.format = attribute.format;
        }
        if (stored.format == VertexFormat::undefined || stored.offset < covered) continue;
        covered = end_of(stored);
        data.add_attribute(slot, stored);
      }
    }
  }
  return data;
}

}  // namespace vertexlint::detail::watch
