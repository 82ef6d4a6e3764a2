#include "convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "../mesh/slots.hpp"
#include "../text/utf8.hpp"
#include "vertexlint/validate.hpp"

namespace vertexlint {
namespace detail::webgl {
namespace {

/// Converts one attribute, and gathers every reason why that cannot be done.
class Conversion {
 public:
  Conversion(const WebGlAttribute& attribute, std::size_t position) : gl_(attribute), position_(position) {
    const auto* type = std::find_if(std::begin(gl_types), std::end(gl_types),
                                    [&](const GlType& known) { return known.code == gl_.type; });
    if (type == std::end(gl_types)) {
      fault(Rule::invalid_value, "type", fmt::format("has the type 0x{:04X}, which WebGL does not take", gl_.type));
    } else if (gl_.size < 1 || gl_.size > 4 || (type->size == 0 && gl_.size != 4)) {
      fault(Rule::invalid_value, "size",
            fmt::format("has size {}, which WebGL does not take with {}", gl_.size, type->name));
    } else if (gl_.integer && (type->encoding == Encoding::floating || type->size == 0)) {
      fault(Rule::invalid_value, "type",
            fmt::format("has the type {}, which vertexAttribIPointer does not take", type->name));
    } else {
      convert(*type);
    }
  }

  Stream stream{};
  std::vector<Diagnostic> faults{};

 private:
  void fault(Rule rule, std::string_view member, std::string_view predicate, std::string help = {}) {
    faults.push_back(
        {.rule = rule,
         .message = fmt::format("{} {}", gl_.label.empty() ? fmt::format("attribute {}", gl_.index) : quote(gl_.label),
                                predicate),
         .help = std::move(help),
         .pointer = fmt::format("/attributes/{}/{}", position_, member)});
  }
  void unsupported(std::string_view member, std::string_view predicate, std::string help) {
    fault(Rule::webgl_unsupported, member, predicate, std::move(help));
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
  std::size_t position_;
};

}  // namespace

WebGlImport convert(std::span<const WebGlAttribute> attributes, const Options& options, ReportBuilder& builder,
                    const Place& locate) {
  const auto report = [&](Diagnostic diagnostic) {
    if (!builder.admit(diagnostic.rule)) return;
    if (locate && !diagnostic.location) locate(diagnostic);
    builder.keep(std::move(diagnostic));
  };
  std::vector<Stream> streams;
  std::vector<std::size_t> positions;
  std::set<std::uint64_t> refused;
  for (std::size_t position = 0; position < attributes.size(); ++position) {
    Conversion conversion(attributes[position], position);
    for (Diagnostic& fault : conversion.faults) {
      // What is a caller's slip in C++ makes a document malformed.
      if (locate && fault.rule == Rule::invalid_value) fault.rule = Rule::invalid_document;
      report(std::move(fault));
    }
    if (conversion.faults.empty()) {
      streams.push_back(conversion.stream);
      positions.push_back(position);
    } else {
      refused.insert(attributes[position].index);
    }
  }

  const Slots slots = group_into_slots(streams);
  WebGlImport result{.buffers = slots.layouts.finish()};
  for (std::size_t slot = 0; slot < slots.bases.size(); ++slot) {
    result.bindings.push_back({static_cast<std::uint32_t>(streams[slots.streams[slot][0]].buffer), slots.bases[slot]});
  }
  Report checked = validate(result.buffers, options);
  builder.omit(checked.omitted);
  for (Diagnostic& diagnostic : checked.diagnostics) {
    if (diagnostic.rule == Rule::missing_attribute && refused.contains(diagnostic.values[0].value)) continue;
    diagnostic.pointer = "/attributes";
    if (diagnostic.buffer && *diagnostic.buffer < slots.streams.size()) {
      diagnostic.pointer +=
          fmt::format("/{}", positions[slots.streams[*diagnostic.buffer][diagnostic.attribute.value_or(0)]]);
    }
    std::erase_if(diagnostic.related, [](const Related& related) { return !related.location; });
    report(std::move(diagnostic));
  }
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
