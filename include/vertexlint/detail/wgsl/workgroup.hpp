#pragma once

#include "../rules/constants.hpp"
#include "memory_layout.hpp"

/// The sizes of a compute entry point's workgroup, which a pipeline's constants can change.
namespace vertexlint::detail::wgsl {

constexpr Attribute workgroup_size_of(const Text& text, const Declaration& function) {
  Parser header(text, function.begin);
  Attributes attributes;
  header.attributes(attributes);
  return attributes[Word::workgroup_size];
}

class WorkgroupReader {
 public:
  constexpr WorkgroupReader(Interface& module, StaticUse& uses, View<PipelineConstant> constants)
      : module_(module), layouts_(module), sizes_(module), uses_(uses) {
    values_.reset(module.declarations.size);
    for (const ShaderOverride& declared : uses.overrides) {
      for (const PipelineConstant& constant : is_null(constants) ? View<PipelineConstant>() : constants) {
        if (is_key_of(declared, constant.key)) values_[module.names.find(declared.range)] = constant.value;
      }
    }
    sizes_.give({values_.items, values_.size});
  }

  /// `types` are those of the workgroup variables that the entry point uses.
  constexpr void read(std::uint32_t entry_point, View<std::uint32_t> types) {
    const Attribute attribute = workgroup_size_of(module_.text, module_.declarations[entry_point]);
    Parser parser(module_.text, attribute.arguments);
    for (std::uint32_t& size : uses_.workgroup_size) {
      size = parser.token.kind == ')' ? 1 : static_cast<std::uint32_t>(smaller(count(parser, false), no_index));
      parser.take(',');
    }
    for (const std::uint32_t index : types)
      uses_.workgroup_storage_size = add(uses_.workgroup_storage_size, align_up(size_of(index), 16));
  }

 private:
  /// 0 if it is not known, or is impossible.
  constexpr std::uint64_t count(Parser& parser, bool in_template) {
    const Number given = sizes_.overridable(parser, in_template);
    if (!parser.failed() && given.value > 0) return static_cast<std::uint64_t>(given.value);
    const bool is_impossible =
        parser.failed() ? parser.fault.code == Code::arithmetic : given.type != Number::Type::not_integer;
    (is_impossible ? uses_.has_impossible_workgroup : uses_.has_unknown_workgroup) = true;
    return 0;
  }

  constexpr std::uint64_t size_of(std::uint32_t index) {
    const Layout layout = layouts_.layout_of(index, {});
    if (!layout.holds.contains(Holding::override_array)) {
      uses_.has_unknown_workgroup = uses_.has_unknown_workgroup || layout.size == 0;
      return layout.size;
    }
    const Type array = module_.types[index];
    const Layout element = layouts_.layout_of(array.inner, {});
    Parser parser(module_.text, array.length_at);
    return multiply(align_up(element.size, element.align), count(parser, true));
  }

  Interface& module_;
  LayoutReader layouts_;
  Evaluator sizes_;
  StaticUse& uses_;
  Table<std::optional<double>> values_;
};

}  // namespace vertexlint::detail::wgsl
