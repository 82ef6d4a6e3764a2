#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "../../core/text/source.hpp"

/// Parsed JSON that knows where each value stands in its text.
namespace vertexlint::detail::json {

enum class Type : std::uint8_t { null, boolean, number, string, array, object };

/// Values lie in text order, a key before its value, so nothing about them needs recursion.
struct Tree {
  struct Node {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    std::uint32_t next = 0;  ///< The first node that is not inside this one.
    Type type{};
    bool escaped = false;
    bool overridden = false;  ///< A key that its object has again, further on.
  };

  const SourceFile* file = nullptr;
  std::deque<Node> nodes{};                          ///< A vector would need three times the room while it grows.
  std::map<std::uint32_t, std::string> unescaped{};  ///< By node.
};

/// A number read from its digits, so that no rounding can make it whole.
struct Integer {
  std::uint64_t magnitude = 0;
  bool negative = false;
  bool whole = true;
  bool fits = true;
};

/// A value of a tree, or an absent one. Every lookup in an absent value gives an absent value.
class Value {
 public:
  Value() = default;
  Value(const Tree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

  explicit operator bool() const { return tree_ != nullptr; }
  bool is(Type type) const { return tree_ != nullptr && node().type == type; }

  /// These require a value that is there, and the last three one of that type.
  Type type() const { return node().type; }
  Span span() const { return {tree_->file, node().begin, node().end}; }
  std::string_view text() const { return tree_->file->text.substr(node().begin, node().end - node().begin); }
  bool boolean() const { return text() == "true"; }
  std::string_view string() const;
  Integer integer() const;
  double real() const;

  /// Walks the elements of an array, or the values of an object.
  class Iterator {
   public:
    Iterator(const Tree* tree, std::uint32_t index, std::uint32_t end, std::uint32_t keys)
        : tree_(tree), index_(index), end_(end), keys_(keys) {
      skip_overridden();
    }
    Value operator*() const { return {*tree_, index_ + keys_}; }
    void operator++() {
      step();
      skip_overridden();
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return index_ == end_; }

   private:
    void step() { index_ = tree_->nodes[index_ + keys_].next; }
    void skip_overridden() {
      while (index_ != end_ && tree_->nodes[index_].overridden) step();
    }

    const Tree* tree_;
    std::uint32_t index_;
    std::uint32_t end_;
    std::uint32_t keys_;
  };
  Iterator begin() const {
    if (tree_ == nullptr) return {nullptr, 0, 0, 0};
    return {tree_, index_ + 1, node().next, is(Type::object) ? 1U : 0U};
  }
  static std::default_sentinel_t end() { return {}; }

  /// Its place among the nodes of the tree, which tells it from every other value there.
  std::uint32_t index() const { return index_; }

  /// The key of a value that came from an object.
  Value key() const { return {*tree_, index_ - 1}; }

  /// These take time in proportion to the number of children.
  std::size_t size() const;
  Value operator[](std::string_view name) const;
  Value at(std::size_t position) const;
  std::vector<Value> children() const;

  /// The deepest value that is there on the way down `pointer`, whose steps need no unescaping.
  Value descend(std::string_view pointer) const;

 private:
  friend class Pointers;
  const Tree::Node& node() const { return tree_->nodes[index_]; }

  const Tree* tree_ = nullptr;
  std::uint32_t index_ = 0;
};

/// Works out JSON pointers on demand, so that a reader need not carry one to every value.
class Pointers {
 public:
  std::string of(Value value);

 private:
  std::map<std::uint32_t, std::vector<Value>> children_;
};

}  // namespace vertexlint::detail::json
