#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "../json/fields.hpp"

namespace vertexlint::detail {

/// `value`, or an absent one for `null`.
inline json::Value unless_null(json::Value value) { return value.is(json::Type::null) ? json::Value() : value; }

/// The finite number that JavaScript makes of a number, a boolean or a string.
std::optional<double> as_javascript_number(json::Value value);

/// Reads the members that the first release let pass unread. A stored document may have spelled them in any way that
/// WebGPU converts, such as `1` for `true` or `"0xFF"` for 255, so only one that is `complete` is held to JSON's types.
/// In both, `null` is as good as absent.
class StateFields {
 public:
  StateFields(json::Fields& json_fields, bool is_complete) : fields(json_fields), complete(is_complete) {}

  /// An optional dictionary, which is `what` and has these keys.
  json::Value dictionary(json::Value value, std::string_view what, json::Names keys);
  std::optional<bool> flag(json::Value value);
  std::optional<double> real(json::Value value);
  /// A texture format as it is spelled, which the rules judge.
  std::string_view format(json::Value value);

  template <class Number>
  std::optional<Number> integer(json::Value value) {
    using Range = std::numeric_limits<Number>;
    const bool exact = value.is(json::Type::number) && value.integer().whole;
    if (const std::optional<double> number = exact || complete ? std::nullopt : as_javascript_number(value)) {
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
  const bool complete;
};

}  // namespace vertexlint::detail
