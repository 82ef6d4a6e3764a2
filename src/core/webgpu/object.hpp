#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include "vertexlint/detail/webgpu/header.hpp"

namespace vertexlint::detail::webgpu {

/// One of the user's structs, read through the description of their header. Members are copied out as bytes, so a
/// number that is no enumerator, or a wrapper's type, does no harm.
class Object {
 public:
  Object(const Header& header, const void* address)
      : header_(&header), bytes_(static_cast<const unsigned char*>(address)) {}

  const void* address() const { return bytes_; }
  explicit operator bool() const { return bytes_ != nullptr; }

  template <class T>
  T as(Member member) const {
    return inner(member).first<T>();
  }

  /// An enum, a flag or an unsigned number of any size. A member that the header lacks is 0.
  std::uint64_t number(Member member) const { return inner(member).first_number(header_->members[member].size); }

  std::uint64_t first_number(std::size_t size) const {
    if (size == 4) return first<std::uint32_t>();
    return size == 8 ? first<std::uint64_t>() : size == 1 ? first<std::uint8_t>() : 0;
  }

  /// Flags past 32 bits become ones that are just as unknown.
  std::uint32_t word(Member member) const {
    return static_cast<std::uint32_t>(smaller(number(member), ~std::uint32_t{0}));
  }

  /// The link of this type in the chain that this struct begins, or null. A chain that loops is cut short.
  Object find_link(Value type) const {
    constexpr int longest_chain = 64;
    Object link = *this;
    for (int step = 0; link && step < longest_chain; ++step, link = link.follow(ChainedStruct_next)) {
      if (link.word(ChainedStruct_sType) == header_->values[type]) return link;
    }
    return {*header_, nullptr};
  }
  /// What a chained struct has after its link.
  Object past_link() const { return at(header_->members[ChainedStruct_next].struct_size); }

  Object inner(Member member) const { return at(header_->members[member].offset); }
  Object follow(Member member) const { return {*header_, as<const void*>(member)}; }
  Object at(std::size_t offset) const { return {*header_, bytes_ + offset}; }

  /// An element of the array that this starts, whose structs have `member`.
  Object element(std::size_t index, Member member) const { return at(index * header_->members[member].struct_size); }

  /// A `const char*`, or a `WGPUStringView`. There a length of `WGPU_STRLEN` means that a NUL ends the text, and only
  /// with that length does a null pointer mean no text.
  std::optional<std::string_view> text(Member member) const { return inner(member).first_text(); }
  std::optional<std::string_view> first_text() const {
    const char* const data = first<const char*>();
    const bool has_length = header_->members[VertexState_entryPoint].size != sizeof(data);
    const std::size_t length = has_length ? at(sizeof(data)).first<std::size_t>() : ~std::size_t{0};
    if (length == ~std::size_t{0}) return data == nullptr ? std::nullopt : std::optional<std::string_view>(data);
    return data == nullptr ? std::string_view() : std::string_view(data, length);
  }

 private:
  template <class T>
  T first() const {
    T value{};
    std::memcpy(&value, bytes_, sizeof(T));
    return value;
  }

  const Header* header_;
  const unsigned char* bytes_;
};

/// Of a `WGPULimits`.
Limits limits_in(const Header& header, const void* address);

}  // namespace vertexlint::detail::webgpu
