#include "members.hpp"

namespace vertexlint::detail {
namespace {

/// Unpacks what `VERTEXLINT_C_MEMBER` could tell.
MemberType type_of(const vertexlint_member& member) {
  const auto kind = static_cast<ScalarKind>(member.type & 7);
  const std::uint64_t scalar = member.type >> 3 & 31;
  const std::uint64_t stride = scalar * (member.type >> 8);
  if (kind == ScalarKind::unknown || kind > ScalarKind::address || scalar == 0)
    return {.scalar_size = member.size, .column_stride = member.size};
  if (stride == 0) return {kind, scalar, 1, 1, scalar};
  const std::uint64_t length = member.size / stride;
  return stride == scalar ? MemberType{kind, scalar, length, 1, member.size, length, stride}
                          : MemberType{kind, scalar, stride / scalar, length, stride, length, stride};
}

}  // namespace

std::vector<StructMember> members_of(const vertexlint_struct& given) {
  std::vector<StructMember> members;
  for (std::size_t index = 0; given.members != nullptr && index < given.member_count; ++index) {
    const vertexlint_member& member = given.members[index];
    members.push_back({member.name == nullptr ? "" : member.name, member.offset, member.size, type_of(member)});
  }
  if (members.empty()) members.push_back({{}, 0, given.size, {.scalar_size = given.size, .column_stride = given.size}});
  return members;
}

}  // namespace vertexlint::detail
