#pragma once

#include "arguments.hpp"

/// The steps of the specification's `createComputePipeline` about the size of a workgroup.
namespace vertexlint::detail {

enum class WorkgroupStep : std::uint8_t { size_x, size_y, size_z, invocations, storage, impossible };

template <class Sink>
constexpr void check_workgroup(const Check<Sink>& check, const StaticUse& uses) {
  const Device& device = check.options.device;
  const auto fits = [&](WorkgroupStep step, std::uint64_t actual, std::uint64_t limit) {
    if (actual <= limit) return true;
    check.error({.rule = Rule::workgroup_limit,
                 .step = as_step(step),
                 .stage = ShaderStage::compute,
                 .actual = actual,
                 .expected = limit});
    return false;
  };
  if (uses.has_impossible_workgroup) fits(WorkgroupStep::impossible, 1, 0);
  if (uses.has_unknown_workgroup) check.warn({.rule = Rule::not_checked, .stage = ShaderStage::compute});
  const std::uint32_t limits[] = {max_compute_workgroup_size_x(device), max_compute_workgroup_size_y(device),
                                  max_compute_workgroup_size_z(device)};
  bool each_fits = true;
  std::uint64_t invocations = 1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    each_fits = fits(static_cast<WorkgroupStep>(axis), uses.workgroup_size[axis], limits[axis]) && each_fits;
    // A size that is not known is at least 1.
    invocations = multiply(invocations, larger(uses.workgroup_size[axis], 1));
  }
  if (each_fits) fits(WorkgroupStep::invocations, invocations, max_compute_invocations_per_workgroup(device));
  fits(WorkgroupStep::storage, uses.workgroup_storage_size, max_compute_workgroup_storage_size(device));
}

}  // namespace vertexlint::detail
