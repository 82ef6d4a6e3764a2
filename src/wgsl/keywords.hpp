#pragma once

#include <algorithm>
#include <string_view>

namespace vertexlint::detail::wgsl {

/// WGSL's keywords and reserved words, by length and then by spelling.
// clang-format off
inline constexpr std::string_view reserved_words[] = {
    "as", "do", "fn", "if", "of", "asm", "for", "get", "let", "mod", "mut", "new", "nil", "pub", "ref",
    "set", "std", "try", "use", "var", "NULL", "Self", "auto", "case", "cast", "else", "enum", "from",
    "goto", "impl", "loop", "lowp", "meta", "move", "null", "pass", "priv", "self", "this", "true",
    "type", "wgsl", "with", "alias", "async", "await", "break", "catch", "class", "const", "crate",
    "false", "final", "highp", "macro", "match", "patch", "snorm", "super", "throw", "trait", "union",
    "unorm", "using", "where", "while", "yield", "active", "become", "common", "delete", "demote",
    "enable", "export", "extern", "filter", "friend", "import", "inline", "layout", "module", "public",
    "return", "shared", "sizeof", "smooth", "static", "struct", "switch", "target", "typeid", "typeof",
    "unless", "unsafe", "alignas", "alignof", "compile", "concept", "default", "discard", "extends",
    "finally", "fxgroup", "mediump", "mutable", "nullptr", "package", "precise", "require", "typedef",
    "unsized", "varying", "virtual", "abstract", "co_await", "co_yield", "coherent", "continue",
    "debugger", "decltype", "explicit", "external", "noexcept", "noinline", "operator", "override",
    "premerge", "readonly", "register", "requires", "resource", "restrict", "template", "typename",
    "volatile", "attribute", "co_return", "consteval", "constexpr", "constinit", "interface",
    "namespace", "partition", "precision", "protected", "writeonly", "const_cast", "continuing",
    "diagnostic", "implements", "instanceof", "packoffset", "regardless", "subroutine", "fallthrough",
    "groupshared", "macro_rules", "noncoherent", "static_cast", "asm_fragment", "column_major",
    "const_assert", "dynamic_cast", "non_coherent", "thread_local", "noperspective", "pixelfragment",
    "static_assert", "nointerpolation", "compile_fragment", "demote_to_helper", "reinterpret_cast"};
// clang-format on

constexpr bool shorter_or_earlier(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return a.empty() || a[0] == b[0] ? a < b : a[0] < b[0];
}
static_assert(std::is_sorted(std::begin(reserved_words), std::end(reserved_words), shorter_or_earlier));

inline bool is_reserved(std::string_view name) {
  return std::binary_search(std::begin(reserved_words), std::end(reserved_words), name,
                            [](std::string_view a, std::string_view b) { return shorter_or_earlier(a, b); });
}

}  // namespace vertexlint::detail::wgsl
