#pragma once

#include <concepts>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "../../core/builder.hpp"
#include "../../core/struct.hpp"

/// Sorts out the arguments of `validate` and of `VERTEXLINT_ASSERT_FITS`.
namespace vertexlint::detail {

/// `webgpu.hpp` specialises this for the structs of webgpu.h and of its wrappers.
template <class T>
struct Foreign {};

template <class T>
concept IsForeign = Foreign<T>::is_known;

/// A `ShaderModule` or a `static_wgsl`.
template <class T>
concept IsModule = requires(const T& module) {
  { module.vertex(std::string_view()) } -> std::same_as<EntryPoint>;
};

template <class T>
concept IsShader = std::same_as<T, EntryPoint> || IsModule<T>;

/// Where a stage's entry point comes from, once the subject of the check has named it.
struct StageSource {
  const void* module = nullptr;
  EntryPoint (*select)(const void* module, ShaderStage stage, std::string_view name) = nullptr;

  template <IsModule Module>
  static StageSource of(const Module& module) {
    return {&module, [](const void* erased, ShaderStage stage, std::string_view name) {
              const Module& typed = *static_cast<const Module*>(erased);
              if (stage == ShaderStage::compute) return typed.compute(name);
              return stage == ShaderStage::vertex ? typed.vertex(name) : typed.fragment(name);
            }};
  }
};

/// What follows the shader: a struct for each slot, and `Options`. It points into them.
class Extras {
 public:
  template <class... Arguments>
  constexpr explicit Extras(const Arguments&... arguments) : options(options_among(arguments...)) {
    (take(arguments), ...);
    if (structs_.size != 0) options.structs = {structs_.items, structs_.size};
  }

  Options options;

 private:
  static constexpr const Options& options_among() { return no_options; }

  template <class First, class... Rest>
  static constexpr const Options& options_among(const First& first, const Rest&... rest) {
    if constexpr (std::is_same_v<First, Options>) {
      return first;
    } else {
      return options_among(rest...);
    }
  }

  template <class Argument>
  constexpr void take(const Argument& argument) {
    if constexpr (std::is_convertible_v<const Argument&, StructLayout>) {
      structs_.add(argument);
    } else if constexpr (std::is_convertible_v<const Argument&, std::span<const StructLayout>>) {
      for (const StructLayout& each : argument) structs_.add(each);
    } else {
      static_assert(std::is_same_v<Argument, Options> || IsShader<Argument> || IsForeign<Argument>,
                    "vertexlint: after the shader come a VERTEXLINT_STRUCT for each slot, and then Options");
    }
  }

  Table<StructLayout> structs_;
};

/// The first shader among the arguments is the vertex stage, and a second is the fragment stage.
template <class... Arguments>
constexpr void select_stages(Options& options, const Arguments&... arguments) {
  static_assert((0 + ... + (IsShader<Arguments> ? 1 : 0)) <= 2, "vertexlint: a pipeline has at most two shaders");
  bool has_vertex = false;
  const auto select = [&]<class Argument>([[maybe_unused]] const Argument& argument) {
    if constexpr (IsModule<Argument>) {
      has_vertex ? options.fragment = argument.fragment() : options.shader = argument.vertex();
    } else if constexpr (IsShader<Argument>) {
      (has_vertex ? options.fragment : options.shader) = argument;
    }
    has_vertex = has_vertex || IsShader<Argument>;
  };
  (select(arguments), ...);
}

}  // namespace vertexlint::detail

// A parameter pack cannot take `{.device = ...}`. A parameter whose type defaults to `Options` can, wherever it stands.
// There are enough for two modules, eight structs, bind groups and the options.
#define VERTEXLINT_DETAIL_EXTRAS(EACH) \
  EACH(0), EACH(1), EACH(2), EACH(3), EACH(4), EACH(5), EACH(6), EACH(7), EACH(8), EACH(9), EACH(10), EACH(11)
#define VERTEXLINT_DETAIL_EXTRA_TYPE(n) class Extra##n = Options
#define VERTEXLINT_DETAIL_EXTRA_PARAMETER(n) const Extra##n& extra##n = ::vertexlint::detail::no_options
#define VERTEXLINT_DETAIL_EXTRA_ARGUMENT(n) extra##n
