#include "vertexlint/core/owned.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <type_traits>

namespace vertexlint {
namespace {

using Blocks = std::vector<std::vector<std::byte>>;

/// Points views at copies in a list's own blocks.
class DeepCopier {
 public:
  explicit DeepCopier(Blocks& blocks) : blocks_(blocks) {}

  void own(std::string_view& text) {
    View<char> characters(text.data(), text.size());
    const std::span<char> copied = copy(characters);
    text = {copied.data(), copied.size()};
  }

  void own(VertexBufferLayout& buffer) {
    buffer.attributes = detail::attributes_of(buffer);
    own(buffer.label);
    for (VertexAttribute& attribute : copy(buffer.attributes)) own(attribute.label);
  }

  void own(BufferBinding& binding) {
    own(binding.label);
    own(binding.file);
  }

  void own(Draw& draw) {
    own(draw.label);
    own(draw.index_buffer);
    copy(draw.index_data);
    for (BufferBinding& binding : copy(draw.vertex_buffers)) own(binding);
  }

  void own(PipelineLayout& layout) {
    if (layout.automatic) layout = auto_layout;
    for (BindGroupLayout& group : copy(layout.bind_group_layouts)) {
      if (group.unused) group = unused_group;
      own(group.label);
      if (!group.entries) continue;
      for (BindGroupLayoutEntry& entry : copy(*group.entries)) own(entry.storage_texture.format);
    }
  }

  void own(ColorTarget& target) { own(target.format); }
  void own(DepthStencilState& state) { own(state.format); }
  void own(PipelineConstant& constant) { own(constant.key); }

  /// Returns the copy. A count with a null pointer stays as it is, for the rules to report.
  template <class Element>
  std::span<Element> copy(View<Element>& view) {
    static_assert(std::is_trivially_destructible_v<Element> && alignof(Element) <= alignment);
    if (view.empty() || detail::is_null(view)) return {};
    auto* const first = static_cast<Element*>(allocate(view.size() * sizeof(Element)));
    std::uninitialized_copy(view.begin(), view.end(), first);
    view = {first, view.size()};
    return {first, view.size()};
  }

 private:
  static constexpr std::size_t alignment = 8;
  static constexpr std::size_t smallest_block = 256;

  void* allocate(std::size_t size) {
    size = (size + alignment - 1) / alignment * alignment;
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < size)
      blocks_.emplace_back().reserve(std::max(size, smallest_block));
    std::vector<std::byte>& block = blocks_.back();
    block.resize(block.size() + size);
    return &block[block.size() - size];
  }

  Blocks& blocks_;
};

}  // namespace

template <class T>
Owned<T>::Owned(std::span<const T> items) : items_(items.begin(), items.end()) {
  for (T& item : items_) DeepCopier(blocks_).own(item);
}

template <class T>
void Owned<T>::push_back(const T& item) {
  DeepCopier(blocks_).own(items_.emplace_back(item));
}

template <class T>
void Owned<T>::replace(std::size_t index, const T& item) {
  DeepCopier(blocks_).own(items_[index] = item);
}

template <class T>
void Owned<T>::erase(std::size_t index) {
  items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(index));
}

template <class T>
std::string_view Owned<T>::keep(std::string_view text) {
  DeepCopier(blocks_).own(text);
  return text;
}

template class Owned<VertexBufferLayout>;
template class Owned<ColorTarget>;
template class Owned<Draw>;
template class Owned<PipelineConstant>;
template class Owned<DepthStencilState>;
template class Owned<PipelineLayout>;

std::span<VertexAttribute> Layouts::attributes(std::size_t slot) {
  View<VertexAttribute>& view = items_[slot].attributes;
  // An assignment to a slot may have left it pointing at the caller's array, or at that of another slot.
  const auto holds_view = [&](const std::vector<std::byte>& block) {
    const std::less<const void*> is_before;
    return !is_before(view.data(), block.data()) && is_before(view.data(), block.data() + block.size());
  };
  const auto has_view = [&](const VertexBufferLayout& buffer) { return buffer.attributes.data() == view.data(); };
  if (std::none_of(blocks_.rbegin(), blocks_.rend(), holds_view) || std::count_if(begin(), end(), has_view) > 1)
    return DeepCopier(blocks_).copy(view);
  return {const_cast<VertexAttribute*>(view.data()), view.size()};
}

void Layouts::add_attribute(std::size_t slot, const VertexAttribute& attribute) {
  const View<VertexAttribute> present = detail::attributes_of(items_[slot]);
  std::vector<VertexAttribute> longer(present.begin(), present.end());
  longer.emplace_back(attribute).label = keep(attribute.label);
  items_[slot].unused = false;
  DeepCopier(blocks_).copy(items_[slot].attributes = longer);
}

void Layouts::remove_attribute(std::size_t slot, std::size_t index) {
  const std::span<VertexAttribute> list = attributes(slot);
  std::shift_left(list.begin() + static_cast<std::ptrdiff_t>(index), list.end(), 1);
  items_[slot].attributes = {list.data(), list.size() - 1};
}

}  // namespace vertexlint
