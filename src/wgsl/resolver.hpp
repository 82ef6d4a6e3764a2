#pragma once

#include <memory>
#include <unordered_map>

#include "declarations.hpp"
#include "integer.hpp"
#include "parser.hpp"

namespace vertexlint::detail::wgsl {

/// As much of a type as an interface needs.
struct Type {
  enum class Kind : std::uint8_t { other, numeric, boolean, matrix, array, structure };

  Kind kind = Kind::other;
  ShaderType numeric{};         ///< Also a matrix's column, and an array's element if `length_at` is set.
  std::uint32_t length_at = 0;  ///< The offset of the length of an array of scalars or vectors.
  const Declaration* structure = nullptr;
};

/// Resolves types and integer const-expressions on demand, each declaration once. A failure is left in the parser.
class Resolver {
 public:
  Resolver(const ModuleData& module, const Declarations& declarations) : module_(module), declarations_(declarations) {}

  Type type(Parser& parser);
  /// Stops at a comma or a closing bracket.
  Number expression(Parser& parser, bool in_template = false);

 private:
  struct Resolved {
    bool finished = false;
    Type type{};
    Number number{};
    std::optional<Fault> fault{};
  };
  const Resolved& resolve(Parser& parser, const Token& use, const Declaration& declaration);
  bool descend(Parser& parser);

  Type predeclared_type(Parser& parser, const Token& name);
  Type template_type(Parser& parser, const Token& name);
  void need_f16(Parser& parser, const Token& name) const;

  Number constant(Parser& parser);
  Number product(Parser& parser, Number left);
  Number unary(Parser& parser);
  Number primary(Parser& parser);
  Number named(Parser& parser, const Token& name);
  Number call(Parser& parser, const Token& name, const Declaration* declaration);

  const ModuleData& module_;
  const Declarations& declarations_;
  std::unordered_map<const Declaration*, Resolved> resolved_;
  std::size_t depth_ = 0;
};

Fault undeclared(const Token& name, std::string_view what);

}  // namespace vertexlint::detail::wgsl
