#include "layout_draft.hpp"

namespace vertexlint::detail {

LayoutDraft::LayoutDraft(BufferLayouts buffers) {
  for (const VertexBufferLayout& buffer : buffers) {
    const View<VertexAttribute> attributes = attributes_of(buffer);
    slots.push_back({buffer, {attributes.begin(), attributes.end()}});
  }
}

void LayoutDraft::apply(const LayoutChange& change) {
  using Member = LayoutChange::Member;
  if (change.buffer >= slots.size()) return;
  Slot& slot = slots[change.buffer];
  if (change.member == Member::array_stride) slot.buffer.array_stride = change.value;
  if (change.member == Member::step_mode) slot.buffer.step_mode = static_cast<VertexStepMode>(change.value);

  if (change.attribute >= slot.attributes.size()) return;
  VertexAttribute& attribute = slot.attributes[change.attribute];
  if (change.member == Member::format) attribute.format = static_cast<VertexFormat>(change.value);
  if (change.member == Member::offset) attribute.offset = change.value;
  if (change.member == Member::shader_location) attribute.shader_location = static_cast<std::uint32_t>(change.value);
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
