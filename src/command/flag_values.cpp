#include "flag_values.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <limits>

#include "../core/text/format_names.hpp"
#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "files.hpp"

namespace vertexlint::command {
namespace {

using detail::quote;

[[noreturn]] void refuse(std::string_view typed, std::string_view what, const std::string& hint) {
  throw Failure(fmt::format("{} is not {}{}{}", quote(typed), what, hint.empty() ? "" : "; ", hint));
}

}  // namespace

std::uint64_t number_in(const std::string& text, std::uint64_t smallest, std::uint64_t largest) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || number < smallest || number > largest) {
    refuse(text, fmt::format("a whole number from {} to {}", smallest, largest), {});
  }
  return number;
}

std::pair<std::string, std::string> sides_of(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == text.size())
    refuse(text, "of the form NAME=VALUE", {});
  return {text.substr(0, equals), text.substr(equals + 1)};
}

std::string folder_in(const std::string& text) {
  if (std::error_code error; !std::filesystem::is_directory(text, error)) refuse(text, "a folder", {});
  return text;
}

RuleSet rules_in(const std::string& text) {
  RuleSet rules;
  for (std::size_t at = 0; at <= text.size();) {
    const std::string typed = text.substr(at, text.find(',', at) - at);
    at += typed.size() + 1;
    const std::optional<Rule> rule = parse_rule(typed);
    if (!rule) refuse(typed, "a rule", detail::did_you_mean(typed, detail::names_of(all_rules)));
    if (info(*rule).is_refusal()) refuse(typed, "a rule that takes a level", "a refusal is always an error");
    rules |= *rule;
  }
  return rules;
}

void set_limit(Limits& limits, const std::string& text) {
  const auto [typed, value] = sides_of(text);
  if (!vertexlint::set_limit(limits, typed, number_in(value, 0, std::numeric_limits<std::uint64_t>::max()))) {
    refuse(typed, "a limit of WebGPU", detail::did_you_mean(typed, limit_names()));
  }
}

VertexFormat format_in(const std::string& text) {
  if (const std::optional<VertexFormat> format = parse_format(text)) return *format;
  const std::string_view meant = name(detail::nearest_format(text));
  refuse(text, "a vertex format", meant.empty() ? "" : fmt::format("did you mean \"{}\"?", meant));
}

RepackDefault default_in(const std::string& text) {
  const auto [typed, numbers] = sides_of(text);
  RepackDefault given{typed};
  const char* next = numbers.c_str();
  for (double& component : given.value) {
    char* end = nullptr;
    component = std::strtod(next, &end);
    if (end == next || !std::isfinite(component) || (*end != ',' && *end != '\0')) break;
    if (*end == '\0') return given;
    next = end + 1;
  }
  refuse(numbers, "one to four numbers with commas between them", {});
}

}  // namespace vertexlint::command
