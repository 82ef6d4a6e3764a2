#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

/// A shader's names as C++ can take them.
namespace vertexlint::detail {

/// Gives each name in one C++ scope an identifier of its own.
class CppScope {
 public:
  /// `capitals` gathers the identifiers that some header may have defined as macros.
  explicit CppScope(std::set<std::string>& capitals) : capitals_(capitals) {}

  std::string declare(std::string_view name);

 private:
  std::set<std::string>& capitals_;
  std::set<std::string> taken_;
  std::map<std::string, std::size_t> repeats_;
};

std::string cpp_literal(std::string_view text);

}  // namespace vertexlint::detail
