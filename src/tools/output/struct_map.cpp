#include <fmt/format.h>

#include "vertexlint/byte_map.hpp"
#include "vertexlint/detail/structs/type_fit.hpp"

namespace vertexlint {
namespace {

void pad_to(BufferMap& map, std::uint64_t end) {
  const std::uint64_t begin = map.runs.empty() ? 0 : map.runs.back().end;
  if (begin < end) map.runs.push_back({begin, end});
}

void add_run(BufferMap& map, std::uint64_t begin, std::uint64_t size, std::string components) {
  if (!map.runs.empty() && begin < map.runs.back().end) return;
  pad_to(map, begin);
  map.runs.push_back({begin, detail::add(begin, size), {map.attributes.size() - 1}, std::move(components)});
}

/// Up to four vectors are drawn a scalar at a time, with the padding between them. Anything larger is one run.
void add_member(BufferMap& map, const ShaderMember& member) {
  const MemberType& type = member.type;
  map.attributes.push_back({.label = std::string(member.name),
                            .offset = member.offset,
                            .member_type = std::string(member.type_name),
                            .member_size = detail::type_size(type)});
  if (type.scalar == ScalarKind::unknown || type.length == 0 || type.rows > 4 || type.columns > 4 ||
      (type.columns == 1 && !detail::is_scalar_or_vector(member))) {
    return add_run(map, member.offset, detail::type_size(type), {});
  }
  for (std::uint64_t column = 0; column < type.columns; ++column) {
    for (std::uint64_t row = 0; row < type.rows; ++row) {
      add_run(map, member.offset + column * type.column_stride + row * type.scalar_size, type.scalar_size,
              type.columns == 1 ? std::string(1, "xyzw"[row]) : fmt::format("{}{}", column, "xyzw"[row]));
    }
  }
}

}  // namespace

template <std::same_as<ShaderStruct> Type>
ByteMap map_bytes(const Type& type) {
  if (type.members.empty() || detail::is_null(type.members)) return {};
  const std::size_t shown = std::min<std::size_t>(type.members.size(), detail::max_count);
  BufferMap map{.label = std::string(type.name), .array_stride = type.size, .struct_align = type.align};
  for (std::size_t index = 0; index < shown; ++index) add_member(map, type.members[index]);
  if (shown == type.members.size()) pad_to(map, type.size);
  return {.buffers = {std::move(map)}, .omitted = type.members.size() - shown};
}

template ByteMap map_bytes(const ShaderStruct& type);

}  // namespace vertexlint
