#pragma once

#include <concepts>

#include "shader_struct.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "../detail/assert/compile_error.hpp"
VERTEXLINT_DETAIL_END_TEMPLATES

// GCC then reports an error inside the macro at the line that uses it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC system_header
#endif

/// Checks an engine's own layouts and structs against its shader, at compile time and at run time.
namespace vertexlint {
namespace detail {
Report validate_struct(const StructLayout& host, const ShaderStruct& shader, const Options& options);
}

/// Checks a `VERTEXLINT_STRUCT` against the WGSL type that a shader reads its bytes as. Of the options, only the levels
/// apply.
template <class Struct, std::same_as<ShaderStruct> Type>
[[nodiscard]] Report validate(const Struct& host, const Type& shader, const Options& options = {}) {
  return detail::validate_struct(host, shader, options);
}

/// `validate(layouts, entry_point, structs..., options)`, where the structs, one for each slot in order, and the
/// options may be left out. A module stands for its only vertex entry point. `webgpu.hpp` lists what else this takes.
template <class Subject = std::initializer_list<VertexBufferLayout>, class Shader,
          VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_TYPE)>
requires std::same_as<Shader, EntryPoint> || detail::IsModule<Shader>
[[nodiscard]] Report validate(const Subject& subject, const Shader& shader,
                              VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_PARAMETER)) {
  detail::Extras extras(VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
  if constexpr (detail::IsForeign<Subject>) {
    return detail::Foreign<Subject>::validate(subject, extras.options, shader,
                                              VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
  } else {
    extras.options.shader = detail::vertex_stage_of(shader);
    return validate(detail::OwnLayouts(subject).list, extras.options);
  }
}

}  // namespace vertexlint

/// Fails to compile unless `validate` with the same arguments would be `clean()`, so warnings fail it too. The one
/// error names the rule, the member, the input and the right number.
#define VERTEXLINT_ASSERT_FITS(...) \
  static_assert(sizeof(*::vertexlint::detail::verdict_on<::vertexlint::detail::misfit_of(__VA_ARGS__)>()) != 0)
