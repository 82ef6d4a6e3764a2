#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "sentences.hpp"

namespace vertexlint::detail {

void word(Description& d, For<Rule::buffer_size_limit>) {
  const Finding& f = d.finding;
  const bool indices = f.cause == Cause::index_buffer;
  d.diagnostic.pointer = indices ? fmt::format("/draws/{}/indexBuffer/bufferSize", f.draw)
                                 : fmt::format("/draws/{}/vertexBuffers/{}/bufferSize", f.draw, f.buffer);
  d.values("bufferSize", "limit");
  d.say(fmt::format("{} has {}, but maxBufferSize is {}", indices ? "the index buffer" : d.buffer_name(),
                    counted(f.actual, "byte"), f.expected),
        "split the data among several buffers, or ask the device for a higher maxBufferSize");
}

void describe_state(Description& d) { word_group<RuleGroup::state>(d); }

}  // namespace vertexlint::detail
