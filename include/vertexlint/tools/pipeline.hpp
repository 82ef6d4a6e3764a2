#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "../core/owned.hpp"
#include "../core/shader_module.hpp"

namespace vertexlint {

namespace detail {
struct Unread;
}

/// GPUProgrammableStage.
struct Stage {
  std::vector<std::string> files{};   ///< As the document spells them.
  std::optional<std::string> code{};  ///< Instead of files.
  std::string entry_point{};
  std::optional<ShaderModule> module{};  ///< What a reader made of the files or the code. It is not written.
  Owned<PipelineConstant> constants{};
};

/// The buffer and the offset to give `setVertexBuffer` for a slot.
struct SlotBinding {
  std::string buffer{};
  std::uint64_t offset = 0;
};

/// One pipeline of a document. It owns what it holds.
struct Pipeline {
  std::string label{};
  Layouts buffers{};
  Stage vertex{};
  std::optional<Stage> fragment{};
  std::optional<Owned<ColorTarget>> targets{};
  PrimitiveState primitive{};
  Device device{};
  Layouts data{};
  Owned<Draw> draws{};
  std::vector<SlotBinding> bindings{};
  RuleSet allow{};
  Owned<DepthStencilState> depth_stencil{};  ///< One, or none.
  MultisampleState multisample{};
  Owned<PipelineLayout> layout{};  ///< One, or none if it is not known.
  bool complete = false;
  std::optional<Stage> compute{};  ///< Makes it a compute pipeline, which has no other stage and no buffers.
  /// What its document had that no member here can hold, such as `$schema`. `write_document` puts it back.
  std::shared_ptr<const detail::Unread> unread{};
};

/// The arguments that check `pipeline.buffers` against the rest of the pipeline. They point into it.
[[nodiscard]] Options options_of(const Pipeline& pipeline VERTEXLINT_DETAIL_LIFETIMEBOUND, const Levels& levels = {});
Options options_of(const Pipeline&& temporary_would_dangle, const Levels& levels = {}) = delete;

}  // namespace vertexlint
