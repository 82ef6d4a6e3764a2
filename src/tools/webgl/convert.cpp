#include "convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "../../core/text/utf8.hpp"
#include "../mesh/slots.hpp"

namespace vertexlint {
namespace detail::webgl {
namespace {

/// What is wrong with one member of a call.
struct CallFault {
  std::string_view member;
  std::string predicate;  ///< What follows the attribute's name.
  std::string help{};
};

const GlType* type_of(const WebGlAttribute& call) {
  const auto* type = std::find_if(std::begin(gl_types), std::end(gl_types),
                                  [&](const GlType& known) { return known.code == call.type; });
  return type == std::end(gl_types) ? nullptr : type;
}

/// Why WebGL would answer the call with an error, and leave the attribute as it was.
std::optional<CallFault> refusal_of(const WebGlAttribute& call) {
  constexpr std::uint32_t largest_stride = 255;
  const GlType* type = type_of(call);
  if (type == nullptr)
    return CallFault{"type", fmt::format("has the type 0x{:04X}, which WebGL does not take", call.type)};
  if (call.size < 1 || call.size > 4 || (type->size == 0 && call.size != 4))
    return CallFault{"size", fmt::format("has size {}, which WebGL does not take with {}", call.size, type->name)};
  if (call.integer && (type->encoding == Encoding::floating || type->size == 0))
    return CallFault{"type", fmt::format("has the type {}, which vertexAttribIPointer does not take", type->name)};
  if (call.stride > largest_stride) {
    return CallFault{"stride", fmt::format("has a stride of {}, which WebGL itself refuses: it takes at most {}",
                                           call.stride, largest_stride)};
  }
  const std::uint32_t unit = type->size == 0 ? 4 : type->size;
  const bool offset_fits = call.offset % unit == 0;
  if (offset_fits && call.stride % unit == 0) return std::nullopt;
  return CallFault{
      offset_fits ? "stride" : "offset",
      fmt::format("has {} of {}, which WebGL itself refuses: {} needs a multiple of {}",
                  offset_fits ? "a stride" : "an offset", offset_fits ? call.stride : call.offset, type->name, unit),
      "the stride and the offset count bytes"};
}

/// Converts a call that WebGL takes, and gathers every reason why that cannot be done.
class Conversion {
 public:
  explicit Conversion(const WebGlAttribute& call) : gl_(call) { convert(*type_of(call)); }

  Stream stream{};
  std::vector<CallFault> faults{};

 private:
  void unsupported(std::string_view member, std::string predicate, std::string help) {
    faults.push_back({member, std::move(predicate), std::move(help)});
  }

  VertexFormat format_for(const GlType& type) {
    const bool is_signed = type.encoding == Encoding::sint;
    const bool converted = type.encoding != Encoding::floating && !gl_.integer;
    const Encoding encoding =
        converted && gl_.normalized ? (is_signed ? Encoding::snorm : Encoding::unorm) : type.encoding;
    if (converted && !gl_.normalized) {
      const VertexFormat raw = type.size == 0
                                   ? VertexFormat::uint32
                                   : find_format(encoding, type.size, gl_.size == 3 && type.size < 4 ? 4 : gl_.size);
      unsupported("type",
                  fmt::format("turns {} into floats without normalizing, which no vertex format does", type.name),
                  fmt::format("read it as {}, and convert it in the shader", name(raw)));
    } else if (converted && type.size == 4) {
      unsupported(
          "normalized", "normalizes 32-bit integers, which no vertex format does",
          fmt::format("read it as {}, and divide in the shader", name(find_format(type.encoding, 4, gl_.size))));
    }
    if (type.size == 0) return is_signed ? VertexFormat::snorm10_10_10_2 : VertexFormat::unorm10_10_10_2;
    if (gl_.size == 3 && type.size < 4) {
      unsupported(
          "size", fmt::format("has three {}-bit components, and only 32-bit formats have three", type.size * 8),
          fmt::format("pad it to four, read it as {}, and ignore w", name(find_format(encoding, type.size, 4))));
    }
    return find_format(encoding, type.size, gl_.size);
  }

  void convert(const GlType& type) {
    const VertexFormat format = format_for(type);
    const std::uint32_t size = type.size == 0 ? 4 : type.size * gl_.size;
    const std::uint32_t stride = gl_.stride == 0 ? size : gl_.stride;
    const std::uint32_t alignment = info(format).alignment();
    // Padding three components to four mends a packed stride too.
    if (stride % 4 != 0 && (gl_.size != 3 || gl_.stride != 0)) {
      unsupported("stride", fmt::format("has a stride of {}, and WebGPU needs a multiple of 4", stride),
                  fmt::format("pad each element to {} bytes", align_up(stride, 4)));
    } else if (stride < size) {
      unsupported(
          "stride",
          fmt::format("takes {} bytes with a stride of {}, and in WebGPU elements cannot overlap", size, stride),
          "read it as several attributes, from slots that bind the buffer at different offsets");
    }
    if (alignment != 0 && gl_.offset % alignment != 0) {
      unsupported(
          "offset",
          fmt::format("starts at byte {}, but {} must start at a multiple of {}", gl_.offset, name(format), alignment),
          fmt::format("move it to byte {} in the data", align_up(gl_.offset, alignment)));
    }
    if (gl_.divisor > 1) {
      unsupported("divisor", fmt::format("has a divisor of {}, and WebGPU steps once per instance", gl_.divisor),
                  fmt::format("repeat each element {0} times, or read element instance_index / {0} of a storage buffer",
                              gl_.divisor));
    }
    stream = {{format, gl_.offset, gl_.index, gl_.label},
              gl_.buffer,
              stride,
              gl_.divisor == 0 ? VertexStepMode::vertex : VertexStepMode::instance};
  }

  const WebGlAttribute& gl_;
};

}  // namespace

WebGlImport convert(std::span<const WebGlAttribute> attributes, const Options& options, ReportBuilder& builder,
                    const Place& locate) {
  const auto place = [&](Diagnostic& diagnostic, std::size_t position, std::string_view member) {
    diagnostic.pointer = "/attributes";
    if (position != none) diagnostic.pointer += fmt::format("/{}{}{}", position, member.empty() ? "" : "/", member);
    if (locate && !diagnostic.location) locate(diagnostic, position, member);
  };
  std::set<std::uint64_t> unconverted;
  const auto report = [&](Rule rule, std::size_t position, const CallFault& fault) {
    const WebGlAttribute& call = attributes[position];
    unconverted.insert(call.index);
    if (!builder.admit(rule)) return;
    const std::string subject = call.label.empty() ? fmt::format("attribute {}", call.index) : quote(call.label);
    Diagnostic diagnostic{.rule = rule, .message = fmt::format("{} {}", subject, fault.predicate), .help = fault.help};
    place(diagnostic, position, fault.member);
    builder.keep(std::move(diagnostic));
  };

  std::map<std::uint32_t, std::size_t> last_calls;
  for (std::size_t position = 0; position < attributes.size(); ++position) {
    if (!refusal_of(attributes[position])) last_calls[attributes[position].index] = position;
  }
  std::vector<Stream> streams;
  std::vector<std::size_t> positions;
  for (std::size_t position = 0; position < attributes.size(); ++position) {
    const WebGlAttribute& call = attributes[position];
    if (const std::optional<CallFault> refusal = refusal_of(call)) {
      // What is a caller's slip in C++ makes a document malformed.
      report(locate ? Rule::invalid_document : Rule::invalid_value, position, *refusal);
    } else if (last_calls[call.index] == position) {
      const Conversion conversion(call);
      for (const CallFault& fault : conversion.faults) report(Rule::webgl_unsupported, position, fault);
      if (!conversion.faults.empty()) continue;
      streams.push_back(conversion.stream);
      positions.push_back(position);
    }
  }

  const Slots slots = group_into_slots(streams);
  WebGlImport result{.buffers = slots.layouts};
  for (std::size_t slot = 0; slot < slots.bases.size(); ++slot) {
    result.bindings.push_back({static_cast<std::uint32_t>(streams[slots.streams[slot][0]].buffer), slots.bases[slot]});
  }
  const auto wants = [&](const Finding& finding) {
    return finding.rule != Rule::missing_attribute ||
           !unconverted.contains(options.shader->inputs[finding.input].location);
  };
  const auto place_finding = [&](const Finding& finding, Diagnostic& diagnostic) {
    std::erase_if(diagnostic.related, [](const Related& related) { return !related.location; });
    const std::size_t attribute = finding.attribute == none ? 0 : finding.attribute;
    place(diagnostic,
          finding.buffer < slots.streams.size() ? positions[slots.streams[finding.buffer][attribute]] : none, {});
  };
  collect(result.buffers, options, builder, {wants, place_finding});
  return result;
}

}  // namespace detail::webgl

WebGlImport import_webgl(std::span<const WebGlAttribute> attributes, const Options& options) {
  detail::ReportBuilder builder({}, options.levels);
  WebGlImport result = detail::webgl::convert(attributes, options, builder, {});
  result.report = std::move(builder).finish();
  return result;
}

}  // namespace vertexlint
