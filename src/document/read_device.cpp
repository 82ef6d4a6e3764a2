#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"

namespace vertexlint::detail {
namespace {

using json::Fields;
using json::Value;

void read_features(Fields& fields, Value list, Device& device) {
  device.features.emplace();
  for (const Value entry : list) {
    if (!fields.expect(entry, json::Type::string)) continue;
    const std::string_view typed = entry.string();
    if (typed == keys::core_feature) device.feature_level = FeatureLevel::core;
    if (const std::optional<Feature> feature = value_in<Feature>(feature_names, typed)) {
      *device.features |= *feature;
    } else if (!value_in<std::size_t>(keys::other_features, typed)) {
      fields.report(Rule::unknown_key, entry,
                    fmt::format("{} is not a feature of WebGPU, so it has no effect", quote(typed)),
                    fields.builder.has_room(Rule::unknown_key) ? did_you_mean(typed, feature_names) : "");
    }
  }
}

/// The first version of the format read only these limits. Whatever it let pass for another must still open.
constexpr std::string_view strict_limits[] = {"maxVertexBuffers", "maxVertexAttributes", "maxVertexBufferArrayStride",
                                              "maxInterStageShaderVariables", "maxColorAttachments"};

void read_limits(Fields& fields, Value object, Limits& limits) {
  fields.check_keys(object, "the limits", {limit_names()});
  for (const Value value : object) {
    const std::string_view name = value.key().string();
    if (value_in<std::size_t>(strict_limits, name)) {
      // A count that is cut down to 32 bits is still past its limit, and the rules say so.
      std::optional<std::uint64_t> number = fields.integer<std::uint64_t>(value);
      if (number && name == "maxVertexBufferArrayStride") number = fields.integer<std::uint32_t>(value);
      if (number) set_limit(limits, name, *number);
    } else if (value.is(json::Type::number) && !value.integer().negative) {
      set_limit(limits, name, value.integer().magnitude);
    }
  }
}

}  // namespace

Device read_device(Fields& fields, Value value, Device device) {
  value = fields.object(value);
  fields.check_keys(value, "a device", {keys::device});
  device.feature_level =
      fields.choice<FeatureLevel>(value["featureLevel"], feature_level_names).value_or(device.feature_level);
  if (const Value features = fields.array(value["features"])) read_features(fields, features, device);
  if (const Value limits = fields.object(value["limits"])) read_limits(fields, limits, device.limits);
  return device;
}

}  // namespace vertexlint::detail
