#include "layout_draft.hpp"

#include <algorithm>

namespace vertexlint::detail {
namespace {

void set_member(LayoutDraft::Slot& slot, const LayoutChange& change) {
  using Member = LayoutChange::Member;
  if (change.member == Member::array_stride) slot.buffer.array_stride = change.value;
  if (change.member == Member::step_mode) slot.buffer.step_mode = static_cast<VertexStepMode>(change.value);

  if (change.attribute >= slot.attributes.size()) return;
  VertexAttribute& attribute = slot.attributes[change.attribute];
  if (change.member == Member::format) attribute.format = static_cast<VertexFormat>(change.value);
  if (change.member == Member::offset) attribute.offset = change.value;
  if (change.member == Member::shader_location) attribute.shader_location = static_cast<std::uint32_t>(change.value);
}

}  // namespace

LayoutDraft::LayoutDraft(BufferLayouts buffers) {
  slots.reserve(buffers.size());
  for (const VertexBufferLayout& buffer : buffers) {
    const View<VertexAttribute> attributes = attributes_of(buffer);
    slots.push_back({buffer, {attributes.begin(), attributes.end()}});
  }
}

void LayoutDraft::apply(std::span<const LayoutChange> changes) {
  std::vector<LayoutChange> insertions;
  for (const LayoutChange& change : changes) {
    if (change.buffer >= slots.size()) continue;
    set_member(slots[change.buffer], change);
    if (change.member != LayoutChange::Member::new_attribute) continue;
    insertions.push_back(change);
    insertions.back().attribute = std::min(change.attribute, slots[change.buffer].attributes.size());
  }
  // From the back, so that each index still means what it did.
  std::stable_sort(insertions.begin(), insertions.end(),
                   [](const LayoutChange& a, const LayoutChange& b) { return a.attribute < b.attribute; });
  for (auto next = insertions.rbegin(); next != insertions.rend(); ++next) {
    std::vector<VertexAttribute>& attributes = slots[next->buffer].attributes;
    attributes.insert(attributes.begin() + static_cast<std::ptrdiff_t>(next->attribute), next->added);
  }
}

Layouts LayoutDraft::finish() const {
  std::vector<VertexBufferLayout> buffers;
  buffers.reserve(slots.size());
  for (const Slot& slot : slots) {
    buffers.push_back(slot.buffer);
    buffers.back().attributes = slot.attributes;
  }
  return Layouts(buffers);
}

}  // namespace vertexlint::detail
