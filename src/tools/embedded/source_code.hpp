#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "strings.hpp"
#include "vertexlint/core/shader_module.hpp"

namespace vertexlint::detail {

/// One of the texts that a module is joined from.
struct ShaderPart {
  SourceFile file{};
  std::optional<Diagnostic> fault{};  ///< Set if there is no text to be had.
};

/// Reads the parts as one module. If any has a fault, the module has those faults and nothing else.
ShaderModule read_parts(std::span<const ShaderPart> parts);

/// A source file with its strings. Parts point into it, but the modules that are read from them do not.
class SourceCode {
 public:
  SourceCode(Source source, Language language);

  /// The string that `FILE#NAME` names.
  ShaderPart part(std::string_view name) const;
  /// The file's one shader, or a fault if it has several. Unset if no string has an entry point.
  std::optional<ShaderPart> only_shader() const;
  /// A module for each string with an entry point, joined after `with`. If other text looks like an entry point, one
  /// more module says so with `not-checked`.
  std::vector<ShaderModule> shaders(std::span<const ShaderPart> with) const;

 private:
  struct Entry {
    embedded::FoundString found;
    std::string line;
    std::string name{};  ///< Of a shader: what follows the `#` of its path.
  };

  /// `partial-shader`, for a string that is faulty alone but may be sound with what the program adds to it.
  std::optional<Report> report_if_part(const ShaderModule& module, const embedded::FoundString& found) const;
  Report missed_shaders() const;
  ShaderPart part_of(const Entry& entry, std::string_view name, Rule if_unfinished) const;
  ShaderPart refusal(std::string_view name, Rule rule, std::string message, std::string help = {}) const;
  std::string path_of(std::string_view name) const;
  std::string shader_list() const;

  std::shared_ptr<const SourceFile> host_;
  std::optional<Diagnostic> fault_;  ///< Set if the file cannot be searched.
  std::vector<Entry> entries_;
  std::vector<const Entry*> shaders_;
  /// By name and by line. Where a shader has the name, the other strings with that name are left out.
  std::map<std::string_view, std::vector<const Entry*>> by_name_;
};

}  // namespace vertexlint::detail
