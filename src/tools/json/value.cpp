#include "value.hpp"

#include <algorithm>
#include <charconv>

#include "vertexlint/detail/base/arithmetic.hpp"

namespace vertexlint::detail::json {
namespace {

/// Far beyond the number of digits that a text can hold, and far below an overflow.
constexpr std::int64_t largest_exponent = std::int64_t{1} << 40;

std::int64_t read_exponent(std::string_view text) {
  std::int64_t exponent = 0;
  for (const char c : text) {
    if (c >= '0' && c <= '9') exponent = std::min(exponent * 10 + (c - '0'), largest_exponent);
  }
  return text.find('-') == std::string_view::npos ? exponent : -exponent;
}

void append_digit(Integer& number, std::uint64_t digit) {
  number.fits = number.fits && number.magnitude <= (saturated - digit) / 10;
  number.magnitude = number.fits ? number.magnitude * 10 + digit : saturated;
}

}  // namespace

std::string_view Value::string() const {
  if (node().escaped) return tree_->unescaped.find(index_)->second;
  const std::string_view quoted = text();
  return quoted.substr(1, quoted.size() - 2);
}

Integer Value::integer() const {
  std::string_view digits = text();
  Integer number;
  if (const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number.magnitude);
      error == std::errc() && end == digits.data() + digits.size()) {
    return number;
  }

  number = {.negative = digits.starts_with('-')};
  digits.remove_prefix(number.negative ? 1 : 0);
  const std::size_t exponent_at = std::min(digits.find_first_of("eE"), digits.size());
  std::int64_t whole_digits =
      static_cast<std::int64_t>(std::min(digits.find('.'), exponent_at)) + read_exponent(digits.substr(exponent_at));
  for (const char c : digits.substr(0, exponent_at)) {
    if (c == '.') continue;
    if (whole_digits-- > 0) {
      append_digit(number, static_cast<std::uint64_t>(c - '0'));
    } else if (c != '0') {
      number.whole = false;
    }
  }
  while (whole_digits-- > 0 && number.fits && number.magnitude != 0) append_digit(number, 0);
  number.negative = number.negative && (number.magnitude != 0 || !number.whole);
  return number;
}

std::size_t Value::size() const {
  std::size_t count = 0;
  for (Iterator child = begin(); child != end(); ++child) ++count;
  return count;
}

Value Value::operator[](std::string_view name) const {
  if (!is(Type::object)) return {};
  for (const Value member : *this) {
    if (member.key().string() == name) return member;
  }
  return {};
}

Value Value::at(std::size_t position) const {
  for (const Value child : *this) {
    if (position-- == 0) return child;
  }
  return {};
}

std::vector<Value> Value::children() const {
  std::vector<Value> list;
  list.reserve(size());
  for (const Value child : *this) list.push_back(child);
  return list;
}

Value Value::descend(std::string_view pointer) const {
  Value value = *this;
  while (!pointer.empty()) {
    const std::string_view step = pointer.substr(1, pointer.find('/', 1) - 1);
    pointer.remove_prefix(1 + step.size());
    std::size_t position = ~std::size_t{0};
    std::from_chars(step.data(), step.data() + step.size(), position);
    const Value child = value.is(Type::array) ? value.at(position) : value[step];
    if (!child) break;
    value = child;
  }
  return value;
}

std::string Pointers::of(Value value) {
  std::string pointer;
  for (Value parent(*value.tree_, 0); parent.index_ != value.index_;) {
    std::vector<Value>& children = children_[parent.index_];
    if (children.empty()) children = parent.children();
    const auto child = std::partition_point(children.begin(), children.end(),
                                            [&](Value earlier) { return earlier.node().next <= value.index_; });
    pointer += '/';
    if (parent.is(Type::array)) {
      pointer += std::to_string(child - children.begin());
    } else {
      for (const char c : child->key().string()) {
        pointer += c == '/' ? '~' : c;
        if (c == '~' || c == '/') pointer += c == '~' ? '0' : '1';
      }
    }
    // A key has the pointer of its value.
    if (child->index_ > value.index_) break;
    parent = *child;
  }
  return pointer;
}

}  // namespace vertexlint::detail::json
