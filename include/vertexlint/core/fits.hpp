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
requires detail::IsShader<Shader>
[[nodiscard]] Report validate(const Subject& subject, const Shader& shader,
                              VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_PARAMETER)) {
  detail::Extras extras(VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
  if constexpr (detail::IsForeign<Subject>) {
    return detail::Foreign<Subject>::validate(subject, extras.options, shader,
                                              VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
  } else {
    detail::select_stages(extras.options, shader, VERTEXLINT_DETAIL_EXTRAS(VERTEXLINT_DETAIL_EXTRA_ARGUMENT));
    return validate(BufferLayouts(detail::list_of(subject)), extras.options);
  }
}

}  // namespace vertexlint

/// Fails to compile unless `validate` with the same arguments would be `clean()`, so warnings fail it too. The one
/// error names the rule, the member, the input and the right number.
#define VERTEXLINT_ASSERT_FITS(...) VERTEXLINT_DETAIL_ASSERT(faults, __VA_ARGS__)

/// The same, except that only errors fail it, as they fail `is_valid`.
#define VERTEXLINT_STATIC_ASSERT(...) VERTEXLINT_DETAIL_ASSERT(errors, __VA_ARGS__)

#define VERTEXLINT_DETAIL_ASSERT(level, ...)              \
  static_assert(sizeof(*::vertexlint::detail::verdict_on< \
                       ::vertexlint::detail::misfit_of<::vertexlint::detail::FailsOn::level>(__VA_ARGS__)>()) != 0)
