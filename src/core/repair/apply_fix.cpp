#include <algorithm>

#include "../model/layout_draft.hpp"
#include "vertexlint/core/fix.hpp"

namespace vertexlint {

Layouts apply_fix(const Fix& fix, BufferLayouts buffers) {
  detail::LayoutDraft draft(buffers);
  draft.apply(fix.changes);
  return draft.finish();
}

std::string apply_fix(const Fix& fix, std::string_view text) {
  std::vector<const TextEdit*> edits;
  edits.reserve(fix.edits.size());
  for (const TextEdit& edit : fix.edits) edits.push_back(&edit);
  std::stable_sort(edits.begin(), edits.end(),
                   [](const TextEdit* a, const TextEdit* b) { return a->location.offset < b->location.offset; });

  std::string result;
  std::size_t copied = 0;
  for (const TextEdit* edit : edits) {
    const std::size_t begin = std::clamp(edit->location.offset, copied, text.size());
    result.append(text.substr(copied, begin - copied)).append(edit->replacement);
    copied = std::clamp(edit->location.end_offset, begin, text.size());
  }
  return result.append(text.substr(copied));
}

}  // namespace vertexlint
