#include <fmt/format.h>

#include <ostream>

#include "../text/style.hpp"
#include "../text/utf8.hpp"
#include "../text/words.hpp"

namespace vertexlint {
namespace {

using detail::printable;
using detail::Style;
using detail::styled;

std::string place_of(const std::optional<Location>& location, std::string_view otherwise, Color color) {
  if (location)
    return styled(fmt::format("{}:{}:{}:", printable(location->file), location->line, location->column), Style::bold,
                  color) +
           ' ';
  return otherwise.empty() ? std::string() : styled(printable(otherwise) + ':', Style::bold, color) + ' ';
}

std::string excerpt_of(const std::optional<Location>& location, Style style, Color color) {
  if (!location) return {};
  const std::string gutter = fmt::format("{:>5}", location->line);
  return fmt::format("\n{} | {}\n{:{}} | {}", gutter, location->excerpt, "", gutter.size(),
                     styled(location->caret, style, color));
}

/// The diagnostic that this one is told under, or null if it stands alone. An error never stands under a warning.
const Diagnostic* cause_of(const Diagnostic& diagnostic, const std::vector<Diagnostic>& all) {
  if (!diagnostic.is_consequence) return nullptr;
  for (const Diagnostic& other : all) {
    if (other.mistake == diagnostic.mistake && !other.is_consequence && other.severity <= diagnostic.severity)
      return &other;
  }
  return nullptr;
}

/// `report` has the consequences, and the path that stands in for the place of a diagnostic that has none.
std::string format_diagnostic(const Diagnostic& diagnostic, const Report& report, Color color) {
  const std::string_view path = report.path;
  const Style style = diagnostic.severity == Severity::error ? Style::error : Style::warning;
  std::string text =
      fmt::format("{}{} {} [{}]{}", place_of(diagnostic.location, path.empty() ? diagnostic.pointer : path, color),
                  styled(fmt::format("{}:", name(diagnostic.severity)), style, color), diagnostic.message,
                  name(diagnostic.rule), excerpt_of(diagnostic.location, style, color));
  for (const Related& related : diagnostic.related) {
    if (!related.location) continue;
    text += fmt::format("\n{}{} {}{}", place_of(related.location, {}, color), styled("note:", Style::note, color),
                        related.message, excerpt_of(related.location, Style::note, color));
  }
  for (const Diagnostic& other : report.diagnostics) {
    if (cause_of(other, report.diagnostics) != &diagnostic) continue;
    text += fmt::format("\n{}{} the same fix mends this: {} [{}]", place_of(other.location, {}, color),
                        styled("note:", Style::note, color), other.message, name(other.rule));
  }
  if (!diagnostic.help.empty()) text += fmt::format("\n{} {}", styled("help:", Style::note, color), diagnostic.help);
  return text;
}

}  // namespace

std::string to_string(const Diagnostic& diagnostic, Color color) { return format_diagnostic(diagnostic, {}, color); }

std::string to_string(const Report& report, Color color) {
  std::string text;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (cause_of(diagnostic, report.diagnostics) != nullptr) continue;
    if (!text.empty()) text += '\n';
    text += format_diagnostic(diagnostic, report, color);
  }
  if (report.omitted > 0) {
    text += fmt::format("\n{}{} {} not shown", place_of({}, report.path, color), styled("note:", Style::note, color),
                        detail::counted(report.omitted, "more diagnostic is", "more diagnostics are"));
  }
  return text;
}

std::ostream& operator<<(std::ostream& stream, const Report& report) {
  return stream << (report.diagnostics.empty() ? "no diagnostics" : to_string(report));
}

}  // namespace vertexlint
