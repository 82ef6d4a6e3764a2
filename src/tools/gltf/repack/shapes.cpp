#include "shapes.hpp"

#include <initializer_list>

namespace vertexlint::detail::gltf {
namespace {

std::uint32_t corners_of(Topology topology) {
  if (topology == Topology::point_list) return 1;
  return topology == Topology::line_list || topology == Topology::line_strip ? 2 : 3;
}

}  // namespace

Topology nearest_topology(Mode mode) {
  constexpr Topology topologies[] = {Topology::point_list,   Topology::line_list,     Topology::line_strip,
                                     Topology::line_strip,   Topology::triangle_list, Topology::triangle_strip,
                                     Topology::triangle_list};
  return topologies[static_cast<std::size_t>(mode)];
}

bool draws_same_shapes(Topology a, Topology b) { return corners_of(a) == corners_of(b); }

bool is_native(Mode mode, Topology topology) {
  return mode != Mode::line_loop && mode != Mode::triangle_fan && nearest_topology(mode) == topology;
}

std::uint64_t Reshaper::result_count() const {
  if (is_native(mode_, topology_)) return count_;
  const std::uint32_t corners = corners_of(topology_);
  if (count_ < corners) return 0;
  if (mode_ == Mode::line_loop) return is_strip(topology_) ? count_ + 1 : 2 * count_;
  const std::uint64_t shapes =
      mode_ == Mode::lines || mode_ == Mode::triangles ? count_ / corners : count_ - corners + 1;
  return is_strip(topology_) ? shapes * (corners + 1) - 1 : shapes * corners;
}

void Reshaper::add(std::span<const std::uint32_t> indices, std::vector<std::uint32_t>& result) {
  if (is_native(mode_, topology_)) {
    result.insert(result.end(), indices.begin(), indices.end());
    return;
  }
  for (const std::uint32_t index : indices) {
    if (seen_++ == 0) first_ = index;
    add(index, result);
    before_last_ = last_;
    last_ = index;
  }
}

void Reshaper::add(std::uint32_t index, std::vector<std::uint32_t>& result) {
  const std::uint32_t corners = corners_of(topology_);
  if (mode_ == Mode::line_loop && is_strip(topology_)) {
    if (count_ >= corners) result.push_back(index);
    if (count_ >= corners && seen_ == count_) result.push_back(first_);
    return;
  }
  const bool is_list = mode_ == Mode::lines || mode_ == Mode::triangles;
  if (seen_ < corners || (is_list && seen_ % corners != 0)) return;
  if (is_strip(topology_) && seen_ != corners) result.push_back(restart);
  const auto append = [&](std::initializer_list<std::uint32_t> shape) {
    for (const std::uint32_t corner : shape) result.push_back(corner);
  };
  if (corners == 2) {
    append({last_, index});
    if (mode_ == Mode::line_loop && seen_ == count_) append({index, first_});
  } else if (mode_ == Mode::triangle_fan) {
    append({last_, index, first_});
  } else if (mode_ == Mode::triangle_strip && seen_ % 2 == 0) {
    append({before_last_, index, last_});
  } else {
    append({before_last_, last_, index});
  }
}

}  // namespace vertexlint::detail::gltf
