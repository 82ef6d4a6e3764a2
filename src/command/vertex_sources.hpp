#pragma once

#include <cstddef>
#include <vector>

#include "vertexlint/decode.hpp"
#include "workspace.hpp"

/// Where `decode` gets its bytes.
namespace vertexlint::command {

using Vertices = std::vector<std::vector<DecodedAttribute>>;

/// Whether the draw is there, and names a file for a vertex buffer.
bool names_files(const Pipeline& pipeline, std::size_t draw);
/// From the files that `--buffer` names, or else those that the draw does.
Vertices vertices_of_files(const Pipeline& pipeline, const VertexSelection& selection, const Input& document,
                           const Arguments& arguments, const Workspace& workspace);

/// The pipelines that `repack` would give a mesh. With `--index`, only that one.
Document repacked_pipelines(const Input& mesh, const Workspace& workspace);
/// For one of those pipelines. It repacks the mesh again, and keeps only the bytes that are asked for.
Vertices vertices_of_mesh(const Pipeline& pipeline, const VertexSelection& selection, const Input& mesh,
                          const Workspace& workspace);

}  // namespace vertexlint::command
