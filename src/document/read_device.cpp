#include <fmt/format.h>

#include <algorithm>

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

void read_limits(Fields& fields, Value object, Limits& limits) {
  fields.check_keys(object, "the limits", {names_of(all_limits), keys::other_limits});
  for (const LimitInfo& limit : all_limits) {
    const Value value = object[limit.name];
    const std::optional<std::uint64_t> number = fields.integer<std::uint64_t>(value);
    if (!number) continue;
    // A count that is cut down to this is still past its limit, and the rules say so.
    const auto kept = static_cast<std::uint32_t>(std::min<std::uint64_t>(*number, ~std::uint32_t{0}));
    if (kept != *number && kept <= limit.largest) fields.integer<std::uint32_t>(value);
    limits.*limit.member = kept;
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
