#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "parsed_pipeline.hpp"
#include "vertexlint/document.hpp"

namespace vertexlint::detail {

/// Holds the bound buffers of one document to the files that they name, and learns the draws' indices from those.
class BufferFiles {
 public:
  BufferFiles(std::string_view document, const DocumentOptions& options, json::Fields& fields)
      : document_(document), options_(options), fields_(fields) {}

  /// The pipeline must be whole. A file's fault is reported once, and leaves the draws as the document has them.
  void load(ParsedPipeline& parsed);

 private:
  struct File {
    std::string path{};
    std::optional<std::uint64_t> size{};
    bool is_reported = false;
  };
  /// A file, the offset and the count of some indices in it, their format, and whether they are a strip's.
  using IndexRun = std::tuple<const File*, std::uint64_t, std::uint32_t, IndexFormat, bool>;

  /// Null unless the binding names a file that has its size.
  File* find(const BufferBinding& binding, json::Value value);
  void learn_indices(File& file, Draw& draw, Topology topology, json::Value value);
  std::optional<IndexExtremes> read_run(const IndexRun& run);

  std::string_view document_;
  const DocumentOptions& options_;
  json::Fields& fields_;
  std::map<std::string, File> files_;
  std::map<IndexRun, std::optional<IndexExtremes>> runs_;
  std::uint64_t bytes_read_ = 0;
  std::vector<std::byte> piece_;
};

}  // namespace vertexlint::detail
