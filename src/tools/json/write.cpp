#include "write.hpp"

#include <algorithm>

namespace vertexlint::detail::json {
namespace {

void append(std::string& text, const Json& value, std::size_t indent) {
  if (!value.is_structured() || value.empty()) {
    text += one_line(value);
    return;
  }
  const bool flat = std::all_of(value.begin(), value.end(),
                                [](const Json& child) { return !child.is_structured() || child.empty(); });
  const bool object = value.is_object();
  text += object ? '{' : '[';
  for (auto child = value.begin(); child != value.end(); ++child) {
    if (child != value.begin()) text += flat ? ", " : ",";
    if (!flat) text.append(1, '\n').append(indent + 2, ' ');
    if (object) text.append(one_line(child.key())).append(": ");
    append(text, *child, indent + 2);
  }
  if (!flat) text.append(1, '\n').append(indent, ' ');
  text += object ? '}' : ']';
}

}  // namespace

std::string indented(const Json& value, std::size_t indent) {
  std::string text;
  append(text, value, indent);
  return text;
}

std::string pretty(const Json& value) { return indented(value, 0) + '\n'; }

}  // namespace vertexlint::detail::json
