#pragma once

#include "lookup.hpp"

/// `data-mismatch`: the pipeline's layout against the one that the bytes really have.
namespace vertexlint::detail {

/// The location of a data attribute that has none, as in a document. It matches by label only.
inline constexpr std::uint32_t no_location = ~std::uint32_t{0};

/// The attribute of `data` that describes the same value as `attribute`.
constexpr std::size_t find_in_data(const VertexAttribute& attribute, View<VertexAttribute> data) {
  std::size_t by_label = none;
  std::size_t by_location = none;
  for (std::size_t index = 0; index < data.size(); ++index) {
    const VertexAttribute& stored = data[index];
    if (!attribute.label.empty() && stored.label == attribute.label) {
      // Among attributes that share a label, one at the same offset is the match.
      if (by_label == none || stored.offset == attribute.offset) by_label = index;
    } else if (stored.shader_location == attribute.shader_location && stored.shader_location != no_location) {
      by_location = index;
    }
  }
  return by_label != none ? by_label : by_location;
}

/// An attribute of `data` whose bytes `attribute` reads as something else.
constexpr std::size_t find_misread(const VertexAttribute& attribute, View<VertexAttribute> data) {
  std::size_t misread = none;
  for (std::size_t index = 0; index < data.size(); ++index) {
    const VertexAttribute& stored = data[index];
    if (stored.offset == attribute.offset && stored.format == attribute.format) return none;
    if (misread == none && stored.offset < end_of(attribute) && attribute.offset < end_of(stored)) misread = index;
  }
  return misread;
}

template <class Sink>
constexpr void check_attribute_data(const Check<Sink>& check, std::size_t slot, std::size_t index) {
  const VertexAttribute& attribute = check.buffers[slot].attributes[index];
  const View<VertexAttribute> data = attributes_of(check.options.data[slot]);
  const auto differs = [&](Cause cause, std::size_t other, std::uint64_t actual, std::uint64_t expected) {
    check.warn({.rule = Rule::data_mismatch,
                .cause = cause,
                .buffer = slot,
                .attribute = index,
                .other = other,
                .actual = actual,
                .expected = expected});
  };

  const std::size_t match = find_in_data(attribute, data);
  const bool is_labelled_here = match != none && data[match].label == attribute.label;
  for (std::size_t other = 0; other < check.options.data.size() && other < max_count && !is_labelled_here; ++other) {
    const std::size_t there =
        find_named(attributes_of(check.options.data[other]), &VertexAttribute::label, attribute.label);
    if (there != none) return differs(Cause::location, there, slot, other);
  }
  if (match == none) {
    const std::size_t misread = attribute.label.empty() ? none : find_misread(attribute, data);
    if (misread != none) differs(Cause::absent, misread, attribute.offset, data[misread].offset);
    return;
  }
  const VertexAttribute& stored = data[match];
  if (attribute.offset != stored.offset) differs(Cause::offset, match, attribute.offset, stored.offset);
  if (attribute.format != stored.format && info(attribute.format).size != 0 && info(stored.format).size != 0) {
    differs(Cause::format, match, 0, 0);
  }
}

template <class Sink>
constexpr void check_data(const Check<Sink>& check) {
  for (std::size_t slot = 0; slot < check.buffers.size() && slot < check.options.data.size(); ++slot) {
    const VertexBufferLayout& buffer = check.buffers[slot];
    const VertexBufferLayout& data = check.options.data[slot];
    if (buffer.unused || data.unused) continue;
    if (buffer.array_stride != data.array_stride) {
      check.warn({.rule = Rule::data_mismatch,
                  .cause = Cause::stride,
                  .buffer = slot,
                  .actual = buffer.array_stride,
                  .expected = data.array_stride});
    }
    for (std::size_t index = 0; index < attributes_of(buffer).size(); ++index) check_attribute_data(check, slot, index);
  }
}

}  // namespace vertexlint::detail
