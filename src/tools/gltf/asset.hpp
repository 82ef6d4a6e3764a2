#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "../json/fields.hpp"
#include "buffer.hpp"
#include "vertexlint/core/format.hpp"

namespace vertexlint::detail::gltf {

inline constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

struct BufferView {
  std::size_t index = 0;
  const Buffer* buffer = nullptr;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::optional<std::uint64_t> stride{};
  json::Value meshopt{};
  json::Value value{};
  bool compressed = false;  ///< With meshopt, and no fallback holds the plain bytes.
};

struct Accessor {
  json::Value value{};
  const BufferView* view = nullptr;
  std::uint64_t offset = 0;
  std::uint32_t count = 0;
  Encoding encoding{};
  std::uint32_t component_size = 0;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;  ///< 1 unless it is a matrix.
  bool sparse = false;

  /// The columns of a matrix each start at a multiple of 4.
  std::uint32_t column_size() const {
    return columns == 1 ? rows * component_size : (rows * component_size + 3) / 4 * 4;
  }
  /// From the first byte of an element to its last, with no padding after that.
  std::uint32_t extent() const { return (columns - 1) * column_size() + rows * component_size; }
  std::uint64_t packed_stride() const { return std::uint64_t{columns} * column_size(); }
  std::uint64_t stride() const { return view->stride.value_or(packed_stride()); }
};

/// A glTF file's accessors and views. Each is read when it is first wanted, so a fault in one is reported once, and
/// never for one that only an animation or an image uses.
class Asset {
 public:
  /// Holds every buffer to the real sizes in `options`.
  Asset(json::Fields& fields, json::Value root, const Container& container, std::string_view source_name,
        const GltfOptions& options);

  /// Each gives the one whose index `reference` is, or null after a fault.
  const Accessor* accessor(json::Value reference);
  const BufferView* view(json::Value reference);
  const Buffer* buffer(json::Value reference);
  /// The index in `reference`, if it is below `count`.
  std::optional<std::size_t> index(json::Value reference, std::size_t count, std::string_view what);

  /// Reports a range of `size` bytes, which `length` states, that ends after its buffer.
  bool fits(json::Value length, std::uint64_t offset, std::uint64_t size, const Buffer& buffer);

  void report_buffers_not_found();

  bool requires_draco() const { return requires_draco_; }

 private:
  std::optional<Accessor> read_accessor(json::Value value);
  std::optional<BufferView> read_view(std::size_t position);
  std::optional<Buffer> read_buffer(std::size_t position);

  json::Fields& fields_;
  Container container_;
  std::string_view source_name_;
  bool requires_draco_ = false;
  bool requires_meshopt_ = false;
  std::vector<json::Value> accessor_values_;
  std::vector<json::Value> view_values_;
  std::vector<json::Value> buffer_values_;
  std::vector<Home> homes_;  ///< By buffer.
  std::map<std::size_t, std::optional<Accessor>> accessors_;
  std::map<std::size_t, std::optional<BufferView>> views_;
  std::map<std::size_t, std::optional<Buffer>> buffers_;
};

}  // namespace vertexlint::detail::gltf
