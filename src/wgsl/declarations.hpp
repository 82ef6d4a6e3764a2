#pragma once

#include <vector>

#include "lexer.hpp"

namespace vertexlint::detail::wgsl {

struct Declaration {
  enum class Kind : std::uint8_t { constant, override, variable, alias, structure, function };

  Kind kind{};
  Token name{};  ///< The rest of the declaration is read from the end of this, when it is needed.
  std::optional<ShaderStage> stage{};
};

/// A module's names. Order does not matter in WGSL, so nothing is resolved until all of them are known.
struct Declarations {
  std::vector<Declaration> list{};
  std::vector<std::uint32_t> by_name{};
  FeatureSet features{};
  std::vector<Fault> faults{};  ///< If there is any, the list is incomplete or ambiguous.

  const Declaration* find(std::string_view name) const;
  std::size_t index_of(const Declaration& declaration) const {
    return static_cast<std::size_t>(&declaration - list.data());
  }
};

Declarations read_declarations(const ModuleData& module);

/// The name that `enable` knows a feature by.
std::string_view extension_name(Feature feature);

}  // namespace vertexlint::detail::wgsl
