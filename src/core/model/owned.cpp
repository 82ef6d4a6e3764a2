#include "vertexlint/core/owned.hpp"

#include <memory>
#include <string>
#include <vector>

namespace vertexlint {
namespace {

/// The items, and the blocks that their views point into.
template <class T>
struct Storage {
  std::vector<T> items;
  std::string text;
  std::vector<std::shared_ptr<const void>> blocks;

  /// Points `view` at a copy, and returns that copy.
  template <class Element>
  std::span<Element> adopt(View<Element>& view) {
    if (view.empty() || detail::is_null(view)) return {};
    auto block = std::make_shared<std::vector<Element>>(view.begin(), view.end());
    blocks.push_back(block);
    view = *block;
    return *block;
  }
};

void adopt(Storage<VertexBufferLayout>& storage, VertexBufferLayout& buffer, std::vector<std::string_view*>& texts) {
  buffer.attributes = detail::attributes_of(buffer);
  texts.push_back(&buffer.label);
  for (VertexAttribute& attribute : storage.adopt(buffer.attributes)) texts.push_back(&attribute.label);
}

void adopt(Storage<ColorTarget>& /*storage*/, ColorTarget& target, std::vector<std::string_view*>& texts) {
  texts.push_back(&target.format);
}

void adopt(Storage<Draw>& storage, Draw& draw, std::vector<std::string_view*>& texts) {
  texts.insert(texts.end(), {&draw.label, &draw.index_buffer.label, &draw.index_buffer.file});
  storage.adopt(draw.index_data);
  for (BufferBinding& binding : storage.adopt(draw.vertex_buffers))
    texts.insert(texts.end(), {&binding.label, &binding.file});
}

void adopt(Storage<PipelineConstant>& /*storage*/, PipelineConstant& constant, std::vector<std::string_view*>& texts) {
  texts.push_back(&constant.key);
}

void adopt(Storage<DepthStencilState>& /*storage*/, DepthStencilState& state, std::vector<std::string_view*>& texts) {
  texts.push_back(&state.format);
}

void adopt(Storage<PipelineLayout>& storage, PipelineLayout& layout, std::vector<std::string_view*>& texts) {
  if (layout.automatic) layout = auto_layout;
  for (BindGroupLayout& group : storage.adopt(layout.bind_group_layouts)) {
    if (group.unused) group = unused_group;
    texts.push_back(&group.label);
    if (!group.entries) continue;
    for (BindGroupLayoutEntry& entry : storage.adopt(*group.entries)) texts.push_back(&entry.storage_texture.format);
  }
}

}  // namespace

template <class T>
Owned<T>::Owned(std::span<const T> items) : size_(items.size()) {
  if (items.empty()) return;
  auto storage = std::make_shared<Storage<T>>();
  storage->items.assign(items.begin(), items.end());
  std::vector<std::string_view*> texts;
  for (T& item : storage->items) adopt(*storage, item, texts);

  for (const std::string_view* text : texts) storage->text += *text;
  std::string_view rest = storage->text;
  for (std::string_view* text : texts) {
    *text = rest.substr(0, text->size());
    rest.remove_prefix(text->size());
  }
  items_ = std::shared_ptr<const T>(storage, storage->items.data());
}

template class Owned<VertexBufferLayout>;
template class Owned<ColorTarget>;
template class Owned<Draw>;
template class Owned<PipelineConstant>;
template class Owned<DepthStencilState>;
template class Owned<PipelineLayout>;

}  // namespace vertexlint
