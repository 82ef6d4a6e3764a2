#include "cpp_names.hpp"

#include <fmt/format.h>

#include "../../core/text/utf8.hpp"

namespace vertexlint::detail {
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

}  // namespace

std::string CppScope::declare(std::string_view name) {
  std::string plain;
  for (std::size_t at = 0; at < name.size();) {
    const CodePoint point = decode_utf8(name.substr(at));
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

// Octal escapes end after three digits, where a hexadecimal one would swallow a following letter.
std::string cpp_literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    quoted += byte < 0x20 || byte >= 0x7F || c == '"' || c == '\\' || c == '?' ? fmt::format("\\{:03o}", byte)
                                                                               : std::string(1, c);
  }
  return quoted + '"';
}

}  // namespace vertexlint::detail
