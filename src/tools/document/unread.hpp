#pragma once

#include "../json/write.hpp"
#include "parsed_pipeline.hpp"

/// What a document has that a `Pipeline` has no member for: its `$schema`, keys that mean nothing, and the spellings
/// of formats that are not WebGPU's. They are kept so that writing the pipeline loses none of them.
namespace vertexlint::detail {

struct Unread {
  json::Json schema{};
  json::Json as_read{};  ///< The pipeline as it would have been written then, which shows where items have moved since.
  json::Json extras{};   ///< A tree of the same shape, with only what was not read.
};

/// Null if there is nothing to keep.
std::shared_ptr<const Unread> unread_in(const ParsedPipeline& parsed);

/// A pipeline in the full form, with what was not read back in its places.
json::Json write_pipeline(const Pipeline& pipeline);

void restore(const Unread& unread, json::Json& pipeline);

}  // namespace vertexlint::detail
