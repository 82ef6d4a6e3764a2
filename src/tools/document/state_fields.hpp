#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "../json/fields.hpp"

namespace vertexlint::detail {

/// `value`, or an absent one for `null`.
inline json::Value unless_null(json::Value value) { return value.is(json::Type::null) ? json::Value() : value; }

/// The finite value of a number, or of a string that spells one in decimal or as "0xFF".
std::optional<double> number_spelled_by(json::Value value);

/// Reads the members of `layout`, `depthStencil`, `multisample` and `constants`, and `unclippedDepth`. These may be
/// spelled as JavaScript would convert them, as long as the result is what a reader of the text would expect. `null` is
/// as good as absent.
class StateFields {
 public:
  StateFields(json::Fields& json_fields, bool is_complete) : fields(json_fields), complete(is_complete) {}

  /// An optional dictionary, which is `what` and has these keys.
  json::Value dictionary(json::Value value, std::string_view what, json::Names keys);
  /// Also takes 1 and 0, and the strings "true" and "1". JavaScript makes true of "false" and "0", so those are faults.
  std::optional<bool> flag(json::Value value);
  std::optional<double> real(json::Value value);
  /// A texture format as it is spelled, which the rules judge.
  std::string_view format(json::Value value);

  /// A fraction is dropped, as in WebIDL.
  template <class Number>
  std::optional<Number> integer(json::Value value) {
    using Range = std::numeric_limits<Number>;
    const bool exact = value.is(json::Type::number) && value.integer().whole;
    if (const std::optional<double> number = exact ? std::nullopt : number_spelled_by(value)) {
      if (*number > static_cast<double>(Range::min()) - 1 && *number < std::ldexp(1.0, Range::digits)) {
        return static_cast<Number>(*number);
      }
    }
    return fields.integer<Number>(unless_null(value));
  }

  template <class Enum>
  std::optional<Enum> choice(json::Value value, json::Names names) {
    return fields.choice<Enum>(unless_null(value), names);
  }

  json::Fields& fields;
  /// Whether a member that is absent counts as absent. It never changes how a value is read.
  const bool complete;
};

}  // namespace vertexlint::detail
