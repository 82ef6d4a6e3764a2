#pragma once

#include "variables.hpp"

/// Finds the module-scope names that a declaration refers to, and where it passes textures and samplers. This is a
/// scan of scopes and parentheses, not a type checker.
namespace vertexlint::detail::wgsl {

/// A texture or a sampler is a variable's declaration, or with this bit the n-th such parameter of the function.
inline constexpr std::uint32_t parameter_bit = std::uint32_t{1} << 31;

/// A call that has textures or samplers among its arguments. Those can stand nowhere but as a whole argument, so
/// their order alone says which parameter each one meets.
struct Call {
  std::uint32_t callee;  ///< `no_index` for a builtin.
  bool is_load;
  std::uint32_t first_argument;
  std::uint32_t argument_count;
};

/// One declaration's runs of `BodyScanner::references` and `BodyScanner::calls`.
struct Body {
  std::uint32_t first_reference;
  std::uint32_t reference_end;
  std::uint32_t first_call;
  std::uint32_t call_end;
  bool fine_derivatives;
};

class BodyScanner {
 public:
  constexpr explicit BodyScanner(LayoutReader& reader)
      : reader_(reader), module_(reader.module), locals_(module_.text.bytes) {
    referrers_.reset(module_.declarations.size);
    for (const Declaration& declaration : module_.declarations) {
      if (declaration.kind != DeclarationKind::constant && declaration.kind != DeclarationKind::structure)
        watch(declaration.name());
    }
  }

  /// A fault goes to `fault`.
  constexpr Body scan(std::uint32_t index, Fault& fault) {
    const Declaration& declaration = module_.declarations.items[index];
    body_ = {references.size, 0, calls.size, 0, false};
    current_ = index + 1;
    parentheses_ = open_calls_.size = open_arguments_.size = scopes_.size = 0;
    declaring_ = {};
    if (declaration.stage == Word::compute) read_attributes(declaration);
    Parser parser(module_.text, declaration.name_end);
    if (declaration.kind == DeclarationKind::function) read_signature(parser);
    while (parser.token.kind != end_token && read_token(parser)) continue;
    if (locals_.is_flooded) parser.fail({Code::names_collide, declaration.name()});
    close_scope(0);
    fault = parser.fault;
    body_.reference_end = references.size;
    body_.call_end = calls.size;
    return body_;
  }

  Table<std::uint32_t> references;  ///< Declarations, each once for a body.
  Table<Call> calls;
  Table<std::uint32_t> arguments;

 private:
  struct Scope {
    std::uint32_t first_local;
    bool is_for;  ///< It ends with the block that follows it.
  };

  struct OpenCall {
    std::uint32_t callee;
    bool is_load;
    std::uint32_t parentheses;
    std::uint32_t first_argument;
  };

  /// Most names in a body are locals and builtins, and their first character and length rule them out.
  constexpr void watch(SourceRange name) {
    watched_[module_.text.bytes[name.begin] & 63] |= std::uint64_t{1} << ((name.end - name.begin) & 63);
  }

  constexpr bool is_watched(SourceRange name) const {
    return (watched_[module_.text.bytes[name.begin] & 63] >> ((name.end - name.begin) & 63) & 1) != 0;
  }

  /// Only a local that is a handle, or that may hide something, is worth keeping.
  constexpr void declare(SourceRange name, std::uint32_t handle) {
    if (locals_.is_flooded || (handle == no_index && !is_watched(name))) return;
    watch(name);
    locals_.add(name);
    local_handles_.add(handle);
  }

  constexpr void close_scope(std::uint32_t first_local) {
    locals_.drop_from(first_local);
    local_handles_.size = first_local;
  }

  constexpr bool is_handle_type(SourceRange type) {
    // Only the name of a texture, a sampler or an alias is worth resolving.
    const char first = module_.text.bytes[type.begin];
    if (first != 't' && first != 's' && !is_watched(type)) return false;
    Parser parser(module_.text, type.begin);
    const std::uint32_t index = reader_.type(parser);
    return module_.types[index].kind == TypeKind::handle;
  }

  /// The size of a workgroup may use overrides.
  constexpr void read_attributes(const Declaration& function) {
    Parser parser(module_.text, function.begin);
    while (parser.token.word != Word::fn && parser.token.kind != end_token) {
      const Token token = parser.token;
      const std::uint32_t declared = token.kind == name_token ? module_.names.find(token.range) : no_index;
      if (declared != no_index && module_.declarations.items[declared].kind == DeclarationKind::override)
        refer(parser, declared);
      parser.next();
      if (token.kind == '@' || token.kind == '.') parser.next();
    }
  }

  constexpr void read_signature(Parser& parser) {
    parser.next();
    Field field;
    for (std::uint32_t handles = 0; parser.next_field(')', field);) {
      declare(field.name, is_handle_type(field.type) ? parameter_bit | handles++ : no_index);
    }
    parser.return_value(field);
    parser.attributes(field.attributes);
  }

  /// Returns false at the end of the declaration.
  constexpr bool read_token(Parser& parser) {
    switch (parser.token.kind) {
      case name_token:
        if (read_name(parser)) return true;
        break;
      case '.': parser.next(); break;
      case '(': ++parentheses_; break;
      case ')':
        if (open_calls_.size != 0 && open_calls_.items[open_calls_.size - 1].parentheses == parentheses_) close_call();
        --parentheses_;
        break;
      case ';':
        // A name is in scope only after its own initialiser.
        if (declaring_.end != 0) declare(declaring_, declared_handle_);
        declaring_ = {};
        if (scopes_.size == 0) return false;
        break;
      case '{': scopes_.add({local_handles_.size, false}); break;
      case '}':
        do {
          if (scopes_.size <= 1) return false;
          close_scope(scopes_.items[--scopes_.size].first_local);
        } while (scopes_.items[scopes_.size - 1].is_for);
        break;
      case '@': {
        Attributes diagnostics;
        parser.attributes(diagnostics);
        return true;
      }
      default: break;
    }
    parser.next_of_substance();
    return true;
  }

  /// Returns whether it has moved the parser on.
  constexpr bool read_name(Parser& parser) {
    const Token name = parser.token;
    if (name.word >= Word::fn) {
      if (name.word == Word::for_) scopes_.add({local_handles_.size, true});
      if (name.word == Word::let || name.word == Word::var || name.word == Word::const_) {
        parser.next();
        if (parser.take('<')) parser.close_template();
        declaring_ = parser.token.range;
        declared_handle_ = no_index;
      }
      return false;
    }
    if (is_watched(name.range)) {
      if (const std::uint32_t local = locals_.find(name.range); local != no_index) {
        pass(local_handles_.items[local]);
        return false;
      }
      if (const std::uint32_t declared = module_.names.find(name.range); declared != no_index)
        return refer(parser, declared);
    }
    const char* const text = module_.text.bytes + name.range.begin;
    return name.range.end - name.range.begin >= 8 &&
           (text[0] == 't' ? text[6] == 'e' : module_.text.bytes[name.range.end - 4] == 'F') &&
           read_builtin(parser, module_.text[name.range]);
  }

  constexpr bool read_builtin(Parser& parser, std::string_view name) {
    if (name == "dpdxFine" || name == "dpdyFine" || name == "fwidthFine") {
      parser.next();
      body_.fine_derivatives = body_.fine_derivatives || parser.token.kind == '(';
      return true;
    }
    return name.starts_with("texture") && open_call(parser, no_index, name == "textureLoad");
  }

  constexpr bool refer(Parser& parser, std::uint32_t index) {
    const Declaration& declaration = module_.declarations.items[index];
    if (declaration.kind == DeclarationKind::constant || declaration.kind == DeclarationKind::structure) return false;
    if (referrers_.items[index] != current_) references.add(index);
    referrers_.items[index] = current_;
    if (declaration.is_handle) pass(index);
    return declaration.kind == DeclarationKind::function && open_call(parser, index, false);
  }

  constexpr bool open_call(Parser& parser, std::uint32_t callee, bool is_load) {
    parser.next();
    if (parser.token.kind == '(') open_calls_.add({callee, is_load, parentheses_ + 1, open_arguments_.size});
    return true;
  }

  /// Outside any call, a handle can only be the value of a `let`, or be thrown away.
  constexpr void pass(std::uint32_t handle) {
    if (handle == no_index) return;
    if (open_calls_.size != 0) {
      open_arguments_.add(handle);
    } else {
      declared_handle_ = handle;
    }
  }

  constexpr void close_call() {
    const OpenCall call = open_calls_.items[--open_calls_.size];
    if (open_arguments_.size == call.first_argument) return;
    calls.add({call.callee, call.is_load, arguments.size, open_arguments_.size - call.first_argument});
    for (std::uint32_t index = call.first_argument; index < open_arguments_.size; ++index)
      arguments.add(open_arguments_.items[index]);
    open_arguments_.size = call.first_argument;
  }

  LayoutReader& reader_;
  Interface& module_;
  std::uint64_t watched_[64]{};
  Table<std::uint32_t> referrers_;  ///< By declaration, the last `current_` that referred to it.
  std::uint32_t current_ = 0;       ///< The declaration that is being scanned, counted from 1.
  Body body_{};

  NameTable locals_;
  Table<std::uint32_t> local_handles_;  ///< Numbered like `locals_`.
  Table<Scope> scopes_;
  SourceRange declaring_{};
  std::uint32_t declared_handle_ = no_index;

  std::uint32_t parentheses_ = 0;
  Table<OpenCall> open_calls_;
  Table<std::uint32_t> open_arguments_;
};

}  // namespace vertexlint::detail::wgsl
