#include "repack_outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "../core/text/utf8.hpp"
#include "../tools/json/parse.hpp"
#include "depfile.hpp"

namespace vertexlint::command {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view document_ending = ".pipeline.json";

/// Whether `repack` wrote the document that is at a destination now, and so the bytes beside it. Each draw of such a
/// document is labelled with a primitive, and binds no file but those bytes.
bool is_earlier_output(const Destination& place) {
  using detail::json::Type;
  using detail::json::Value;
  if (!size_of_file(place.document)) return false;
  const std::string text = read_file(place.document, max_text_size);
  const detail::SourceFile file{place.document, text};
  detail::ReportBuilder ignored({}, {});
  detail::json::Tree tree;
  const Value pipelines = detail::json::parse(file, max_text_size, tree, ignored)["pipelines"];

  const std::string bytes_name = fs::path(place.bytes).filename().string();
  const auto string_of = [](Value value) { return value.is(Type::string) ? value.string() : std::string_view(); };
  bool names_bytes = false;
  for (const Value pipeline : pipelines) {
    if (pipeline["draws"].size() == 0) return false;
    for (const Value draw : pipeline["draws"]) {
      if (!string_of(draw["label"]).starts_with("/meshes/")) return false;
      for (const Value bound : draw["vertexBuffers"]) names_bytes |= string_of(bound["file"]) == bytes_name;
    }
  }
  // A file of animations alone gives no draws and no bytes.
  return pipelines.is(Type::array) && (names_bytes || size_of_file(place.bytes).value_or(0) == 0);
}

/// Refuses a link at `path`, or at any folder above it whose path is longer than `typed_size`.
void refuse_links(const std::string& path, std::size_t typed_size) {
  std::error_code error;
  for (fs::path step = path; step.native().size() > typed_size; step = step.parent_path()) {
    if (!fs::is_symlink(step, error)) continue;
    fail_on("write", path,
            fmt::format("\"{}\" is a link, and repack does not write through one", detail::printable(step.string())));
  }
}

}  // namespace

Destination destination_at(const std::string& document, bool in_folder) {
  const bool is_usual = detail::has_ending(document, document_ending);
  const std::size_t stem_size = is_usual ? document.size() - document_ending.size() : document.rfind('.');
  return {document, document.substr(0, stem_size) + ".bin", in_folder};
}

bool goes_to_folder(const Arguments& arguments) {
  std::error_code error;
  if (fs::is_directory(arguments.output, error) || arguments.output.ends_with('/')) return true;
  const bool is_one_mesh =
      arguments.paths.size() == 1 && (arguments.paths[0] == "-" || !fs::is_directory(arguments.paths[0], error));
  if (is_one_mesh && arguments.paths[0] != "-" && !fs::exists(fs::status(arguments.paths[0], error)))
    fail_on("open", arguments.paths[0], error.message());
  const bool is_document = detail::has_ending(arguments.output, ".json");
  if (is_one_mesh && !is_document)
    fail_on("write", arguments.output, "name a document such as NAME.pipeline.json, or a folder with a final slash");
  if (!is_one_mesh && (is_document || arguments.output.empty() || arguments.output == "-"))
    fail_on("write", arguments.output, "the output for a folder, or for several meshes, must be a folder");
  return !is_one_mesh;
}

std::vector<Destination> destinations_in_folder(std::vector<Job>& jobs, const Arguments& arguments) {
  std::vector<Destination> destinations(jobs.size());
  std::map<std::string, std::string_view> owners;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    Job& job = jobs[index];
    if (!job.failure.empty()) continue;
    fs::path name = !job.folder.empty() ? fs::path(job.path.substr(job.folder.size()))
                                        : fs::path(arguments.name_of(job.path)).filename();
    destinations[index] = destination_at((arguments.output / name.replace_extension(document_ending)).generic_string(),
                                         /*in_folder=*/true);
    const auto [owner, is_new] = owners.emplace(identity_of(destinations[index].document), job.path);
    if (is_new) continue;
    job.failure = fmt::format("cannot repack \"{}\": \"{}\" is the output of \"{}\" too", detail::printable(job.path),
                              detail::printable(destinations[index].document), detail::printable(owner->second));
  }
  return destinations;
}

std::vector<std::string> leftover_documents(const std::string& folder, std::span<const Destination> destinations) {
  std::set<std::string> current;
  for (const Destination& destination : destinations) current.insert(identity_of(destination.document));
  std::vector<std::string> leftovers;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    std::string path = entry->path().generic_string();
    if (path.ends_with(document_ending) && !current.contains(identity_of(path)) &&
        is_earlier_output(destination_at(path, /*in_folder=*/true))) {
      leftovers.push_back(std::move(path));
    }
  }
  std::sort(leftovers.begin(), leftovers.end());
  return leftovers;
}

bool MeshOutputs::write(std::span<const std::byte> bytes) noexcept {
  try {
    opened().write(0, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  } catch (...) {
    failure_ = std::current_exception();
  }
  return failure_ == nullptr;
}

void MeshOutputs::rethrow() const {
  if (failure_ != nullptr) std::rethrow_exception(failure_);
}

void MeshOutputs::commit(std::string_view document) {
  Outputs& outputs = opened();
  std::size_t next = 1;
  outputs.write(next++, document);
  if (writes_depfile()) outputs.write(next++, depfile(arguments_, workspace_, /*passed=*/true));
  if (!arguments_.step.record.empty()) outputs.write(next, to_.document);
  outputs.commit();
}

Outputs& MeshOutputs::opened() {
  if (outputs_) return *outputs_;
  std::vector<std::string> paths{to_.bytes, to_.document};
  if (writes_depfile()) paths.push_back(arguments_.depfile);
  if (!arguments_.step.record.empty()) paths.push_back(arguments_.step.record);
  for (const std::string& path : paths) workspace_.refuse_input(path);
  refuse_foreign_files();
  if (std::error_code error; to_.in_folder) fs::create_directories(fs::path(to_.bytes).parent_path(), error);
  return outputs_.emplace(paths);
}

void MeshOutputs::refuse_foreign_files() const {
  const std::string& record = arguments_.step.record;
  std::vector<std::string> untyped{to_.bytes};
  if (to_.in_folder || !record.empty()) untyped.insert(untyped.begin(), to_.document);

  const FolderLock lock(to_.bytes);
  std::error_code error;
  bool is_own = !record.empty() && fs::exists(record, error);
  for (const std::string& path : untyped) {
    refuse_links(path, to_.in_folder ? arguments_.output.size() : path.size() - 1);
    if (!fs::exists(path, error)) continue;
    is_own = fs::is_regular_file(path, error) && (is_own || is_earlier_output(to_));
    if (!is_own) {
      fail_on("write", path,
              "it is there already, and nothing shows that repack wrote it; delete it, or choose another output");
    }
  }
}

}  // namespace vertexlint::command
