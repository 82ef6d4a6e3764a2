#include <cmath>
#include <vertexlint/vertexlint.hpp>

#include "names.wgsl.hpp"

namespace vl = vertexlint;
namespace vs = game::shaders::names::main;

static_assert(vs::location::int_ == 0 && vs::location::gru00f6u00dfe == 1 && vs::location::int_2 == 3);
static_assert(vs::entry_point.inputs[2].name == "\xE4\xBD\x8D\xE7\xBD\xAE");
static_assert(vs::entry_point.builtin_inputs.contains(vl::Builtin::vertex_index));
VERTEXLINT_STATIC_ASSERT({}, {.shader = game::shaders::names::double_::entry_point,
                              .device = {.feature_level = vl::FeatureLevel::compatibility},
                              .fragment = game::shaders::names::vertexlint_::entry_point});

int main() { return vl::validate({}, {.shader = vs::entry_point}).diagnostics.size() == 8 ? 0 : 1; }
