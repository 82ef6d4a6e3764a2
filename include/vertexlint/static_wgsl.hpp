#pragma once

#include "vertexlint.hpp"

VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#include "detail/wgsl/static_module.hpp"
VERTEXLINT_DETAIL_END_TEMPLATES

namespace vertexlint {
namespace detail {

template <const auto&... Sources>
class StaticWgsl {
  using Module = std::conditional_t<((sizeof...(Sources) > 0) && ... && wgsl::ConstantText<Sources>),
                                    wgsl::StaticModule<Sources...>, wgsl::UnreadModule<Sources...>>;

 public:
  /// As in `ShaderModule`. A wrong name, or a fault in the shader, fails the check that uses the result.
  constexpr EntryPoint vertex(std::string_view name = {}) const {
    return Module::entry_point(ShaderStage::vertex, name);
  }
  constexpr EntryPoint fragment(std::string_view name = {}) const {
    return Module::entry_point(ShaderStage::fragment, name);
  }
  constexpr EntryPoint compute(std::string_view name = {}) const {
    return Module::entry_point(ShaderStage::compute, name);
  }
  constexpr ShaderStruct type(std::string_view name) const { return Module::type(name); }
};

}  // namespace detail

/// A WGSL module that the compiler reads, with the reader that `read_wgsl` runs. Each source is a constexpr `char`
/// array, `const char*` or `std::string_view` with static storage, and several are joined with a newline.
template <const auto&... Sources>
inline constexpr detail::StaticWgsl<Sources...> static_wgsl{};

}  // namespace vertexlint
