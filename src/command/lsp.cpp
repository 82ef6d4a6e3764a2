#include "arguments.hpp"
#include "files.hpp"
#include "lsp/server.hpp"

namespace vertexlint::command {

Status run_lsp(const Arguments& arguments) {
  const DocumentOptions options{.load_shader = load_shader,
                                .levels = arguments.levels,
                                .limits = arguments.limits,
                                .feature_level = arguments.feature_level,
                                .normalize_path = normalize_path};
  const bool shut_down =
      lsp::serve([] { return std::getchar(); }, [](const std::string& bytes) { write_to(stdout, bytes); }, options);
  // The protocol asks for status 1 if the client did not say `shutdown`.
  return shut_down ? clean : has_errors;
}

}  // namespace vertexlint::command
