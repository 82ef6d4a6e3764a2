#pragma once

#include "../report/builder.hpp"
#include "vertexlint/core/shader.hpp"
#include "vertexlint/detail/wgsl/fault.hpp"

namespace vertexlint::detail {

/// The sentence and the help for a fault that the WGSL reader found. The place is left to the caller.
Diagnostic describe(const wgsl::Fault& fault, const ModuleData& module);

/// The notice that takes the place of `native_fault()` on a native device.
Diagnostic describe_as_native(const ModuleData& module, ReportBuilder& builder);

/// What is wrong with the module itself, with every warning on.
const Report& report_of(const ModuleData& module);

}  // namespace vertexlint::detail
