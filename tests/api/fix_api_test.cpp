// Uses the names that let a fix add an attribute.
#include <vertexlint/core/report.hpp>

namespace fix_api {

using vertexlint::LayoutChange;

static_assert(static_cast<unsigned>(LayoutChange::Member::new_attribute) == 5);
static_assert(LayoutChange{.value = 0, .added = vertexlint::VertexAttribute{.offset = 4}}.added.offset == 4);

}  // namespace fix_api
