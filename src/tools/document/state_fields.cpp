#include "state_fields.hpp"

#include <charconv>

#include "../json/write.hpp"

namespace vertexlint::detail {

std::optional<double> number_spelled_by(json::Value value) {
  if (!value.is(json::Type::number) && !value.is(json::Type::string)) return std::nullopt;
  const std::string_view text = value.is(json::Type::string) ? value.string() : value.text();
  if (text.starts_with("0x") || text.starts_with("0X")) {
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(text.data() + 2, text.data() + text.size(), bits, 16);
    if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
    return static_cast<double>(bits);
  }
  if (text.find_first_of("[{") != std::string_view::npos) return std::nullopt;
  const json::Json parsed = json::Json::parse(text, nullptr, false);
  return parsed.is_number() ? std::optional(parsed.get<double>()) : std::nullopt;
}

json::Value StateFields::dictionary(json::Value value, std::string_view what, json::Names keys) {
  value = fields.object(unless_null(value));
  fields.check_keys(value, what, {keys});
  return value;
}

std::optional<bool> StateFields::flag(json::Value value) {
  if (!unless_null(value)) return std::nullopt;
  const std::optional<double> number = number_spelled_by(value);
  if (number == 1.0 || (value.is(json::Type::string) && value.string() == "true")) return true;
  if (number == 0.0 && value.is(json::Type::number)) return false;
  return fields.boolean(value);
}

std::optional<double> StateFields::real(json::Value value) {
  if (const std::optional<double> number = number_spelled_by(value)) return number;
  if (fields.expect(unless_null(value), json::Type::number)) fields.fault(value, "the number is too large");
  return std::nullopt;
}

std::string_view StateFields::format(json::Value value) {
  if (value.is(json::Type::string) && value.string().empty()) fields.fault(value, "the name of the format is empty");
  return fields.string(unless_null(value));
}

}  // namespace vertexlint::detail
