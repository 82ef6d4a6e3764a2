#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "keys.hpp"
#include "parsed_pipeline.hpp"

namespace vertexlint::detail {
namespace {

using json::Fields;
using json::Value;

void read_features(Fields& fields, Value list, ParsedDevice& device) {
  device.features = list;
  device.asked.features.emplace();
  device.lists_core_feature = false;
  for (const Value entry : list) {
    if (!fields.expect(entry, json::Type::string)) continue;
    const std::string_view typed = entry.string();
    if (typed == keys::core_feature) device.lists_core_feature = true;
    if (const std::optional<Feature> feature = value_in<Feature>(feature_names, typed)) {
      *device.asked.features |= *feature;
    } else if (!value_in<std::size_t>(keys::other_features, typed)) {
      fields.report(Rule::unknown_key, entry,
                    fmt::format("{} is not a feature of WebGPU, so it has no effect", quote(typed)),
                    fields.builder.has_room(Rule::unknown_key) ? did_you_mean(typed, feature_names) : "");
    }
  }
}

void read_limits(Fields& fields, Value object, Limits& limits) {
  fields.check_keys(object, "the limits", {limit_names()});
  for (const Value value : object) {
    if (const auto number = fields.integer<std::uint64_t>(value)) set_limit(limits, value.key().string(), *number);
  }
}

}  // namespace

ParsedDevice read_device(Fields& fields, Value value, ParsedDevice device) {
  value = fields.object(unless_null(value));
  if (!value) return device;
  device.value = value;
  fields.check_keys(value, "a device", {keys::device});
  if (const std::optional<FeatureLevel> level =
          fields.choice<FeatureLevel>(value["featureLevel"], feature_level_names)) {
    // A pipeline's own level outranks the common features, as a flag outranks the document.
    device.asked.feature_level = *level;
    device.lists_core_feature = false;
  }
  if (value["native"]) device.asked.native = fields.boolean(value["native"]);
  if (const Value features = fields.array(value["features"])) read_features(fields, features, device);
  if (const Value limits = fields.object(unless_null(value["limits"])))
    read_limits(fields, limits, device.asked.limits);
  return device;
}

}  // namespace vertexlint::detail
