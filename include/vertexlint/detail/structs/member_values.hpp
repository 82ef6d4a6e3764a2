#pragma once

#include "../../core/struct_layout.hpp"
#include "../tables/padding_names.hpp"

/// Builds the types of members from those of their parts, and says how a type falls into attributes.
namespace vertexlint::detail {

constexpr MemberType unknown_type(std::uint64_t size) { return {.scalar_size = size, .column_stride = size}; }

/// Whether anything but its size is known of a type, or of its elements.
constexpr bool is_known(const MemberType& type) {
  return type.scalar != ScalarKind::unknown || type.format != VertexFormat::undefined;
}

/// Sixteen scalars are the usual way to keep a 4x4 matrix.
constexpr std::uint64_t rows_among(std::uint64_t scalars) { return scalars == 16 ? 4 : scalars; }

/// The type of `size` bytes that start with `count` elements, `stride` apart.
constexpr MemberType array_type(MemberType type, std::uint64_t count, std::uint64_t stride, std::uint64_t size) {
  const FormatInfo& stated = info(type.format);
  if (type.length == 0 && stated.components == 1 && stated.size == stride) {
    const std::uint64_t rows = rows_among(count);
    const VertexFormat format = find_format(stated.encoding, stride, rows);
    if (format == VertexFormat::undefined) return array_type(unknown_type(stride), count, stride, size);
    type = {.scalar_size = rows * stride, .columns = count / rows, .column_stride = rows * stride, .format = format};
  } else if (type.length == 0 && stated.size == 0 && type.scalar_size == stride) {
    type.rows = count;
    type.column_stride = size;
  } else if (type.columns == 1 || type.columns * type.column_stride == stride) {
    if (type.columns == 1) type.column_stride = stride;
    type.columns *= count;
  } else {
    return array_type(unknown_type(stride), count, stride, size);
  }
  type.length = count;
  type.stride = stride;
  return type;
}

/// The type of `size` bytes that hold these members: a vector or a matrix if they are all alike, apart from padding at
/// the end. Their offsets count from `begin`.
constexpr MemberType type_of_members(View<StructMember> members, std::uint64_t begin, std::uint64_t size) {
  const StructMember& first = members[0];
  std::size_t count = 0;
  while (count < members.size() && members[count].type == first.type &&
         members[count].offset == begin + count * first.size && padding_in(members[count].name) == Padding::no)
    ++count;
  for (std::size_t rest = count; rest < members.size(); ++rest) {
    if (padding_in(members[rest].name) == Padding::no) return unknown_type(size);
  }
  if (count == 0 || !is_known(first.type)) return unknown_type(size);
  return count == 1 ? first.type : array_type(first.type, count, first.size, size);
}

/// What follows the last dot of a path.
constexpr std::string_view own_name(std::string_view path) {
  std::size_t begin = path.size();
  while (begin != 0 && path[begin - 1] != '.') --begin;
  return path.substr(begin);
}

/// What stands before the last dot of a path, or nothing.
constexpr std::string_view parent_of(std::string_view path) {
  const std::size_t own = own_name(path).size();
  return path.substr(0, own == path.size() ? 0 : path.size() - own - 1);
}

constexpr bool lies_in(std::string_view path, std::string_view parent) {
  return path.size() > parent.size() && path[parent.size()] == '.' && path.starts_with(parent);
}

/// The members that lie in the nested struct `parent`. They are listed together.
constexpr View<StructMember> members_in(View<StructMember> members, std::string_view parent) {
  std::size_t first = 0;
  while (first < members.size() && !lies_in(members[first].path, parent)) ++first;
  std::size_t end = first;
  while (end < members.size() && lies_in(members[end].path, parent)) ++end;
  return {members.data() + first, end - first};
}

/// The nested struct `parent` as one member. Requires that it has `members`.
constexpr StructMember joined(View<StructMember> members, std::string_view parent) {
  const std::uint64_t begin = members[0].offset;
  const std::uint64_t size = members[members.size() - 1].offset + members[members.size() - 1].size - begin;
  return {own_name(parent), begin, size, type_of_members(members, begin, size), parent};
}

/// How a type falls into attributes.
struct Shape {
  VertexFormat format = VertexFormat::undefined;  ///< Of each column.
  std::uint64_t size = 0;                         ///< Of each column, without its padding.
  std::uint64_t columns = 1;
  std::uint64_t column_stride = 0;
};

constexpr Shape shape_of(const MemberType& type) {
  if (type.format != VertexFormat::undefined)
    return {type.format, info(type.format).size, type.columns, type.column_stride};
  const bool is_flat = type.columns == 1 || type.column_stride == type.rows * type.scalar_size;
  const std::uint64_t rows = type.scalar == ScalarKind::unknown ? 1 : rows_among(type.rows);
  const std::uint64_t size = rows * type.scalar_size;
  if (rows != type.rows && !is_flat) return {};
  // Whether `char` is signed depends on the platform, so it has no format.
  const bool is_number =
      type.scalar == ScalarKind::floating || type.scalar == ScalarKind::sint || type.scalar == ScalarKind::uint;
  const Encoding encoding = type.scalar == ScalarKind::floating ? Encoding::floating
                            : type.scalar == ScalarKind::sint   ? Encoding::sint
                                                                : Encoding::uint;
  return {is_number ? find_format(encoding, type.scalar_size, rows) : VertexFormat::undefined, size,
          type.columns * (type.rows / rows), rows == type.rows ? type.column_stride : size};
}

}  // namespace vertexlint::detail
