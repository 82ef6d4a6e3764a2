#include <algorithm>
#include <map>

#include "vertexlint/core/fix.hpp"

namespace vertexlint {
namespace {

using Member = LayoutChange::Member;

void set_member(VertexAttribute& attribute, const LayoutChange& change) {
  if (change.member == Member::format) attribute.format = static_cast<VertexFormat>(change.value);
  if (change.member == Member::offset) attribute.offset = change.value;
  if (change.member == Member::shader_location) attribute.shader_location = static_cast<std::uint32_t>(change.value);
}

/// Ignores a change to an attribute that is not there, but puts a new attribute last if its place is not.
void change_slot(Layouts& buffers, std::size_t slot, const std::vector<LayoutChange>& changes) {
  VertexBufferLayout buffer = buffers[slot];
  std::vector<VertexAttribute> present(buffer.attributes.begin(), buffer.attributes.end());
  for (const LayoutChange& change : changes) {
    if (change.member == Member::array_stride) buffer.array_stride = change.value;
    if (change.member == Member::step_mode) buffer.step_mode = static_cast<VertexStepMode>(change.value);
    if (change.attribute < present.size()) set_member(present[change.attribute], change);
  }
  std::vector<VertexAttribute> attributes;
  for (std::size_t index = 0; index <= present.size(); ++index) {
    for (const LayoutChange& change : changes) {
      if (change.member == Member::new_attribute && std::min(change.attribute, present.size()) == index)
        attributes.push_back(change.added);
    }
    if (index < present.size()) attributes.push_back(present[index]);
  }
  buffer.attributes = attributes;
  buffers.replace(slot, buffer);
}

}  // namespace

Layouts apply_fix(const Fix& fix, BufferLayouts buffers) {
  std::map<std::size_t, std::vector<LayoutChange>> by_slot;
  for (const LayoutChange& change : fix.changes) {
    if (change.buffer < buffers.size()) by_slot[change.buffer].push_back(change);
  }
  Layouts fixed(buffers);
  for (const auto& [slot, changes] : by_slot) change_slot(fixed, slot, changes);
  return fixed;
}

std::string apply_fix(const Fix& fix, std::string_view text) {
  std::vector<const TextEdit*> edits;
  edits.reserve(fix.edits.size());
  for (const TextEdit& edit : fix.edits) edits.push_back(&edit);
  std::stable_sort(edits.begin(), edits.end(),
                   [](const TextEdit* a, const TextEdit* b) { return a->location.offset < b->location.offset; });

  std::string result;
  std::size_t copied = 0;
  for (const TextEdit* edit : edits) {
    const std::size_t begin = std::clamp(edit->location.offset, copied, text.size());
    result.append(text.substr(copied, begin - copied)).append(edit->replacement);
    copied = std::clamp(edit->location.end_offset, begin, text.size());
  }
  return result.append(text.substr(copied));
}

}  // namespace vertexlint
