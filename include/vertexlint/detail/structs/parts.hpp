#pragma once

#include "../base/fixed_text.hpp"
#include "../base/table.hpp"
#include "member_values.hpp"
#include "type_fit.hpp"

/// Brings a C++ struct and a WGSL struct to one level of nesting, as two lists in the order of their offsets, and pairs
/// their parts by name.
namespace vertexlint::detail {

/// The most parts that either side may have, once its nested structs are flattened.
inline constexpr std::size_t max_struct_parts = 1024;

using MemberPath = FixedText<100>;

constexpr MemberPath path_to(MemberPath parent, std::string_view name) {
  return parent << (parent.size() == 0 || name.empty() ? "" : ".") << name;
}

/// The bytes of the nested struct that a part lies in.
struct Scope {
  std::uint64_t begin = 0;
  std::uint64_t end = saturated;

  constexpr bool holds(std::uint64_t offset) const { return offset >= begin && offset < end; }
};

template <class Member>
struct Part {
  Member member{};  ///< Its offset counts from the start of the whole.
  MemberPath path{};
  Scope scope{};
  Padding padding = Padding::no;
  std::size_t partner = none;       ///< The other side's part of the same name.
  bool is_paired_as_group = false;  ///< That name is the one of the struct that this part begins.

  constexpr bool pads() const { return partner == none && padding != Padding::no; }
};

using HostPiece = Part<StructMember>;
using ShaderPiece = Part<ShaderMember>;

constexpr bool is_array_of_structs(const ShaderMember& member) {
  return !member.members.empty() && member.type.length != 0;
}

template <class Index = WordIndex>
class Parts {
 public:
  /// The paths and the offset say where the two lists of members lie in the whole.
  constexpr Parts(View<StructMember> host_members, const MemberPath& host_path, View<ShaderMember> shader_members,
                  const MemberPath& shader_path, std::uint64_t offset)
      : host_members_(host_members), offset_(offset) {
    add_shader(shader_members, shader_path, offset, {});
    add_host(host_members, host_path, offset, {});
    if (is_too_large) return;
    for (std::uint32_t index = 1; index < host.size; ++index) {
      for (std::uint32_t at = index; at > 0 && host.items[at - 1].member.offset > host.items[at].member.offset; --at)
        std::swap(host.items[at - 1], host.items[at]);
    }
    pair_by_name(host_path.size(), shader_path.size());
  }

  Table<HostPiece> host;
  Table<ShaderPiece> shader;
  bool is_too_large = false;

 private:
  template <class Member>
  constexpr void keep(Table<Part<Member>>& parts, const Member& member, const MemberPath& path, Scope scope) {
    is_too_large = is_too_large || parts.size == max_struct_parts;
    if (!is_too_large) parts.add({member, path, scope, padding_in(own_name(path.view()))});
  }

  /// Calls `visit` with the path and the offset of each struct that a member holds.
  template <class Visit>
  constexpr void each_element(const MemberPath& path, std::uint64_t offset, std::uint64_t count, std::uint64_t stride,
                              bool is_array, Visit visit) {
    for (std::uint64_t index = 0; index < count && !is_too_large; ++index) {
      MemberPath element = path;
      if (is_array) element << "[" << index << "]";
      visit(element, add(offset, multiply(index, stride)));
    }
  }

  /// An array of structs stays whole, unless C++ has its elements one by one.
  constexpr void add_shader(View<ShaderMember> members, const MemberPath& parent, std::uint64_t begin, Scope scope) {
    shader.reserve(static_cast<std::uint32_t>(smaller(members.size(), max_struct_parts)));
    for (ShaderMember member : members) {
      const MemberPath path = path_to(parent, member.name);
      member.offset = add(member.offset, begin);
      const MemberType& type = member.type;
      const bool is_array = is_array_of_structs(member);
      if (member.members.empty() || (is_array && (member.runtime_sized || !is_spelled_out_in_host(member)))) {
        keep(shader, member, path, scope);
        continue;
      }
      each_element(path, member.offset, multiply(type.rows, type.columns), type.scalar_size, is_array,
                   [&](const MemberPath& element, std::uint64_t at) {
                     add_shader(member.members, element, at, {at, add(at, type.scalar_size)});
                   });
    }
  }

  constexpr bool is_spelled_out_in_host(const ShaderMember& array) const {
    for (const StructMember& member : host_members_) {
      if (add(member.offset, offset_) != array.offset) continue;
      const bool is_array = !member.members.empty() && member.element_size != member.size;
      return !is_array && member.size < type_size(array.type) && member.size <= array.type.stride;
    }
    return false;
  }

  /// A value or an array that is made of structs stays whole, unless the shader has its parts one by one.
  constexpr void add_host(View<StructMember> members, const MemberPath& parent, std::uint64_t begin, Scope outer) {
    host.reserve(static_cast<std::uint32_t>(smaller(members.size(), max_struct_parts)));
    for (StructMember member : members) {
      const MemberPath path = path_to(parent, member.full_name());
      Scope scope = outer;
      if (const std::string_view nest = parent_of(member.path); !nest.empty()) {
        const StructMember whole = joined(members_in(members, nest), nest);
        scope = {add(begin, whole.offset), add(add(begin, whole.offset), whole.size)};
      }
      member.offset = add(member.offset, begin);
      if (member.members.empty() || member.element_size == 0 || !is_spelled_out_in_shader(member)) {
        keep(host, member, path, scope);
        continue;
      }
      each_element(path, member.offset, member.size / member.element_size, member.element_size,
                   member.size != member.element_size, [&](const MemberPath& element, std::uint64_t at) {
                     add_host(member.members, element, at, {at, add(at, member.element_size)});
                   });
    }
  }

  constexpr bool is_spelled_out_in_shader(const StructMember& whole) const {
    const std::uint64_t first_size = whole.members[0].size;
    for (const ShaderPiece& part : shader) {
      const ShaderMember& member = part.member;
      if (member.offset != whole.offset) continue;
      if (is_array_of_structs(member) || member.runtime_sized) return false;
      // A vector is not taken apart for a shorter vector, nor a matrix or an array for one of another length.
      if (is_known(whole.type) && member.type.length != 0 && type_size(member.type) > first_size) return false;
      return type_size(member.type) < whole.size && (member.type.columns == 1 || !is_known(whole.type));
    }
    return false;
  }

  /// The three names of a part. One that it lacks has no words, and so is like no other.
  struct Names {
    Name whole{};  ///< Its path.
    Name own{};
    Name group{};  ///< The path of the struct that it begins.
  };

  template <class Member>
  static constexpr void name_all(Table<Names>& names, const Table<Part<Member>>& parts, std::size_t prefix) {
    names.reset(parts.size);
    for (std::uint32_t index = 0; index < parts.size; ++index) {
      const Part<Member>& part = parts.items[index];
      if (part.padding == Padding::surely) continue;
      const auto skipped = static_cast<std::size_t>(smaller(prefix == 0 ? 0 : prefix + 1, part.path.size()));
      const std::string_view path = part.path.view().substr(skipped);
      Names& name = names.items[index];
      name.own = name.whole = parse_name<Index>(path);
      if (part.scope.end == saturated) continue;
      name.own = parse_name<Index>(own_name(path));
      if (part.scope.begin == part.member.offset) name.group = parse_name<Index>(parent_of(path));
    }
  }

  /// Pairs each part that is left with the one part of the shader, among those left, that is `alike`.
  template <class Alike>
  constexpr void pair_where(Alike alike, bool as_group = false) {
    for (std::uint32_t at = 0; at < host.size; ++at) {
      if (host.items[at].partner != none) continue;
      std::uint32_t found = 0;
      std::uint32_t count = 0;
      for (std::uint32_t index = 0; index < shader.size; ++index) {
        if (shader.items[index].partner != none || !alike(at, index)) continue;
        found = index;
        ++count;
      }
      if (count != 1) continue;
      host.items[at].partner = found;
      shader.items[found].partner = at;
      shader.items[found].is_paired_as_group = as_group;
    }
  }

  constexpr void pair_by_name(std::size_t host_prefix, std::size_t shader_prefix) {
    Table<Names> ours;
    Table<Names> theirs;
    name_all(ours, host, host_prefix);
    name_all(theirs, shader, shader_prefix);
    // Most structs agree name for name, and are spared the search.
    for (std::uint32_t at = 0; at < host.size && at < shader.size; ++at) {
      if (host.items[at].padding != Padding::surely && host.items[at].path.size() != 0 &&
          host.items[at].path.view() == shader.items[at].path.view())
        host.items[at].partner = shader.items[at].partner = at;
    }
    // An exact name has the first claim, so that `uv` does not take what `texCoord` is there for.
    for (const Likeness least : {Likeness::letters, Likeness::affixes, Likeness::usual}) {
      const auto by = [&](Name Names::*our_name, Name Names::*their_name) {
        return [&ours, &theirs, least, our_name, their_name](std::uint32_t at, std::uint32_t index) {
          return likeness(ours.items[at].*our_name, theirs.items[index].*their_name) >= least;
        };
      };
      pair_where(by(&Names::whole, &Names::whole));
      pair_where(by(&Names::group, &Names::whole), true);
      pair_where(by(&Names::whole, &Names::group), true);
    }
    // A member's own name counts only within the bytes of its struct: two lights may each have a colour.
    pair_where([&](std::uint32_t at, std::uint32_t index) {
      return host.items[at].scope.holds(shader.items[index].member.offset) &&
             shader.items[index].scope.holds(host.items[at].member.offset) &&
             likeness(ours.items[at].own, theirs.items[index].own) >= Likeness::usual;
    });
    // The names of two matrices may differ only by saying so, as `viewMatrix` does from `view`.
    pair_where([&](std::uint32_t at, std::uint32_t index) {
      const MemberType& type = shader.items[index].member.type;
      return type.columns > 1 && type_size(type) == host.items[at].member.size &&
             name_one_matrix(ours.items[at].whole, theirs.items[index].whole);
    });
  }

  View<StructMember> host_members_;
  std::uint64_t offset_;
};

}  // namespace vertexlint::detail
