#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sentences.hpp"
#include "vertexlint/detail/rules/pipeline.hpp"

/// What the sentences about a pipeline's state, constants and layout share.
namespace vertexlint::detail {

/// Rules that have a file to themselves, or share one, outside that of their group.
void word(Description& d, For<Rule::blend_state>);
void word(Description& d, For<Rule::pipeline_constant>);
void word(Description& d, For<Rule::resource_entry>);
void word(Description& d, For<Rule::resource_limit>);
void word(Description& d, For<Rule::workgroup_limit>);
void word(Description& d, For<Rule::not_checked>);

/// What the entry point of a stage uses. It is empty if that is not known.
class StageUses {
 public:
  StageUses(const Options& options, ShaderStage stage) {
    const std::optional<EntryPoint>& entry = entry_point_of(options, stage);
    if (!entry || entry->stage != stage || !entry->origin.found) return;
    const StaticUse uses = uses_of(*entry, storage_).value_or(StaticUse{});
    if (!is_null(uses.resources) && is_possible(uses)) uses_ = uses;
  }

  const StaticUse* operator->() const { return &uses_; }

 private:
  UseStorage storage_;
  StaticUse uses_;
};

/// `binding 1 of group 0`, for an entry of the layout.
std::string entry_name(const Options& options, std::size_t group, std::size_t entry);

/// Offers to give the member at `pointer` this JSON value, or to remove it if `value` is empty.
void offer_change(Description& d, std::string title, std::string pointer, std::string value, bool safe = false);

/// The end of a sentence about a capability that the device lacks: `needs the feature "x", which the device lacks`.
/// It also offers to ask for the feature.
std::string lacking(Description& d, Feature feature);
std::string lacking(Description& d, textures::Support support);

/// The names of the texture formats that pass `wanted`.
template <class Wanted>
std::vector<std::string_view> format_names_if(Wanted wanted) {
  std::vector<std::string_view> names;
  for (const textures::Format& format : textures::formats) {
    if (wanted(format)) names.push_back(format.name);
  }
  return names;
}

/// If `typed` is no format but is near one of `names`, asks whether that was meant and offers it at the diagnostic's
/// pointer. Otherwise it leaves the help as it is.
void suggest_format(Description& d, std::string_view typed, const std::vector<std::string_view>& names);

}  // namespace vertexlint::detail
