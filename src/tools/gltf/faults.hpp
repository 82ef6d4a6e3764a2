#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "../json/fields.hpp"
#include "vertexlint/detail/rules/finding.hpp"

namespace vertexlint::detail::gltf {

/// Which primitive is being looked at.
struct Subject {
  json::Value value{};
  std::string_view mesh_name{};
  std::size_t mesh = 0;
  std::size_t primitive = 0;
};

/// The ways in which a primitive can break a rule that the rules themselves do not find.
enum class Flaw : std::uint8_t {
  found_by_rules,
  compressed,
  not_stored,
  no_format,
  reads_padding,
  topology,
  index_format,
  lacks_attribute,
  step_mode,
  not_interleaved,
  misfit,
  out_of_range,
  quantized,
  dropped_component,
  dropped_influences,
  displaced,
  not_finite,
  joint_past_skin,
  unreadable_bytes,
};

/// What is wrong with a primitive, before it is worded.
struct Fault {
  Rule rule{};
  Flaw flaw{};
  json::Value place{};
  json::Value accessor{};  ///< If one is to blame.
  /// Whatever else the sentence depends on, in any order. These are only compared: two faults that agree in them, in
  /// the rule and in the flaw are reported as one.
  std::vector<std::string> names{};
  std::vector<std::uint64_t> numbers{};
};

/// A finding as a fault of the attribute, or the first attribute of the slot, that it names in `buffers`.
Fault fault_of(const Finding& finding, BufferLayouts buffers, json::Value place, json::Value accessor);

struct Words {
  std::string message{};
  std::string help{};
};

/// Holds back the diagnostics of primitives, so that a fault which many share is reported once, with a count.
class SharedFaults {
 public:
  explicit SharedFaults(json::Fields& fields) : fields_(fields) {}

  /// Counts the fault. If it is new and will be reported, returns its diagnostic, which the caller may word until
  /// `report`.
  Diagnostic* add(const Subject& subject, Fault fault);
  /// The same, with a function that gives the `Words`.
  template <class Say>
  void add(const Subject& subject, Fault fault, Say say) {
    Diagnostic* diagnostic = add(subject, std::move(fault));
    if (diagnostic == nullptr) return;
    Words words = say();
    diagnostic->message = std::move(words.message);
    diagnostic->help = std::move(words.help);
  }
  void report();

  ReportBuilder& builder() { return fields_.builder; }
  /// How many times `add` has had a fault that WebGPU refuses.
  std::size_t refusals() const { return refusals_; }

 private:
  struct Group {
    Diagnostic diagnostic;
    Subject first;
    json::Value place;
    json::Value accessor;
    std::size_t last_primitive;  ///< Its offset in the text.
    std::size_t primitives;
  };

  json::Fields& fields_;
  std::deque<Group> groups_;
  std::map<std::tuple<Rule, Flaw, decltype(Fault::numbers), decltype(Fault::names)>, std::size_t> by_fault_;
  std::map<Rule, std::size_t> groups_by_rule_;
  std::size_t refusals_ = 0;
};

}  // namespace vertexlint::detail::gltf
