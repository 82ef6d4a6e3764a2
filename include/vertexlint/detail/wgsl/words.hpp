#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>

namespace vertexlint::detail::wgsl {

// clang-format off
/// The names that the reader acts on, in the order of `spellings`. Values past the last are other reserved words.
enum class Word : std::uint8_t {
  none,
  // Predeclared, and so hidden by a user's declaration. The first four are in the order of `ScalarType`.
  f32, f16, u32, i32, bool_, array, atomic, buffer, min, max, abs, clamp,
  // Attributes. Those before `location` take no arguments, and the first three are in the order of `ShaderStage`.
  vertex, fragment, compute, invariant, must_use, location, builtin, group, binding, interpolate, workgroup_size,
  align, size, id, blend_src, subgroup_size, diagnostic,
  // Keywords, as `diagnostic` is too. Those up to `enable` start a declaration.
  fn, struct_, const_, var, alias, override_, const_assert, enable, requires_, import_, let, for_, true_, false_,
};

inline constexpr std::string_view spellings[] = {
    "",
    "f32", "f16", "u32", "i32", "bool", "array", "atomic", "buffer", "min", "max", "abs", "clamp",
    "vertex", "fragment", "compute", "invariant", "must_use", "location", "builtin", "group", "binding",
    "interpolate", "workgroup_size", "align", "size", "id", "blend_src", "subgroup_size", "diagnostic",
    "fn", "struct", "const", "var", "alias", "override", "const_assert", "enable", "requires", "import", "let", "for",
    "true", "false",
    "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment", "async", "attribute",
    "auto", "await", "become", "break", "case", "cast", "catch", "class", "co_await", "co_return", "co_yield",
    "coherent", "column_major", "common", "compile", "compile_fragment", "concept", "const_cast", "consteval",
    "constexpr", "constinit", "continue", "continuing", "crate", "debugger", "decltype", "default", "delete",
    "demote", "demote_to_helper", "discard", "do", "dynamic_cast", "else", "enum", "explicit", "export", "extends",
    "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from", "fxgroup", "get", "goto",
    "groupshared", "highp", "if", "impl", "implements", "inline", "instanceof", "interface", "layout", "loop", "lowp",
    "macro", "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut", "mutable", "namespace", "new",
    "nil", "noexcept", "noinline", "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null",
    "nullptr", "of", "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise",
    "precision", "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register",
    "reinterpret_cast", "require", "resource", "restrict", "return", "self", "set", "shared", "sizeof", "smooth",
    "snorm", "static", "static_assert", "static_cast", "std", "subroutine", "super", "switch", "target", "template",
    "this", "thread_local", "throw", "trait", "try", "type", "typedef", "typeid", "typename", "typeof", "union",
    "unless", "unorm", "unsafe", "unsized", "use", "using", "varying", "virtual", "volatile", "wgsl", "where",
    "while", "with", "writeonly", "yield",
};
// clang-format on

static_assert(spellings[static_cast<int>(Word::false_)] == "false" && std::size(spellings) <= 256);

/// A hash table that needs only three characters of a name to rule most names out.
struct WordTable {
  static constexpr std::uint32_t slot_count = 1024;

  constexpr WordTable() {
    for (std::uint32_t word = 1; word < std::size(spellings); ++word) {
      texts[word] = spellings[word].data();
      sizes[word] = static_cast<std::uint8_t>(spellings[word].size());
      std::uint8_t& first = first_words[slot_of(texts[word], sizes[word])];
      next[word] = first;
      first = static_cast<std::uint8_t>(word);
    }
  }

  static constexpr std::uint32_t slot_of(const char* name, std::uint32_t size) {
    return (static_cast<std::uint32_t>(name[0] * 97 + name[size / 2] * 29 + name[size - 1] * 7) + size * 211) %
           slot_count;
  }

  constexpr Word find(const char* name, std::uint32_t size) const {
    for (std::uint8_t word = first_words[slot_of(name, size)]; word != 0; word = next[word]) {
      std::uint32_t same = 0;
      while (sizes[word] == size && same < size && name[same] == texts[word][same]) ++same;
      if (same == size) return static_cast<Word>(word);
    }
    return Word::none;
  }

  std::uint8_t first_words[slot_count]{};
  std::uint8_t next[std::size(spellings)]{};
  std::uint8_t sizes[std::size(spellings)]{};
  const char* texts[std::size(spellings)]{};
};

inline constexpr WordTable words;

}  // namespace vertexlint::detail::wgsl
