#include "../../src/command/lsp/framing.hpp"
#include "../../src/command/lsp/server.hpp"
#include "invariants.hpp"

/// Each line is a message, since a mutation would seldom keep a length right. After a NUL, the bytes go in raw.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace lsp = vl::command::lsp;
  const std::string_view text = text_of(data, size);
  std::string input;
  std::string_view lines = text.substr(0, text.find('\0'));
  const std::string_view raw = text.substr(lines.size());
  while (!lines.empty()) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    input += lsp::framed(std::string(line));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
  }
  input += raw;

  std::size_t at = 0;
  lsp::serve([&] { return at < input.size() ? static_cast<unsigned char>(input[at++]) : -1; },
             [](const std::string& reply) {
               require(reply.starts_with("Content-Length: ") && reply.ends_with('}'), "a reply is framed");
             },
             {.load_shader = load_shader});
  return 0;
}
