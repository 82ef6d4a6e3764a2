#include "state_words.hpp"

#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"

namespace vertexlint::detail {

void offer_change(Description& d, std::string title, std::string pointer, std::string value, bool safe) {
  d.offer({.title = std::move(title), .safe = safe, .state_changes = {{std::move(pointer), std::move(value)}}});
}

std::string lacking(Description& d, Feature feature) {
  const std::string quoted = quote(name(feature));
  offer_change(d, "Request the feature " + quoted, "/device/features/-", quoted);
  return fmt::format("needs the feature {}, which the device lacks", quoted);
}

std::string lacking(Description& d, textures::Support support) {
  return support == textures::core ? "is not possible in compatibility mode" : lacking(d, feature_for(support));
}

void suggest_format(Description& d, std::string_view typed, const std::vector<std::string_view>& names) {
  const std::string_view meant = nearest(typed, names);
  if (meant.empty() || !textures::format_named(typed).name.empty()) return;
  d.diagnostic.help = did_you_mean(typed, names);
  offer_change(d, "Change to " + quote(meant), d.diagnostic.pointer, quote(meant));
}

}  // namespace vertexlint::detail
