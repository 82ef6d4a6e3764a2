#pragma once

#include <exception>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "batch.hpp"

/// Where `repack` writes, and which files it may replace there.
namespace vertexlint::command {

/// Where one mesh goes.
struct Destination {
  std::string document;
  std::string bytes;
  bool in_folder = false;  ///< Whether `--output` is a folder, so that the user has typed neither name.
};

/// Whether `--output` is a folder, and not the document of one mesh.
bool goes_to_folder(const Arguments& arguments);

/// The destination whose document is at this path.
Destination destination_at(const std::string& document, bool in_folder);

/// By job. Each mesh keeps its place under the folder that it was found in. If two would have one destination, the
/// later job is failed.
std::vector<Destination> destinations_in_folder(std::vector<Job>& jobs, const Arguments& arguments);

/// The documents under `folder` that an earlier repack wrote, and that are none of these destinations.
std::vector<std::string> leftover_documents(const std::string& folder, std::span<const Destination> destinations);

/// The files of one mesh. They are opened only once there is something to write, by when its buffers are all known.
/// A file whose name the user did not type is replaced only if an earlier repack wrote it, and never through a link.
class MeshOutputs {
 public:
  MeshOutputs(const Destination& to, const Arguments& arguments, const Workspace& workspace)
      : to_(to), arguments_(arguments), workspace_(workspace) {}

  /// The library calls this and may be built without exceptions, so a failure is kept for `rethrow`.
  bool write(std::span<const std::byte> bytes) noexcept;
  void rethrow() const;
  void commit(std::string_view document);

 private:
  Outputs& opened();
  void refuse_foreign_files() const;
  /// The meshes of a folder share one depfile, which is written after them all.
  bool writes_depfile() const { return !to_.in_folder && !arguments_.depfile.empty(); }

  const Destination& to_;
  const Arguments& arguments_;
  const Workspace& workspace_;
  std::optional<Outputs> outputs_;
  std::exception_ptr failure_;
};

}  // namespace vertexlint::command
