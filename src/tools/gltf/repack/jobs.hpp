#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "arrange.hpp"
#include "blocks.hpp"
#include "storage_check.hpp"

namespace vertexlint::detail::gltf {

/// One draw of the output, and the blocks that it binds.
struct Job {
  Subject subject{};
  std::optional<std::size_t> node{};
  Layouts buffers{};
  PrimitiveState state{};
  std::vector<VertexBlock*> slots{};  ///< Null for an unused one.
  IndexBlock* indices = nullptr;
  std::uint32_t vertex_count = 0;  ///< This and the next are as the accessors have them.
  std::uint32_t index_count = 0;
  std::uint32_t instance_count = 1;
  json::Value draco{};                     ///< The extension, if its stream has the indices or any attribute.
  bool has_plain_vertices = false;         ///< Whether any attribute comes from elsewhere.
  std::vector<InfluenceSet> influences{};  ///< All of the mesh's, if the output has the first.
  std::size_t kept_sets = 0;
};

/// Works out from the metadata alone what will be written, so that nothing is if that is too much or cannot be done.
class JobList {
 public:
  explicit JobList(File& file) : file_(file), storage_(file) {}

  /// Reports what stands in the way. Returns false once the output is past its limit.
  bool add(const Primitive& primitive, std::optional<std::size_t> node, const Arrangement& arrangement);

  const std::deque<Job>& jobs() const { return jobs_; }

  /// For each default that was taken: by how many primitives, and by which first.
  std::map<const RepackDefault*, std::pair<std::size_t, Subject>> defaults_taken;

 private:
  /// The numbers that the bytes of a block depend on.
  using Key = std::vector<std::uint64_t>;

  VertexBlock* add_slot(const Primitive& primitive, const Arrangement& arrangement, std::size_t slot, Job& job);
  Care care_for(const Filling& filling, const VertexAttribute& attribute, const Job& job) const;
  void add_indices(const Primitive& primitive, Job& job);

  File& file_;
  StorageCheck storage_;
  std::deque<Job> jobs_;
  std::map<Key, VertexBlock> vertex_blocks_;
  std::map<Key, IndexBlock> index_blocks_;
  std::uint64_t size_ = 0;
};

}  // namespace vertexlint::detail::gltf
