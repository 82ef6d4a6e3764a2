#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "../json/fields.hpp"

namespace vertexlint::detail::gltf {

/// Which primitive is being looked at.
struct Subject {
  json::Value value{};
  std::string_view mesh_name{};
  std::size_t mesh = 0;
  std::size_t primitive = 0;
};

/// Holds back the diagnostics of primitives, so that a fault which many share is reported once, with a count.
class SharedFaults {
 public:
  explicit SharedFaults(json::Fields& fields) : fields_(fields) {}

  /// Two faults are the same if their rules and messages are. `cause` is the accessor, if one is to blame.
  void add(const Subject& subject, Diagnostic diagnostic, json::Value place, json::Value cause = {});
  void report();

  /// How many times `add` has had a fault that WebGPU refuses.
  std::size_t refusals() const { return refusals_; }

 private:
  struct Group {
    Diagnostic diagnostic;
    Subject first;
    json::Value place;
    json::Value cause;
    std::size_t last_primitive;  ///< Its offset in the text.
    std::size_t primitives;
  };

  json::Fields& fields_;
  std::vector<Group> groups_;
  std::unordered_map<std::string, std::size_t> by_message_;
  std::map<Rule, std::size_t> groups_by_rule_;
  std::size_t refusals_ = 0;
};

}  // namespace vertexlint::detail::gltf
