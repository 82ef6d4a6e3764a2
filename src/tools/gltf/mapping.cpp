#include "mapping.hpp"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../model/usual_names.hpp"
#include "vertexlint/detail/rules/lookup.hpp"

namespace vertexlint::detail::gltf {

std::optional<std::uint32_t> location_in(const GltfMapping& mapping) {
  std::uint32_t location = 0;
  const char* end = mapping.input.data() + mapping.input.size();
  const auto parsed = std::from_chars(mapping.input.data(), end, location);
  return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(location) : std::nullopt;
}

std::vector<std::string> faults_of(std::span<const GltfMapping> mapping, const std::optional<EntryPoint>& shader) {
  const View<ShaderVariable> inputs = inputs_of(shader);
  std::vector<std::string> faults;
  std::map<std::string, std::string_view> feeders;
  for (const GltfMapping& entry : mapping) {
    const std::size_t named = find_named(inputs, &ShaderVariable::name, entry.input);
    const std::optional<std::uint32_t> location = named != none ? inputs[named].location : location_in(entry);
    const std::string_view feeder =
        feeders.emplace(location ? std::to_string(*location) : entry.input, entry.semantic).first->second;
    if (const std::string_view meant = misspelt_semantic(entry.semantic); !meant.empty()) {
      faults.push_back(fmt::format("{} is not a glTF semantic; did you mean {}?", quote(entry.semantic), quote(meant)));
    } else if (shader && !location) {
      faults.push_back(fmt::format("{} is mapped to {}, which is not a vertex input; the shader has {}",
                                   quote(entry.semantic), quote(entry.input),
                                   inputs.empty() ? "none" : quoted_list(names_of(inputs))));
    } else if (feeder != entry.semantic) {
      faults.push_back(
          fmt::format("{} and {} are both mapped to {}", quote(feeder), quote(entry.semantic), quote(entry.input)));
    }
  }
  return faults;
}

}  // namespace vertexlint::detail::gltf
