#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "../core/render_state.hpp"
#include "../core/rule.hpp"
#include "../core/static_use.hpp"
#include "base/table.hpp"

/// What ties an entry point or a type to the module that it was read from, without the reader being included.
namespace vertexlint {
struct ShaderVariable;
}

namespace vertexlint::detail {

/// Holds what a `StaticUse` points into, where the module has nothing to keep it in.
struct UseStorage {
  Table<ShaderResource> resources;
  Table<TextureUse> texture_uses;
  Table<ShaderOverride> overrides;
};

/// What an entry point uses, or else the rule of the fault that keeps it from being known.
struct Scan {
  std::optional<StaticUse> uses{};
  std::optional<Rule> fault{};
  bool is_native = false;  ///< The module has what only a native device takes.
};

class ModuleData;
struct Origin;

struct ModuleLink {
  Scan (*scan)(const Origin&, UseStorage&, View<PipelineConstant>) = nullptr;
  View<std::string_view> sources{};  ///< Of a module that the compiler read.
  const ModuleData* data = nullptr;  ///< Of one that was read at run time. Only `src` follows this.
};

/// What the WGSL reader attaches to its results, so that a faulty module cannot pass for a good one.
struct Origin {
  /// One module, or none for what was filled in by hand. Under -fsanitize=undefined, GCC could not compare a pointer
  /// with null in a constant expression.
  View<ModuleLink> module{};
  RuleSet faults{};  ///< The rules that the module breaks.
  std::uint32_t declaration = ~std::uint32_t{0};
  std::uint32_t fault_at = 0;  ///< The offset of the fault that a compile error names.
  bool is_native = false;      ///< The interface has what only a native device takes.
  bool found = true;           ///< False if the module has nothing of the name and the kind that were asked for.
  bool readable = true;        ///< False if a fault leaves the result incomplete.
  /// The lists that `read_wgsl` made. While an entry point still has these, they need not be looked over again.
  View<ShaderVariable> sound_inputs{};
  View<ShaderVariable> sound_outputs{};
};

}  // namespace vertexlint::detail
