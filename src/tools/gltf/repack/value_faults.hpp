#pragma once

#include "jobs.hpp"

namespace vertexlint::detail::gltf {

/// Reports what only the values show: those that are lost, and those that cannot be drawn.
class ValueFaults {
 public:
  ValueFaults(File& file, ViewReader& views, const Scene& scene) : file_(file), views_(views), scene_(scene) {}

  /// Once for each block, when it has been written.
  void check(const VertexBlock& block, const Subject& subject);
  /// Once for each job, when its blocks have been written.
  void check_influences(const Job& job);

 private:
  struct Total {
    Losses losses{};
    Diagnostic* diagnostic = nullptr;
  };
  using Influence = std::optional<std::pair<std::uint64_t, double>>;

  /// `find_influence`, once for any number of primitives that share the set.
  Influence find(const InfluenceSet& set, std::size_t least_joint);

  File& file_;
  ViewReader& views_;
  const Scene& scene_;
  std::map<std::pair<std::string, VertexFormat>, Total> totals_;
  std::map<std::tuple<const Accessor*, const Accessor*, std::size_t>, Influence> found_;
};

}  // namespace vertexlint::detail::gltf
