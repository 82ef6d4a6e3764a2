#include "vertexlint/webgl.hpp"
#include "workspace.hpp"

namespace vertexlint::command {

Status run_import(const Arguments& arguments) {
  const Workspace workspace(arguments);
  const Input input = workspace.read(arguments.paths[0]);
  if (input.kind == FileKind::shader || input.kind == FileKind::source_code)
    fail_on("import", input.name, "it is neither a mesh nor WebGL state");
  arguments.require_flags_apply_to(input.kind);
  const GltfOptions options = workspace.mesh_options(input);
  const Options for_webgl{.shader = options.shader, .device = options.device, .levels = options.levels};
  Document document =
      input.kind == FileKind::mesh ? workspace.import_mesh(input) : import_webgl(input.source(), for_webgl);
  for (Pipeline& pipeline : document.pipelines) {
    for (const std::string& path : arguments.shaders) pipeline.vertex.files.push_back(workspace.path_in_output(path));
    if (options.shader) pipeline.vertex.entry_point = options.shader->name;
  }
  const Status status = complain(document.report);
  if (document.report.verdict != Verdict::unknown) workspace.emit(write_document(document.pipelines));
  return status;
}

}  // namespace vertexlint::command
