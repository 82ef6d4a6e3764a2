#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "../file.hpp"
#include "vertexlint/gltf_repack.hpp"

namespace vertexlint::detail::gltf {

/// Reads ranges of a file's buffers, wherever their bytes are.
class BufferReader {
 public:
  BufferReader(File& file, const GltfRepackOptions& options) : file_(file), options_(options) {}

  /// The range must be inside the buffer, and not empty. The bytes last until the next call, and a range inside the
  /// last one is not read again. They are null after a fault, which has been reported.
  const std::byte* read(const Buffer& buffer, std::uint64_t offset, std::size_t size);

 private:
  struct Opened {
    std::uint64_t start = 0;    ///< Of the buffer in its file.
    std::string_view digits{};  ///< Of a data URI: in the source or, if they have escapes there, in `unescaped`.
    std::string unescaped{};
  };

  const Opened* open(const Buffer& buffer);
  bool open_binary_chunk(const Buffer& buffer, Opened& opened);
  bool open_data_uri(const Buffer& buffer, Opened& opened);
  const std::byte* read_file(const Buffer& buffer, std::uint64_t offset, std::size_t size);
  const std::byte* read_digits(const Buffer& buffer, std::string_view digits, std::uint64_t offset, std::size_t size);
  std::byte* make_room(std::size_t size);

  File& file_;
  const GltfRepackOptions& options_;
  std::map<std::size_t, Opened> opened_;
  std::vector<std::byte> storage_;

  struct Range {
    const Buffer* buffer = nullptr;
    std::uint64_t offset = 0;
    std::size_t size = 0;
    const std::byte* bytes = nullptr;
  } last_;
};

}  // namespace vertexlint::detail::gltf
