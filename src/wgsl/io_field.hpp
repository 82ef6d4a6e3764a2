#pragma once

#include "resolver.hpp"

namespace vertexlint::detail::wgsl {

/// What a parameter, return value or struct member means, whichever entry point uses it.
struct IoField {
  ShaderVariable variable{};  ///< Only the name and the range are set, unless it has a `@location`.
  std::optional<Builtin> builtin{};
  std::uint32_t clip_distances = 0;
  bool has_blend_source = false;
  const Declaration* structure = nullptr;  ///< If set, the members are the inputs or outputs.
  std::optional<Fault> fault{};
};

struct BuiltinInfo {
  EnumSet<ShaderStage> input_of{};
  EnumSet<ShaderStage> output_of{};
  std::string_view type{};
  std::optional<Feature> feature{};
};

BuiltinInfo builtin_info(Builtin builtin);

IoField read_io_field(const ModuleData& module, const Declarations& declarations, Resolver& resolver,
                      const Field& field, bool is_member);

}  // namespace vertexlint::detail::wgsl
