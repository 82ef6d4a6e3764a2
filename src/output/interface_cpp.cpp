#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "../text/utf8.hpp"
#include "vertexlint/output.hpp"

namespace vertexlint {
namespace {

/// C++'s keywords, and names in lower case that compilers or system headers define as macros.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for"
    " friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast"
    " struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using"
    " virtual void volatile wchar_t while xor xor_eq"
    " errno stdin stdout stderr linux unix i386 near far small interface pascal cdecl"
    " std vertexlint  NULL ";

/// Gives each name in one C++ scope an identifier of its own.
class Scope {
 public:
  /// `capitals` gathers the identifiers that some header may have defined as macros.
  explicit Scope(std::set<std::string>& capitals) : capitals_(capitals) {}

  std::string declare(std::string_view name) {
    std::string plain;
    for (std::size_t at = 0; at < name.size();) {
      const detail::CodePoint point = detail::decode_utf8(name.substr(at));
      const char c = name[at];
      const bool kept = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
      if (point.value >= 0x80) {
        plain += fmt::format("u{:04x}", static_cast<std::uint32_t>(point.value));
      } else if (kept || (!plain.empty() && plain.back() != '_')) {
        plain += kept ? c : '_';
      }
      at += point.size;
    }
    if (plain.empty() || (plain[0] >= '0' && plain[0] <= '9')) plain.insert(0, plain.empty() ? "value" : "n");
    if (reserved_words.find(' ' + plain + ' ') != std::string_view::npos) plain += '_';

    std::string identifier = plain;
    std::size_t& repeats = repeats_[plain];
    while (!taken_.insert(identifier).second)
      identifier = fmt::format("{}{}{}", plain, plain.back() == '_' ? "" : "_", ++repeats + 1);
    if (identifier[0] >= 'A' && identifier[0] <= 'Z') capitals_.insert(identifier);
    return identifier;
  }

 private:
  std::set<std::string>& capitals_;
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

/// Octal escapes end after three digits, where a hexadecimal one would swallow a following letter.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    quoted += byte < 0x20 || byte >= 0x7F || c == '"' || c == '\\' || c == '?' ? fmt::format("\\{:03o}", byte)
                                                                               : std::string(1, c);
  }
  return quoted + '"';
}

template <class Enum, std::size_t N>
std::string set_of(EnumSet<Enum> set, std::string_view type, const std::string_view (&names)[N]) {
  std::string list;
  for (std::size_t index = 0; index < N; ++index) {
    if (set.contains(static_cast<Enum>(index)))
      list += fmt::format("{}::vertexlint::{}::{}", list.empty() ? "" : ", ", type, names[index]);
  }
  std::replace(list.begin(), list.end(), '-', '_');
  return '{' + list + '}';
}

/// Appends the array and the location constants, and returns what to initialise a view of them with.
std::string_view append_side(std::string& text, std::string_view array, std::string_view constants,
                             View<ShaderVariable> variables, Scope scope) {
  if (variables.empty()) return "{}";
  text += fmt::format("namespace {} {{\n", constants);
  for (const ShaderVariable& variable : variables) {
    text += fmt::format("inline constexpr ::std::uint32_t {} = {};\n", scope.declare(variable.name), variable.location);
  }
  text +=
      fmt::format("}}  // namespace {}\n\ninline constexpr ::vertexlint::ShaderVariable {}[] = {{\n", constants, array);
  for (const ShaderVariable& variable : variables) {
    text += fmt::format("    {{.name = {}, .location = {}, .type = {{::vertexlint::ScalarType::{}, {}}}",
                        literal(variable.name), variable.location, name(ShaderType{variable.type.scalar, 1}),
                        variable.type.components);
    if (variable.interpolation != Interpolation::perspective) {
      text += fmt::format(", .interpolation = ::vertexlint::Interpolation::{}", name(variable.interpolation));
    }
    if (variable.sampling != Sampling::unspecified)
      text += fmt::format(", .sampling = ::vertexlint::Sampling::{}", name(variable.sampling));
    text += variable.blend_source == 0 ? "},\n" : ", .blend_source = 1},\n";
  }
  text += "};\n\n";
  return array;
}

void append_entry_point(std::string& text, const EntryPoint& entry, const std::string& identifier,
                        std::set<std::string>& capitals) {
  text += fmt::format("\nnamespace {} {{\n\n", identifier);
  const std::string_view inputs = append_side(text, "inputs", "location", entry.inputs, Scope(capitals));
  const std::string_view outputs = append_side(text, "outputs", "output_location", entry.outputs, Scope(capitals));
  text += fmt::format(
      "inline constexpr ::vertexlint::EntryPoint entry_point{{\n"
      "    .name = {},\n    .stage = ::vertexlint::ShaderStage::{},\n    .inputs = {},\n    .outputs = {},\n"
      "    .builtin_inputs = {},\n    .builtin_outputs = {},\n    .clip_distances = {},\n    .features = {},\n"
      "}};\n\n}}  // namespace {}\n",
      literal(entry.name), name(entry.stage), inputs, outputs,
      set_of(entry.builtin_inputs, "Builtin", detail::builtin_names),
      set_of(entry.builtin_outputs, "Builtin", detail::builtin_names), entry.clip_distances,
      set_of(entry.features, "Feature", detail::feature_names), identifier);
}

std::string qualified(std::string_view name_space, std::set<std::string>& capitals) {
  std::string path;
  for (std::size_t at = 0; at <= name_space.size();) {
    const std::size_t end = std::min(name_space.find("::", at), name_space.size());
    const std::string part = Scope(capitals).declare(name_space.substr(at, end - at));
    // The global `main` is a function.
    path += at == 0 ? (part == "main" ? "main_" : part) : "::" + part;
    at = end + 2;
  }
  return path;
}

/// "lit" for "shaders/lit.wgsl".
std::string stem_of(const ShaderModule& module) {
  std::string path = module.report().path;
  path.erase(0, path.find_last_of("/\\") + 1);
  return path.substr(0, path.rfind('.'));
}

}  // namespace

std::string to_cpp(std::span<const ShaderModule> modules, std::string_view name_space) {
  std::string body;
  std::set<std::string> capitals;
  Scope stems(capitals);
  for (const ShaderModule& module : modules) {
    const std::string full_name = qualified(name_space, capitals) + "::" + stems.declare(stem_of(module));
    body += fmt::format("\nnamespace {} {{\n", full_name);
    Scope entries(capitals);
    for (const EntryPoint& entry : module.entry_points())
      append_entry_point(body, entry, entries.declare(entry.name), capitals);
    body += fmt::format("\n}}  // namespace {}\n", full_name);
  }

  std::string head =
      "// Written by vertexlint reflect. Change the shader, not this file.\n#pragma once\n\n#include "
      "<vertexlint/shader.hpp>\n";
  for (const std::string& identifier : capitals) {
    head += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", identifier);
    body += fmt::format("#pragma pop_macro(\"{}\")\n", identifier);
  }
  return head + body;
}

}  // namespace vertexlint
