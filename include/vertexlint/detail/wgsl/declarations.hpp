#pragma once

#include "interface.hpp"

/// Lists a module's names. Order does not matter in WGSL, so nothing is resolved until all of them are known.
namespace vertexlint::detail::wgsl {

/// The names that `enable` knows, in the order of `Feature`.
inline constexpr std::string_view extension_names[] = {"f16",
                                                       "clip_distances",
                                                       "dual_source_blending",
                                                       "subgroups",
                                                       "primitive_index",
                                                       "subgroup_size_control",
                                                       "atomic_vec2u_min_max"};

/// The names that `requires` knows.
inline constexpr std::string_view language_features[] = {"buffer_view",
                                                         "fragment_depth",
                                                         "immediate_address_space",
                                                         "linear_indexing",
                                                         "packed_4x8_integer_dot_product",
                                                         "pointer_composite_access",
                                                         "readonly_and_readwrite_storage_textures",
                                                         "subgroup_id",
                                                         "subgroup_uniformity",
                                                         "swizzle_assignment",
                                                         "texture_and_sampler_let",
                                                         "texture_formats_tier1",
                                                         "uniform_buffer_standard_layout",
                                                         "unrestricted_pointer_parameters"};

inline constexpr std::string_view severity_names[] = {"error", "warning", "info", "off"};

inline constexpr std::uint32_t stage_attributes = attribute_set({Word::vertex, Word::fragment, Word::compute});
inline constexpr std::uint32_t function_attributes =
    stage_attributes | attribute_set({Word::workgroup_size, Word::subgroup_size, Word::must_use, Word::diagnostic});
inline constexpr std::uint32_t resource_attributes = attribute_set({Word::group, Word::binding});
inline constexpr std::uint32_t io_attributes =
    attribute_set({Word::location, Word::builtin, Word::interpolate, Word::invariant});
inline constexpr std::uint32_t member_attributes =
    io_attributes | attribute_set({Word::align, Word::size, Word::blend_src});

class DeclarationReader {
 public:
  constexpr explicit DeclarationReader(Interface& module) : module_(module), parser_(module.text, 0) {}

  /// Returns false if the list is incomplete or ambiguous.
  constexpr bool read() {
    while (parser_.token.kind != end_token) {
      read_one();
      if (module_.declarations.size + module_.summary.field_count > max_declarations)
        parser_.fail({Code::too_many_declarations, {begin_, begin_}});
    }
    if (parser_.failed()) module_.report(parser_.fault);
    if (parser_.native_attribute.end != 0) module_.note_native({Code::native_only, parser_.native_attribute});
    return !parser_.failed() && index_names();
  }

 private:
  constexpr void read_one() {
    const bool takes_directives = takes_directives_;
    takes_directives_ = false;
    if (parser_.token.kind == ';') return parser_.next();
    begin_ = parser_.token.range.begin;
    parser_.attributes(header_);
    const Token keyword = parser_.expect_name(Expected::declaration);
    switch (keyword.word) {
      case Word::fn: return read_function();
      case Word::struct_: return read_struct();
      case Word::var: return read_variable();
      case Word::const_: return read_statement(DeclarationKind::constant, 0);
      case Word::alias: return read_statement(DeclarationKind::alias, 0);
      case Word::override_: return read_statement(DeclarationKind::override, attribute_set({Word::id}));
      case Word::const_assert:
        allow_only(0, keyword.range);
        module_.assertions.add(parser_.token.range.begin);
        return parser_.skip_to_semicolon();
      case Word::enable:
      case Word::requires_:
      case Word::diagnostic:
        if (!takes_directives) return parser_.fail({Code::late_directive, keyword.range});
        return read_directive(keyword);
      case Word::import_: return parser_.fail({Code::needs_preprocessing, keyword.range});
      default: parser_.fail({Code::not_a_declaration, keyword.range});
    }
  }

  constexpr void allow_only(std::uint32_t allowed, SourceRange name, Code code = Code::misplaced_attribute) {
    if ((header_.present & ~allowed) == 0) return;
    parser_.fail({code, header_.first_of(~allowed), name});
  }

  constexpr SourceRange declare(DeclarationKind kind, Expected what, std::uint32_t allowed) {
    const SourceRange name = parser_.declared_name(what);
    module_.declarations.add({kind, Word::none, false, begin_, name.begin, name.end, no_index});
    if (header_.present != 0) allow_only(allowed, name);
    return name;
  }

  constexpr void read_directive(const Token& keyword) {
    takes_directives_ = true;
    allow_only(0, keyword.range);
    if (keyword.word == Word::diagnostic) return read_diagnostic_directive();
    do {
      const SourceRange name = parser_.expect_name(Expected::extension).range;
      const std::optional<Feature> feature = value_in<Feature>(extension_names, module_.text[name]);
      if (keyword.word == Word::requires_) {
        if (!value_in<std::size_t>(language_features, module_.text[name]))
          parser_.fail({Code::unknown_language_feature, name});
      } else if (feature) {
        module_.summary.features |= *feature;
        if (*feature == Feature::subgroup_size_control) module_.summary.features |= Feature::subgroups;
      } else if (module_.text[name].starts_with("wgpu_") || module_.text[name].starts_with("chromium_")) {
        module_.note_native({Code::native_only, name});
      } else {
        parser_.fail({Code::unknown_extension, name});
      }
    } while (parser_.take(',') && parser_.token.kind != ';');
    parser_.expect(';', Expected::directive_end);
  }

  constexpr void read_diagnostic_directive() {
    Parser arguments = parser_;
    parser_.skip_to_semicolon();
    arguments.expect('(', Expected::call_open);
    const SourceRange severity = arguments.expect_name(Expected::severity).range;
    if (!value_in<std::size_t>(severity_names, module_.text[severity]))
      arguments.fail({Code::unknown_enumerant, severity, {}, static_cast<std::uint64_t>(Expected::severity)});
    if (arguments.failed()) parser_.fail(arguments.fault);
  }

  constexpr void read_statement(DeclarationKind kind, std::uint32_t allowed) {
    declare(kind, Expected::name, allowed);
    parser_.skip_to_semicolon();
  }

  constexpr void read_variable() {
    std::uint32_t allowed = resource_attributes;
    const bool has_space = parser_.take('<');
    if (has_space) {
      const std::string_view space = module_.text[parser_.enumerant_argument(Expected::address_space).range];
      if (header_.present != 0 && space != "uniform" && space != "storage") allowed = 0;
      while (parser_.take(',') && parser_.token.kind != '>') parser_.enumerant_argument(Expected::access_mode);
      parser_.expect('>', Expected::address_space_end);
    }
    read_statement(DeclarationKind::variable, allowed);
    module_.declarations.items[module_.declarations.size - 1].is_handle = !has_space;
  }

  constexpr void read_struct() {
    const SourceRange name = declare(DeclarationKind::structure, Expected::struct_name, 0);
    parser_.expect('{', Expected::struct_open);
    if (parser_.token.kind == '}') parser_.fail({Code::empty_struct, name});
    for (; parser_.next_field('}', field_); ++module_.summary.field_count) {
      if (field_.attributes.present != 0) check_field(member_attributes);
    }
  }

  /// What holds whether or not an entry point uses the field.
  constexpr void check_field(std::uint32_t allowed) {
    if (!field_.attributes.has(Word::location)) allowed &= ~attribute_set({Word::interpolate, Word::blend_src});
    if (!field_.attributes.has(Word::builtin)) allowed &= ~attribute_set({Word::invariant});
    if ((field_.attributes.present & ~allowed) != 0) parser_.fail(misplaced_on(field_, ~allowed));
  }

  constexpr Word read_stage(SourceRange name) {
    Word stage = Word::none;
    for (const Word word : {Word::vertex, Word::fragment, Word::compute}) {
      if (!header_.has(word)) continue;
      if (stage != Word::none) {
        parser_.fail({Code::two_stages, header_[header_[word].begin > header_[stage].begin ? word : stage].range()});
      }
      stage = word;
    }
    if ((stage == Word::compute) != header_.has(Word::workgroup_size)) parser_.fail({Code::workgroup_size, name});
    if (stage != Word::compute) allow_only(~attribute_set({Word::subgroup_size}), name);
    return stage;
  }

  constexpr void check_signature_field(Word stage, SourceRange function) {
    if (field_.attributes.present == 0) return;
    if (stage != Word::none) return check_field(io_attributes);
    parser_.fail({Code::not_an_entry_point, field_.attributes.first_of(~0U), function});
  }

  constexpr void read_function() {
    const SourceRange name = declare(DeclarationKind::function, Expected::function_name, function_attributes);
    const Word stage = header_.present == 0 ? Word::none : read_stage(name);
    module_.declarations.items[module_.declarations.size - 1].stage = stage;
    parser_.expect('(', Expected::parameters_open);
    while (parser_.next_field(')', field_)) check_signature_field(stage, name);
    if (parser_.return_value(field_)) {
      check_signature_field(stage, name);
    } else {
      allow_only(~attribute_set({Word::must_use}), name);
    }
    if (parser_.token.kind == '@') {
      parser_.attributes(header_);
      if (parser_.token.kind == '{') allow_only(attribute_set({Word::diagnostic}), {}, Code::attribute_in_body);
    }
    parser_.token.kind == '{' ? parser_.skip_block() : parser_.unexpected(Expected::function_body);
  }

  constexpr bool index_names() {
    std::size_t repeats = 0;
    for (std::uint32_t index = 0; index < module_.declarations.size && repeats < max_diagnostics; ++index) {
      const SourceRange name = module_.declarations.items[index].name();
      if (module_.names.add(name) != no_index) {
        module_.report({Code::joined_twice, name});
        ++repeats;
      } else if (module_.names.is_flooded) {
        module_.report({Code::names_collide, name});
        return false;
      }
    }
    return repeats == 0;
  }

  Interface& module_;
  Parser parser_;
  Attributes header_;
  Field field_;
  std::uint32_t begin_ = 0;
  bool takes_directives_ = true;
};

}  // namespace vertexlint::detail::wgsl
