#pragma once

#include <cstddef>
#include <type_traits>

#include "module_scope.hpp"
#include "named_types.hpp"

/// Keeps what the reader finds in constants, since what it allocated cannot outlive the evaluation.
namespace vertexlint::detail::wgsl {

/// Stops at a NUL, as whatever the string is handed to does.
template <class Source>
constexpr std::string_view view_of(const Source& source) {
  if constexpr (std::is_array_v<Source> || std::is_pointer_v<Source>) {
    constexpr std::size_t room = std::is_array_v<Source> ? std::extent_v<Source> : max_text_size;
    std::size_t size = std::is_array_v<Source> && room > 1 && source[room - 2] != '\0' ? room - 1 : 0;
    while (size < room && source[size] != '\0') ++size;
    return {source, size};
  } else {
    return source;
  }
}

template <const auto& Source>
concept ConstantText = std::is_convertible_v<decltype(Source), std::string_view> && requires {
  typename std::bool_constant<view_of(Source).empty() || view_of(Source)[0] != '\0'>;
};

template <std::size_t Size, std::size_t Files>
struct JoinedText {
  constexpr explicit JoinedText(const std::string_view (&sources)[Files]) {
    std::uint32_t at = 0;
    for (std::size_t file = 0; file < Files; ++file) {
      starts[file] = at;
      for (const char c : sources[file]) bytes[at++] = c;
      bytes[at++] = file + 1 == Files ? '\0' : '\n';
    }
  }

  char bytes[Size + Files]{};
  std::uint32_t starts[Files]{};
};

constexpr std::uint32_t total_size(View<std::string_view> sources) {
  std::size_t sum = 0;
  for (const std::string_view source : sources) sum += source.size();
  return static_cast<std::uint32_t>(sum);
}

inline constexpr std::uint32_t only_file_start[] = {0};

template <std::uint32_t Entries, std::uint32_t Variables>
struct KeptInterface {
  constexpr explicit KeptInterface(const Text& text) {
    Interface module(text);
    text.size > max_text_size ? module.report({Code::too_large}) : read_interface(module);
    summary = module.summary;
    declaration_count = module.declarations.size;
    entry_count = module.entry_points.size;
    variable_count = module.variables.size;
    if (!is_whole()) return;
    for (std::uint32_t index = 0; index < entry_count; ++index) entries[index] = module.entry_points.items[index];
    for (std::uint32_t index = 0; index < variable_count; ++index) variables[index] = module.variables.items[index];
  }

  constexpr bool is_whole() const { return entry_count <= Entries && variable_count <= Variables; }

  Summary summary;
  std::uint32_t declaration_count = 0;
  std::uint32_t entry_count = 0;
  std::uint32_t variable_count = 0;
  EntryRecord entries[Entries + 1]{};
  ShaderVariable variables[Variables + 1]{};
};

/// The bounds come from the first reading.
template <std::uint32_t Declarations, std::uint32_t Fields>
struct KeptTypes {
  constexpr explicit KeptTypes(const Text& text) {
    Interface module(text);
    NamedTypes named;
    if (DeclarationReader(module).read()) NamedTypeReader(module, named).read([](const Variable& /*variable*/) {});
    for (; count < named.types.size; ++count) types[count] = named.types.items[count];
    for (std::uint32_t index = 0; index < named.members.size; ++index) members[index] = named.members.items[index];
    named.link(members);
  }

  std::uint32_t count = 0;
  NamedType types[Declarations + 1]{};
  ShaderMember members[Declarations + Fields + 1]{};
};

constexpr Scan scan_text(const Text& text, std::uint32_t entry_point, UseStorage& storage,
                         View<PipelineConstant> constants) {
  Interface module(text);
  read_interface(module);
  Judgement judged;
  judge(module, storage, judged);
  return scan_of(module, judged, storage, entry_point, constants);
}

/// Each of these constants is an evaluation of its own, with its own allowance of steps, and is made only if it is
/// used.
template <const auto&... Sources>
struct StaticModule {
  static constexpr std::string_view sources[] = {view_of(Sources)...};
  static constexpr std::uint32_t size = total_size(sources);

  /// One string that a NUL follows, as any literal has, is read where it is.
  static constexpr bool is_read_in_place = sizeof...(Sources) == 1 && requires {
    typename std::enable_if_t<sources[0].data()[size] == '\0'>;
  };
  template <class = void>
  static constexpr JoinedText<size, sizeof...(Sources)> joined{sources};
  static constexpr Text text = [] {
    if constexpr (is_read_in_place) {
      return Text{sources[0].data(), size, only_file_start};
    } else {
      return Text{joined<>.bytes, size + std::uint32_t{sizeof...(Sources)} - 1, joined<>.starts};
    }
  }();

  /// Nearly every module fits these bounds. One that does not is read a second time, into tables of its own size.
  static constexpr KeptInterface<8 + size / 2048, 48 + size / 256> first_reading{text};
  template <std::uint32_t Entries>
  static constexpr KeptInterface<Entries, first_reading.variable_count> second_reading{text};
  static constexpr const auto& kept() {
    if constexpr (first_reading.is_whole()) {
      return first_reading;
    } else {
      return second_reading<first_reading.entry_count>;
    }
  }

  template <class = void>
  static constexpr KeptTypes<first_reading.declaration_count, first_reading.summary.field_count> types{text};

  static constexpr Scan scan(const Origin& origin, UseStorage& storage, View<PipelineConstant> constants) {
    return scan_text(text, origin.declaration, storage, constants);
  }
  static constexpr ModuleLink link[] = {{scan, sources}};

  static constexpr Origin origin() { return origin_of(first_reading.summary, link); }

  static constexpr EntryPoint entry_point(ShaderStage stage, std::string_view name) {
    const auto& read = kept();
    std::uint32_t chosen = 0;
    std::uint32_t candidates = 0;
    for (std::uint32_t index = 0; index < read.entry_count; ++index) {
      if (name.empty() ? read.entries[index].stage != stage : text[read.entries[index].name] != name) continue;
      chosen = index;
      ++candidates;
    }
    if (candidates != 1) return {.name = name, .stage = stage, .origin = missing_from(read.summary, origin())};
    return entry_point_of(read.entries[chosen], text, read.summary, read.variables, origin());
  }

  static constexpr ShaderStruct type(std::string_view name) {
    for (std::uint32_t index = 0; index < types<>.count; ++index) {
      if (text[types<>.types[index].name] == name)
        return shader_struct_of(types<>.types[index], text, types<>.members, origin());
    }
    return {.name = name, .origin = missing_from(first_reading.summary, origin())};
  }
};

/// Stands in for a source that is no constant. Its results pass every check, so that there is only the one error.
template <const auto&... Sources>
struct UnreadModule {
  static void refuse() {
    constexpr bool is_constexpr = sizeof...(Sources) == none;
    static_assert(is_constexpr,
                  "vertexlint: declare the shader as `constexpr char source[]`, or read it at run time with read_wgsl");
  }

  static constexpr Origin origin() {
    if (!std::is_constant_evaluated()) refuse();
    return {.readable = false};
  }

  static constexpr EntryPoint entry_point(ShaderStage stage, std::string_view name) {
    return {.name = name, .stage = stage, .origin = origin()};
  }
  static constexpr ShaderStruct type(std::string_view name) { return {.name = name, .origin = origin()}; }
};

}  // namespace vertexlint::detail::wgsl
