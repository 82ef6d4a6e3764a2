#include "vertexlint/core/validate.hpp"
#include "../collect.hpp"
#include "../words/describe.hpp"
#include "translation.hpp"

namespace vertexlint::detail::webgpu {

Report validate(const Request& request, Options options) {
  const Translation translation(request, options);
  if (translation.has_buffers && translation.faults.empty() && translation.format_numbers.empty())
    return vertexlint::validate(translation.buffers, options);

  ReportBuilder builder({}, options.levels);
  for (const ForeignValue& fault : translation.faults) builder.add(describe(fault));
  // The rules saw `undefined` for each number that is no format, so that one is worded with the caller's own.
  const auto wants = [&](const Finding& finding) {
    if (finding.rule != Rule::unknown_format)
      return translation.has_buffers ||
             (finding.rule != Rule::missing_attribute && finding.rule != Rule::data_mismatch);
    const std::uint64_t number = translation.format_numbers.find({finding.buffer, finding.attribute})->second;
    if (builder.admit(finding.rule)) {
      Finding own = finding;
      own.actual = number;
      builder.keep(describe(own, translation.buffers, options, builder));
    }
    return false;
  };
  collect(translation.buffers, options, builder, {wants});
  return std::move(builder).finish();
}

}  // namespace vertexlint::detail::webgpu
