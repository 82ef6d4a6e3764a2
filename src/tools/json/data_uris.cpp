#include "data_uris.hpp"

#include <algorithm>

namespace vertexlint::detail::json {
namespace {

constexpr std::string_view marker = ";base64,";
constexpr std::size_t shortest_cut = 4096;

/// Printable, and none of the characters that can end a string or a comment. The marker is a syntax error anywhere
/// else, so cutting these out changes nothing but the value of the string.
bool is_payload(char c) { return c >= '+' && c <= 'z' && c != '\\'; }

}  // namespace

WithoutDataUris::WithoutDataUris(std::string_view text) {
  std::size_t total = 0;
  for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at)) {
    const std::string_view rest = text.substr(at += marker.size());
    const auto size = static_cast<std::size_t>(
        std::find_if(rest.begin(), rest.end(), [](char c) { return !is_payload(c); }) - rest.begin());
    if (size >= shortest_cut) {
      cuts_.emplace_back(at, size);
      total += size;
    }
    at += size;
  }
  if (total <= text.size() / 2) {
    cuts_.clear();
    return;
  }
  text_.reserve(text.size() - total);
  std::size_t copied = 0;
  for (const auto& [begin, size] : cuts_) {
    text_ += text.substr(copied, begin - copied);
    copied = begin + size;
  }
  text_ += text.substr(copied);
}

std::size_t WithoutDataUris::original_offset(std::size_t offset) const {
  for (const auto& [begin, size] : cuts_) offset += begin < offset ? size : 0;
  return offset;
}

}  // namespace vertexlint::detail::json
