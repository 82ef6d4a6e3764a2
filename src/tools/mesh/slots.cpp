#include "slots.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace vertexlint::detail {

Slots group_into_slots(std::span<const Stream> streams) {
  const auto source = [](const Stream& stream) { return std::tuple(stream.buffer, stream.stride, stream.step_mode); };
  std::vector<std::size_t> order(streams.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::tuple(source(streams[a]), streams[a].attribute.offset, a) <
           std::tuple(source(streams[b]), streams[b].attribute.offset, b);
  });

  struct Group {
    std::uint64_t base;
    std::uint32_t lowest_location;
    std::vector<std::size_t> members;
  };
  std::vector<Group> groups;
  for (const std::size_t index : order) {
    const VertexAttribute& attribute = streams[index].attribute;
    const bool fits = !groups.empty() && source(streams[groups.back().members[0]]) == source(streams[index]) &&
                      end_of(attribute) - groups.back().base <= streams[index].stride;
    if (!fits) groups.push_back({attribute.offset / 4 * 4, attribute.shader_location, {}});
    groups.back().lowest_location = std::min(groups.back().lowest_location, attribute.shader_location);
    groups.back().members.push_back(index);
  }
  std::sort(groups.begin(), groups.end(), [](const Group& a, const Group& b) {
    return std::tie(a.lowest_location, a.members[0]) < std::tie(b.lowest_location, b.members[0]);
  });

  Slots slots;
  for (Group& group : groups) {
    const Stream& first = streams[group.members[0]];
    std::vector<VertexAttribute> attributes;
    for (const std::size_t index : group.members)
      attributes.emplace_back(streams[index].attribute).offset -= group.base;
    slots.layouts.push_back({first.stride, first.step_mode, attributes});
    slots.bases.push_back(group.base);
    slots.streams.push_back(std::move(group.members));
  }
  return slots;
}

void add_interleaved(Layouts& buffers, std::vector<PlanAttribute> attributes) {
  // Each size is a multiple of its alignment, so from the strictest down nothing needs a gap before it.
  std::stable_sort(attributes.begin(), attributes.end(), [](const PlanAttribute& a, const PlanAttribute& b) {
    return std::tuple(info(b.format).alignment(), a.shader_location) <
           std::tuple(info(a.format).alignment(), b.shader_location);
  });
  std::vector<VertexAttribute> placed;
  std::uint64_t end = 0;
  for (const PlanAttribute& attribute : attributes) {
    placed.push_back({attribute.format, end, attribute.shader_location, attribute.label});
    end += info(attribute.format).size;
  }
  buffers.push_back({align_up(end, 4), attributes[0].step_mode, placed});
}

}  // namespace vertexlint::detail
