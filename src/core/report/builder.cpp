#include "builder.hpp"

#include <algorithm>

namespace vertexlint {

bool Report::ok() const {
  return std::none_of(diagnostics.begin(), diagnostics.end(),
                      [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

bool Report::clean() const {
  return ok() && std::all_of(diagnostics.begin(), diagnostics.end(),
                             [](const Diagnostic& diagnostic) { return detail::notices.contains(diagnostic.rule); });
}

bool Report::has(Rule rule) const {
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [&](const Diagnostic& diagnostic) { return diagnostic.rule == rule; });
}

namespace detail {

bool ReportBuilder::admit(Rule rule) {
  has_unchecked_part_ = has_unchecked_part_ || rule == Rule::partial_shader || rule == Rule::not_checked;
  if (!levels.reported().contains(rule)) return false;
  const RuleKind kind = info(rule).kind;
  if (kind == RuleKind::unreadable) report_.verdict = Verdict::unknown;
  if (kind == RuleKind::refusal && report_.verdict == Verdict::accepted) report_.verdict = Verdict::refused;
  if (has_room(rule) || (rule == Rule::input_limit && make_room_for_limit())) return true;
  ++report_.omitted;
  return false;
}

/// That the check was cut short matters more than one more error.
bool ReportBuilder::make_room_for_limit() {
  if (report_.has(Rule::input_limit)) return false;
  auto last = report_.diagnostics.end() - 1;
  while (last->severity != Severity::error) --last;
  report_.diagnostics.erase(last);
  --errors_;
  ++report_.omitted;
  return true;
}

void ReportBuilder::keep(Diagnostic diagnostic) {
  const auto repeats = [&](const Diagnostic& earlier) {
    return earlier.rule == diagnostic.rule && earlier.location &&
           earlier.location->offset == diagnostic.location->offset &&
           earlier.location->file == diagnostic.location->file && earlier.message == diagnostic.message;
  };
  if (diagnostic.location && std::any_of(report_.diagnostics.begin(), report_.diagnostics.end(), repeats)) return;
  diagnostic.severity = severity_of(diagnostic.rule);
  ++kept(diagnostic.severity);
  report_.diagnostics.push_back(std::move(diagnostic));
}

void ReportBuilder::add(Diagnostic diagnostic) {
  if (admit(diagnostic.rule)) keep(std::move(diagnostic));
}

void ReportBuilder::add(Rule rule, Span span, std::string message, std::string help, std::string pointer) {
  if (!admit(rule)) return;
  Diagnostic diagnostic{
      .rule = rule, .message = std::move(message), .help = std::move(help), .pointer = std::move(pointer)};
  if (span.file != nullptr) diagnostic.location = locate(span);
  keep(std::move(diagnostic));
}

void ReportBuilder::merge(const Report& report) {
  const std::size_t earlier_mistakes = mistakes_;
  for (Diagnostic diagnostic : report.diagnostics) {
    if (diagnostic.mistake != 0) diagnostic.mistake += earlier_mistakes;
    mistakes_ = std::max(mistakes_, diagnostic.mistake);
    add(std::move(diagnostic));
  }
  omit(report.omitted);
}

Report ReportBuilder::finish() && {
  if (has_unchecked_part_ && report_.verdict == Verdict::accepted) report_.verdict = Verdict::unknown;
  std::vector<Diagnostic>& diagnostics = report_.diagnostics;
  if (diagnostics.empty()) return std::move(report_);

  // The file itself comes first, then the others in the order met. Without a place, the slots give the order.
  std::vector<std::string_view> files{report_.path};
  std::vector<std::tuple<std::size_t, std::size_t, std::size_t, std::size_t>> order;
  for (std::size_t index = 0; index < diagnostics.size(); ++index) {
    const Diagnostic& diagnostic = diagnostics[index];
    if (!diagnostic.location) {
      order.emplace_back(0, diagnostic.buffer.value_or(~std::size_t{0}),
                         diagnostic.attribute ? *diagnostic.attribute + 1 : 0, index);
      continue;
    }
    auto file = std::find(files.begin(), files.end(), diagnostic.location->file);
    if (file == files.end()) file = files.insert(file, diagnostic.location->file);
    order.emplace_back(1 + (file - files.begin()), diagnostic.location->offset, 0, index);
  }
  std::sort(order.begin(), order.end());

  std::vector<Diagnostic> sorted;
  std::size_t room_for_warnings = max_diagnostics - errors_;
  for (const auto& key : order) {
    Diagnostic& diagnostic = diagnostics[std::get<3>(key)];
    if (diagnostic.severity == Severity::warning && room_for_warnings == 0) {
      ++report_.omitted;
      continue;
    }
    if (diagnostic.severity == Severity::warning) --room_for_warnings;
    sorted.push_back(std::move(diagnostic));
  }
  diagnostics = std::move(sorted);
  return std::move(report_);
}

Report single_fault(std::string_view path, Rule rule, std::string message, std::string help) {
  ReportBuilder builder(std::string(path), {});
  builder.add(rule, {}, std::move(message), std::move(help));
  return std::move(builder).finish();
}

}  // namespace detail
}  // namespace vertexlint
