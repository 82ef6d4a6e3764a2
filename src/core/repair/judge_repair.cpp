#include "judge_repair.hpp"

#include <algorithm>

#include "vertexlint/detail/rules/draw_warnings.hpp"
#include "vertexlint/detail/rules/member_fit.hpp"
#include "vertexlint/detail/rules/names.hpp"
#include "vertexlint/detail/structs/member_values.hpp"

namespace vertexlint::detail {
namespace {

/// The rules let that pass, since `data` need not list every attribute, but it may be padding.
bool reads_unlisted_bytes(const VertexBufferLayout& buffer, const SlotData& data) {
  const View<VertexAttribute> attributes = attributes_of(buffer);
  for (std::size_t index = 0; index < attributes.size() && data.count != 0; ++index) {
    if (member_of(data, attributes[index], index) == none) return true;
  }
  return false;
}

class Confirmation {
 public:
  Confirmation(BufferLayouts before, BufferLayouts after, const Options& options)
      : before_(before), after_(after), options_(options), inputs_(options), names_(after, options, inputs_) {}

  /// Unset for a change to an attribute that nothing reads, which neither confirms a repair nor casts doubt on it.
  std::optional<bool> of(const LayoutChange& change) {
    using Member = LayoutChange::Member;
    const SlotData data(options_, change.buffer);
    if (change.member == Member::array_stride)
      return data.known ? data.stride == change.value : is_meant_packed(change);
    if (change.member == Member::step_mode) return data.step_mode == after_[change.buffer].step_mode;

    const View<VertexAttribute> attributes = after_[change.buffer].attributes;
    const bool is_new = change.member == Member::new_attribute;
    std::size_t index = is_new ? attributes.size() - 1 : change.attribute;
    while (is_new && attributes[index].shader_location != change.added.shader_location) --index;
    const VertexAttribute& attribute = attributes[index];
    const std::size_t input = inputs_.at(attribute.shader_location);
    const bool is_tied = member_tied_to(data, attribute, index) != none;
    if (input == none && (change.member == Member::shader_location || !is_tied)) return std::nullopt;

    const IntendedInput intended =
        names_.intended_input_of({static_cast<std::uint32_t>(change.buffer), static_cast<std::uint32_t>(index)});
    const bool is_named =
        intended.input.is_clear() && intended.input.index == input && intended.input.likeness >= Likeness::usual;
    if (change.member == Member::shader_location) return is_named && !loses_its_shape(change, input);
    if (!is_tied && !(is_named && intended.member != none)) return false;
    if (change.member == Member::offset) return true;
    // A format that merely reads the member without harm may still not be the one that was meant.
    const MemberType type = data.type(member_of(data, attribute, index));
    const bool is_certain = type.format != VertexFormat::undefined || type.scalar == ScalarKind::floating;
    return is_certain && (shape_of(type).format == attribute.format || (data.is_struct && type.length == 0));
  }

 private:
  /// Then the labels are as likely to be wrong as the locations.
  bool loses_its_shape(const LayoutChange& change, std::size_t input) const {
    const VertexAttribute& was = before_[change.buffer].attributes[change.attribute];
    const std::size_t fed = inputs_.at(was.shader_location);
    const bool fills_w = info(was.format).components == 3 && inputs_.list[input].type.components == 4;
    return fed != none && has_shape_of(was.format, inputs_.list[fed].type) && !fills_w &&
           !has_shape_of(was.format, inputs_.list[input].type);
  }

  /// Whether a stride of 0 becomes the packed one, and any draw binds exactly the elements that it takes.
  bool is_meant_packed(const LayoutChange& change) const {
    const VertexBufferLayout& buffer = before_[change.buffer];
    if (buffer.array_stride != 0 || change.value != packed_size(buffer)) return false;
    // All that feeds a shader cannot be meant as a constant, so this was OpenGL's way to say packed.
    // That does not hold for a shader that can make its own vertices.
    if (options_.draws.empty()) {
      return inputs_.known && before_.size() == 1 && change.value == extent_of(buffer) &&
             !options_.shader->builtin_inputs.contains(Builtin::vertex_index);
    }
    return std::any_of(options_.draws.begin(), options_.draws.end(), [&](const Draw& draw) {
      const VertexRange range = vertex_range(draw, options_.primitive.topology);
      const bool count_is_known =
          buffer.step_mode == VertexStepMode::instance || !draw.index_count || range.highest_at != none;
      return count_is_known && holds_each_element(draw, before_, range, buffer.step_mode,
                                                  bound_size(binding_at(draw, change.buffer)), change.value);
    });
  }

  BufferLayouts before_;
  BufferLayouts after_;
  const Options& options_;
  VertexInputs inputs_;
  InputNames<> names_;
};

}  // namespace

bool is_certain(const Repair& repair, const Outcome& outcome, BufferLayouts before, const Options& options) {
  LocationTable<bool> changed;
  for (const LayoutChange& change : repair.changes) changed.insert(change.buffer, true);
  const auto casts_doubt = [&](const Finding& left) { return left.buffer == none || changed.contains(left.buffer); };
  if (std::any_of(outcome.left.begin(), outcome.left.end(), casts_doubt)) return false;

  for (std::size_t slot = 0; slot < before.size(); ++slot) {
    if (changed.contains(slot) && reads_unlisted_bytes(outcome.buffers[slot], SlotData(options, slot))) return false;
  }

  Confirmation confirmation(before, outcome.buffers, options);
  bool any = false;
  for (const LayoutChange& change : repair.changes) {
    const std::optional<bool> confirmed = confirmation.of(change);
    if (confirmed && !*confirmed) return false;
    any = any || confirmed.has_value();
  }
  return any;
}

}  // namespace vertexlint::detail
