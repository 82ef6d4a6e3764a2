#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "../../core/report/builder.hpp"
#include "value.hpp"

namespace vertexlint::detail::json {

using Names = std::span<const std::string_view>;

/// Reads values of an expected type, and words the fault if one is not. An absent value is no fault, and gives
/// nothing.
class Fields {
 public:
  explicit Fields(ReportBuilder& report) : builder(report) {}

  /// The value if it has the type, or else an absent one.
  Value expect(Value value, Type type);
  Value object(Value value) { return expect(value, Type::object); }
  Value array(Value value) { return expect(value, Type::array); }
  /// The member of `object`, which is `what`, such as "an attribute".
  Value required(Value object, std::string_view key, std::string_view what);

  std::string_view string(Value value) { return expect(value, Type::string) ? value.string() : std::string_view(); }
  bool boolean(Value value) { return expect(value, Type::boolean) && value.boolean(); }

  template <class Number>
  std::optional<Number> integer(Value value) {
    const auto lowest = static_cast<std::uint64_t>(-static_cast<std::int64_t>(std::numeric_limits<Number>::min()));
    const std::optional<Integer> number = bounded(value, lowest, std::numeric_limits<Number>::max());
    if (!number) return std::nullopt;
    return static_cast<Number>(number->negative ? 0 - number->magnitude : number->magnitude);
  }

  /// The enumerator whose place in `names` the string has.
  template <class Enum>
  std::optional<Enum> choice(Value value, Names names) {
    const std::optional<std::size_t> index = index_in(value, names);
    return index ? std::optional(static_cast<Enum>(*index)) : std::nullopt;
  }

  /// Gives `unknown-key` for each member that is in none of the lists.
  void check_keys(Value object, std::string_view what, std::initializer_list<Names> known);

  /// Reports `invalid-document`.
  void fault(Value value, std::string message, std::string help = {});
  void report(Rule rule, Value value, std::string message, std::string help = {});
  /// The same, with a fix that makes `value` the string `replacement` if that is not empty.
  void report(Diagnostic diagnostic, Value value, std::string_view replacement, bool safe);

  /// Gives a diagnostic, or a related place, the pointer and the location of `value`.
  template <class Located>
  void place(Located& located, Value value) {
    located.pointer = pointers_.of(value);
    located.location = builder.locate(value.span());
  }

  /// How many times `invalid-document` has been reported, so that a reader can tell which parts are whole.
  std::size_t faults() const { return faults_; }

  ReportBuilder& builder;
  std::vector<Value> unknown_members;  ///< Those that `check_keys` has met, whether or not the rule is allowed.

 private:
  std::optional<Integer> bounded(Value value, std::uint64_t below_zero, std::uint64_t above_zero);
  std::optional<std::size_t> index_in(Value value, Names names);
  /// Calls `words` for the sentence that follows the value's name, unless the report is full.
  template <class Words>
  void refuse(Value value, Words words);

  Pointers pointers_;
  std::size_t faults_ = 0;
};

}  // namespace vertexlint::detail::json
