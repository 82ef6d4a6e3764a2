#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "layout.hpp"
#include "rule.hpp"

namespace vertexlint {

/// A text and the name that diagnostics give it. The library opens no files.
struct Source {
  std::string_view name{};
  std::string_view text{};
};

/// A range in a file. Lines and columns start at 1 and count code points; the end is exclusive.
struct Location {
  std::string file{};
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t end_line = 0;
  std::uint32_t end_column = 0;
  std::size_t offset = 0;  ///< The same range in bytes.
  std::size_t end_offset = 0;
  std::string excerpt{};  ///< The first line of the range, clipped and safe to print.
  std::string caret{};    ///< The line that goes under the excerpt.
};

/// One of the numbers in a message, such as {"offset", 14}.
struct NamedValue {
  std::string name{};
  std::uint64_t value = 0;
};

/// Another place that a diagnostic concerns, such as the shader's side of a mismatch.
struct Related {
  std::string message{};
  std::string pointer{};
  std::optional<Location> location{};
};

/// A new value for one member of a layout, or a new attribute. Indices are those of the layout that was checked.
struct LayoutChange {
  enum class Member : std::uint8_t { array_stride, step_mode, format, offset, shader_location, new_attribute };

  Member member{};
  std::size_t buffer = 0;
  std::size_t attribute = 0;  ///< Not used for the stride and the step mode. A new attribute goes before this one.
  std::uint64_t value = 0;    ///< A number, or a `VertexFormat` or `VertexStepMode` cast to one.
  VertexAttribute added{};    ///< Only for `new_attribute`. It has no label.
};

/// A new value for a member of the descriptor outside the vertex layouts.
struct StateChange {
  std::string pointer{};  ///< A JSON pointer, such as "/multisample/count". One that ends in "/-" appends to a list.
  std::string value{};    ///< JSON text, or nothing to remove the member.
};

struct TextEdit {
  Location location{};
  std::string replacement{};
};

/// One way to remove a diagnostic. Apply all of its changes, or all of its edits.
struct Fix {
  std::string title{};
  bool safe = false;  ///< Whether it is certain that the shader then receives what the author meant.
  std::vector<LayoutChange> changes{};
  std::vector<TextEdit> edits{};  ///< Only for a layout that was read from a document.
  std::vector<StateChange> state_changes{};
};

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
  Rule rule{};
  Severity severity = Severity::error;
  std::string message{};
  std::string help{};
  std::string pointer{};  ///< A JSON pointer. A layout from C++ gets the one that it would have in a document.
  std::optional<std::size_t> buffer{};  ///< The slot, where the diagnostic concerns one.
  std::optional<std::size_t> attribute{};
  std::optional<Location> location{};
  std::vector<NamedValue> values{};
  std::vector<Related> related{};
  std::vector<Fix> fixes{};
  /// Within a report, the diagnostics that one repair clears share a number that is not 0. `to_string` prints those
  /// that are a consequence as notes under their cause.
  std::size_t mistake = 0;
  bool is_consequence = false;
};

/// WebGPU's answer, whatever the levels of the warnings. It is `unknown` if the input could not be read.
enum class Verdict : std::uint8_t { accepted, refused, unknown };

/// What was found in one layout or file. It owns its text, so it outlives what was checked.
struct Report {
  std::string path{};
  std::vector<Diagnostic> diagnostics{};  ///< At most 200, in source order. Errors are kept before warnings.
  std::size_t omitted = 0;
  Verdict verdict = Verdict::accepted;

  /// Whether there is no error, once levels are applied.
  bool ok() const;
  /// Whether there is no error, and no warning but a notice.
  bool clean() const;
  bool has(Rule rule) const;
};

constexpr std::string_view name(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

constexpr std::string_view name(Verdict verdict) {
  if (verdict == Verdict::unknown) return "unknown";
  return verdict == Verdict::accepted ? "accepted" : "refused";
}

enum class Color : std::uint8_t { off, ansi };

/// Text in the compilers' shape, with no final newline. It is empty for a report with nothing in it.
std::string to_string(const Diagnostic& diagnostic, Color color = Color::off);
std::string to_string(const Report& report, Color color = Color::off);

std::ostream& operator<<(std::ostream& stream, const Report& report);

}  // namespace vertexlint
