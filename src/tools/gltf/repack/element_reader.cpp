#include "element_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <tuple>

#include "../../../core/text/utf8.hpp"
#include "../../../core/text/words.hpp"
#include "../../mesh/little_endian.hpp"

namespace vertexlint::detail::gltf {
namespace {

constexpr std::byte zero_element[4 * sizeof(double)]{};

template <class Index>
void widen_indices(Input input, std::size_t count, std::uint32_t* indices) {
  for (std::size_t at = 0; at < count; ++at) indices[at] = load_little<Index>(input.at(at));
}

}  // namespace

void load_indices(Input input, std::size_t size, std::size_t count, std::uint32_t* indices) {
  if (size == 1) widen_indices<std::uint8_t>(input, count, indices);
  if (size == 2) widen_indices<std::uint16_t>(input, count, indices);
  if (size == 4) widen_indices<std::uint32_t>(input, count, indices);
}

std::optional<ElementReader> ElementReader::open(File& file, ViewReader& views, const ValueSource& origin) {
  ElementReader reader(file, views, origin);
  const Accessor* accessor = origin.accessor;
  if (accessor != nullptr) {
    reader.type_ = element_type(*accessor);
    reader.count_ = accessor->count;
  }
  if (origin.draco && !reader.open_draco()) return std::nullopt;
  if (accessor != nullptr && accessor->sparse && !reader.open_sparse()) return std::nullopt;
  return reader;
}

bool ElementReader::open_draco() {
  const DracoMesh* mesh = views_->read_draco(origin_.draco);
  if (mesh == nullptr) return false;
  if (origin_.accessor == nullptr) {
    type_ = {Encoding::uint, 4, 1};
    count_ = static_cast<std::uint32_t>(mesh->indices.size() / 4);
    decoded_ = {mesh->indices.data(), 4};
    return true;
  }
  json::Fields& fields = file_->fields;
  fields.required(origin_.draco, "attributes", "a Draco extension");
  const std::optional<std::uint32_t> id = fields.integer<std::uint32_t>(origin_.draco_id);
  if (!id) return false;
  const auto found = mesh->attributes.find(*id);
  const Accessor& accessor = *origin_.accessor;
  if (found == mesh->attributes.end() || found->second.type.components != accessor.rows * accessor.columns) {
    fields.fault(origin_.draco_id, fmt::format("the Draco stream has no attribute {} of {}, as {} needs", *id,
                                               counted(accessor.rows * accessor.columns, "component"),
                                               quote(origin_.draco_id.key().string())));
    return false;
  }
  const ElementType& stored = found->second.type;
  type_ = {stored.encoding, stored.component_size, accessor.rows};
  // Only the accessor says whether integers are normalized.
  if (accessor.encoding == Encoding::unorm || accessor.encoding == Encoding::snorm) {
    if (stored.encoding == Encoding::uint) type_.encoding = Encoding::unorm;
    if (stored.encoding == Encoding::sint) type_.encoding = Encoding::snorm;
  }
  count_ = mesh->vertex_count;
  if (count_ != 0) decoded_ = {found->second.bytes.data() + origin_.column * type_.size(), stored.size()};
  return true;
}

std::pair<const BufferView*, std::uint64_t> ElementReader::sparse_part(json::Value part, std::uint64_t size) {
  json::Fields& fields = file_->fields;
  const BufferView* view = file_->asset->view(fields.required(part, "bufferView", "a sparse accessor"));
  const std::uint64_t offset = fields.integer<std::uint64_t>(part["byteOffset"]).value_or(0);
  if (view == nullptr || add(offset, size) <= view->size) return {view, offset};
  fields.fault(part, fmt::format("the sparse {} end at byte {}, but buffer view {} has {}", part.key().string(),
                                 add(offset, size), view->index, counted(view->size, "byte")));
  return {};
}

bool ElementReader::open_sparse() {
  json::Fields& fields = file_->fields;
  const Accessor& accessor = *origin_.accessor;
  const json::Value sparse = accessor.value["sparse"];
  const std::size_t faults = fields.faults();
  const auto required = [&](json::Value object, std::string_view key) {
    return fields.required(object, key, "a sparse accessor");
  };
  const json::Value indices = fields.object(required(sparse, "indices"));
  const json::Value values = fields.object(required(sparse, "values"));
  const std::uint32_t count = fields.integer<std::uint32_t>(required(sparse, "count")).value_or(0);
  const std::uint32_t code = fields.integer<std::uint32_t>(required(indices, "componentType")).value_or(5121);
  if (code != 5121 && code != 5123 && code != 5125)
    fields.fault(indices["componentType"], "sparse indices must be unsigned integers");
  if (type_ != element_type(accessor))
    fields.fault(sparse, "the sparse values have another type than the Draco stream");
  if (fields.faults() != faults || count == 0) return fields.faults() == faults;

  const std::size_t index_size = std::size_t{1} << (code - 5121) / 2;
  const auto [index_view, index_offset] = sparse_part(indices, std::uint64_t{count} * index_size);
  std::tie(sparse_view_, sparse_offset_) =
      sparse_part(values, (count - 1) * accessor.packed_stride() + accessor.extent());
  if (index_view == nullptr || sparse_view_ == nullptr || fields.faults() != faults) return false;
  sparse_offset_ += std::uint64_t{origin_.column} * accessor.column_size();

  // The list grows as it is read, so that a count with no bytes behind it takes no memory.
  while (sparse_indices_.size() < count) {
    const std::size_t done = sparse_indices_.size();
    const std::size_t now = std::min(piece_bytes / 4, count - done);
    const std::byte* bytes =
        views_->read(*index_view, index_offset + std::uint64_t{done} * index_size, now * index_size);
    if (bytes == nullptr) return false;
    sparse_indices_.resize(done + now);
    load_indices({bytes, index_size}, index_size, now, &sparse_indices_[done]);
    const auto start = sparse_indices_.begin() + static_cast<std::ptrdiff_t>(done == 0 ? 0 : done - 1);
    if (sparse_indices_.back() >= count_ ||
        std::adjacent_find(start, sparse_indices_.end(), std::greater_equal<>()) != sparse_indices_.end()) {
      fields.fault(indices,
                   fmt::format("sparse indices must increase, and stay below the accessor's count of {}", count_));
      return false;
    }
  }
  return true;
}

std::size_t ElementReader::piece_size() const {
  const bool has_view = !origin_.draco && origin_.accessor->view != nullptr;
  const std::uint64_t stride = larger(has_view ? origin_.accessor->stride() : 0, type_.size());
  return static_cast<std::size_t>(larger(piece_bytes / stride, 1));
}

Input ElementReader::next(std::size_t count) {
  Input elements = read_base(count);
  if (elements.bytes != nullptr) elements = apply_sparse(elements, count);
  done_ += count;
  return elements;
}

Input ElementReader::read_base(std::size_t count) {
  if (origin_.draco) return decoded_.from(static_cast<std::size_t>(done_));
  const Accessor& accessor = *origin_.accessor;
  if (accessor.view == nullptr) return {zero_element, 0};
  // The accessor is known to end inside its view, so none of these overflows.
  const std::uint64_t stride = accessor.stride();
  const std::uint64_t start = accessor.offset + std::uint64_t{origin_.column} * accessor.column_size() + done_ * stride;
  // Whole strides are read, so that the attributes that are interleaved with this one find their bytes there.
  const std::uint64_t begin = start - start % stride;
  const std::uint64_t end = smaller(align_up(start + (count - 1) * stride + type_.size(), stride), accessor.view->size);
  const std::byte* bytes = views_->read(*accessor.view, begin, static_cast<std::size_t>(end - begin));
  return {bytes != nullptr ? bytes + (start - begin) : nullptr, static_cast<std::size_t>(stride)};
}

Input ElementReader::apply_sparse(Input base, std::size_t count) {
  const auto first = sparse_indices_.begin() + static_cast<std::ptrdiff_t>(sparse_done_);
  const auto changes = static_cast<std::size_t>(std::lower_bound(first, sparse_indices_.end(), done_ + count) - first);
  if (changes == 0) return base;
  const std::size_t size = type_.size();
  patched_.resize(count * size);
  copy_elements(size, base, {patched_.data(), size}, count);

  const auto stride = static_cast<std::size_t>(origin_.accessor->packed_stride());
  const std::byte* values =
      views_->read(*sparse_view_, sparse_offset_ + std::uint64_t{sparse_done_} * stride, (changes - 1) * stride + size);
  if (values == nullptr) return {};
  for (std::size_t change = 0; change < changes; ++change) {
    const auto element = static_cast<std::size_t>(sparse_indices_[sparse_done_++] - done_);
    std::copy_n(values + change * stride, size, &patched_[element * size]);
  }
  return {patched_.data(), size};
}

}  // namespace vertexlint::detail::gltf
