#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "view_reader.hpp"

namespace vertexlint::detail::gltf {

/// Where the values of an attribute, or the indices of a primitive, come from.
struct ValueSource {
  const Accessor* accessor = nullptr;  ///< Null for the indices of a Draco stream.
  std::uint32_t column = 0;
  json::Value draco{};     ///< The extension, if the values are in its stream.
  json::Value draco_id{};  ///< Of an attribute in that stream.
};

/// Of an accessor's element, or of one column of it.
inline ElementType element_type(const Accessor& accessor) {
  return {accessor.encoding, accessor.component_size, accessor.rows};
}

/// Widens unsigned integers of `size` bytes each.
void load_indices(Input input, std::size_t size, std::size_t count, std::uint32_t* indices);

/// Reads the elements that a `ValueSource` names in order, as they are stored, with any sparse values in place.
class ElementReader {
 public:
  /// Gives nothing after a fault, which has been reported. With Draco, the stream decides the type and the count.
  static std::optional<ElementReader> open(File& file, ViewReader& views, const ValueSource& origin);

  const ElementType& type() const { return type_; }
  std::uint32_t count() const { return count_; }
  /// How many elements to ask for at once, so that they fit the cache.
  std::size_t piece_size() const;

  /// The next `count` elements, which last until anything else is read. The bytes are null after a fault.
  Input next(std::size_t count);

 private:
  ElementReader(File& file, ViewReader& views, const ValueSource& origin)
      : file_(&file), views_(&views), origin_(origin) {}

  bool open_draco();
  bool open_sparse();
  /// The view and the offset of the indices or the values of a sparse accessor, which take `size` bytes.
  std::pair<const BufferView*, std::uint64_t> sparse_part(json::Value part, std::uint64_t size);
  Input read_base(std::size_t count);
  Input apply_sparse(Input base, std::size_t count);

  File* file_;
  ViewReader* views_;
  ValueSource origin_;
  ElementType type_{};
  std::uint32_t count_ = 0;
  std::uint64_t done_ = 0;
  Input decoded_{};  ///< By Draco.

  std::vector<std::uint32_t> sparse_indices_{};
  std::size_t sparse_done_ = 0;
  const BufferView* sparse_view_ = nullptr;
  std::uint64_t sparse_offset_ = 0;
  std::vector<std::byte> patched_{};
};

/// The bytes to work on at once. With more, a piece would leave the cache between being read and being written.
inline constexpr std::size_t piece_bytes = std::size_t{128} << 10;

}  // namespace vertexlint::detail::gltf
