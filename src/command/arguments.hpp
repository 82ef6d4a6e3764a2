#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "vertexlint/core/device.hpp"
#include "vertexlint/file.hpp"
#include "vertexlint/gltf.hpp"
#include "vertexlint/plan.hpp"
#include "vertexlint/repack.hpp"

namespace vertexlint::command {

using FileKinds = EnumSet<FileKind>;

/// A flag that was given, and the only kinds of input that it means something for.
struct NarrowFlag {
  std::string name;
  FileKinds kinds;
};

/// What the CMake functions pass, in flags that the help leaves out. They split one run into a step for each file.
struct BuildStep {
  std::string build_folder;           ///< The top of the build. The depfile lies beside its target.
  std::vector<std::string> siblings;  ///< A path of each kind that the other steps have.
  std::string record;                 ///< A file that `repack` writes with its outputs, to show that they are its own.
};

/// The command line. Each command has flags for only some of it.
struct Arguments {
  std::vector<std::string> paths;
  std::string format = "text";
  std::string output;

  std::vector<std::string> shaders;
  std::vector<std::string> with;
  std::string entry_point;
  Limits limits;
  std::optional<FeatureLevel> feature_level;
  Levels levels = Levels::strict();

  std::string stdin_name = "<stdin>";
  std::string depfile;
  std::string depfile_target;
  unsigned jobs = 0;
  bool quiet = false;

  std::vector<NarrowFlag> narrow_flags;
  BuildStep step;

  std::string root;
  std::vector<std::string> pipelines;  ///< Only `check` takes more than one.
  bool dequantize = false;
  std::vector<GltfMapping> mapping;
  bool morph_targets = false;
  bool instancing = false;
  std::vector<RepackDefault> defaults;

  std::string name_space = "shaders";

  Streams streams = Streams::interleaved;
  std::vector<std::pair<std::string, VertexFormat>> attributes;
  std::vector<std::string> per_instance;
  std::vector<std::string> passes;
  bool compare = false;

  std::optional<std::size_t> index;
  std::optional<std::size_t> draw;
  std::vector<std::string> buffers;
  std::vector<std::pair<std::size_t, std::uint64_t>> offsets;
  std::uint64_t vertex = 0;
  std::uint64_t instance = 0;
  std::optional<std::uint64_t> count;

  const std::string& name_of(const std::string& path) const { return path == "-" ? stdin_name : path; }
  /// Fails if a flag was given that can apply to none of these kinds of input.
  void require_flags_apply_to(FileKinds inputs, std::string_view known_to_apply = {}) const;
  Device device() const { return {.limits = limits, .feature_level = feature_level.value_or(FeatureLevel::core)}; }
};

enum Status : int { clean = 0, has_errors = 1, could_not_run = 2 };

Status run_check(const Arguments& arguments);
Status run_reflect(const Arguments& arguments);
Status run_plan(const Arguments& arguments);
Status run_import(const Arguments& arguments);
Status run_repack(const Arguments& arguments);
Status run_show(const Arguments& arguments);
Status run_decode(const Arguments& arguments);
Status run_explain(const Arguments& arguments);
Status run_lsp(const Arguments& arguments);

}  // namespace vertexlint::command
