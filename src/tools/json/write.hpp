#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace vertexlint::detail::json {

using Json = nlohmann::ordered_json;

/// Both give ASCII, whatever the strings hold, so the result is safe on a terminal too.
inline std::string one_line(const Json& value) { return value.dump(-1, ' ', true, Json::error_handler_t::replace); }
/// Keeps each innermost object on one line, as people write attributes. It ends with a newline.
std::string pretty(const Json& value);
/// The same for a value that stands `indent` columns in, with no final newline.
std::string indented(const Json& value, std::size_t indent);

/// Sets a member only if there is something to say.
template <class Value>
void set_if_any(Json& object, const char* key, Value&& value) {
  if (!value.empty()) object[key] = std::forward<Value>(value);
}

}  // namespace vertexlint::detail::json
