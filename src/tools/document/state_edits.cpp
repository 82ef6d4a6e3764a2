#include "state_edits.hpp"

#include <fmt/format.h>

#include <map>

#include "../json/write.hpp"

namespace vertexlint::detail {
namespace {

using json::Value;

/// What a fix does to the children of one object or array.
struct ContainerChange {
  Value container{};
  Value removed{};
  std::vector<std::string> added{};  ///< With their keys, in an object.
};

std::string child_text(const std::string& step, const std::string& value) {
  return step == "-" ? value : json::one_line(step) + ": " + value;
}

/// `value` inside an object or an array for each of `steps`.
std::string nested(std::span<const std::string> steps, std::string value) {
  for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
    value = fmt::format("{}{}{}", *step == "-" ? '[' : '{', child_text(*step, value), *step == "-" ? ']' : '}');
  }
  return value;
}

class ContainerEditor {
 public:
  ContainerEditor(Value container, Fix& fix, ReportBuilder& builder)
      : container_(container), text_(container.span().file->text), fix_(fix), builder_(builder) {}

  void replace(std::size_t begin, std::size_t end, std::string replacement) {
    fix_.edits.push_back({builder_.locate({container_.span().file, begin, end}), std::move(replacement)});
  }

  /// The new children take the place of the one that goes, if one does.
  void apply(const ContainerChange& change) {
    if (change.added.empty()) return remove(change.removed);
    if (!change.removed) return append(change.added);
    replace(start_of(change.removed), change.removed.span().end, joined(change.added, ", "));
  }

 private:
  static std::string joined(const std::vector<std::string>& children, const std::string& separator) {
    std::string text;
    for (const std::string& child : children) text.append(text.empty() ? "" : separator).append(child);
    return text;
  }

  std::size_t start_of(Value child) const {
    return (container_.is(json::Type::object) ? child.key() : child).span().begin;
  }
  std::size_t before_spaces(std::size_t offset) const { return text_.find_last_not_of(" \t", offset - 1) + 1; }
  bool is_line_end(std::size_t offset) const { return text_[offset] == '\n' || text_[offset] == '\r'; }

  /// The comma after a child that is not the last, which comments may stand before.
  std::size_t comma_after(Value child) const {
    std::size_t at = text_.find_first_of(",/", child.span().end);
    while (text_[at] == '/') {
      at = text_[at + 1] == '*' ? text_.find("*/", at + 2) + 2 : text_.find_first_of("\r\n", at);
      at = text_.find_first_of(",/", at);
    }
    return at;
  }

  void append(const std::vector<std::string>& children) {
    Value last;
    for (const Value child : container_) last = child;
    const std::size_t inside = container_.span().begin + 1;
    if (!last) return replace(inside, inside, joined(children, ", "));

    const std::size_t end = last.span().end;
    const std::size_t indent = before_spaces(start_of(last));
    if (!is_line_end(indent - 1)) return replace(end, end, ", " + joined(children, ", "));
    // Each child has a line, and a comment after the last one stays on its line.
    const std::size_t line_break = indent - (text_.substr(indent - 2, 2) == "\r\n" ? 2 : 1);
    const std::string new_line(text_.substr(line_break, start_of(last) - line_break));
    const std::string lines = new_line + joined(children, ',' + new_line);
    const std::size_t after_comments = text_.find_last_not_of(" \t\r\n", container_.span().end - 2) + 1;
    if (after_comments == end) return replace(end, end, ',' + lines);
    replace(end, end, ",");
    replace(after_comments, after_comments, lines);
  }

  void remove(Value member) {
    Value before;
    bool is_last = true;
    for (const Value child : container_) {
      if (child.index() < member.index()) before = child;
      is_last = child.index() <= member.index();
    }
    std::size_t begin = start_of(member);
    std::size_t end = member.span().end;
    if (!is_last || before) {
      const std::size_t comma = comma_after(is_last ? before : member);
      if (comma != end) replace(comma, comma + 1, {});
      if (comma == end) ++end;
    }
    const std::size_t wide_begin = before_spaces(begin);
    const std::size_t wide_end = text_.find_first_not_of(" \t", end);
    const bool starts_line = is_line_end(wide_begin - 1);
    if (starts_line && is_line_end(wide_end)) {
      begin = wide_begin;
      end = wide_end + (text_.substr(wide_end, 2) == "\r\n" ? 2 : 1);
    } else if (is_last && !starts_line) {
      begin = wide_begin;
    } else {
      end = wide_end;
    }
    replace(begin, end, {});
  }

  Value container_;
  std::string_view text_;
  Fix& fix_;
  ReportBuilder& builder_;
};

}  // namespace

void add_removal(Fix& fix, Value container, Value child, ReportBuilder& builder) {
  ContainerEditor(container, fix, builder).apply({container, child});
}

void add_appending(Fix& fix, Value container, const std::string& child, ReportBuilder& builder) {
  ContainerEditor(container, fix, builder).apply({container, {}, {child}});
}

void add_state_edits(Fix& fix, const ParsedPipeline& pipeline, ReportBuilder& builder) {
  std::map<std::uint32_t, ContainerChange> containers;
  const auto change_to = [&](Value container) -> ContainerChange& {
    return containers.try_emplace(container.index(), ContainerChange{container}).first->second;
  };
  for (const StateChange& change : fix.state_changes) {
    const Descent found = pipeline.descend(change.pointer);
    const std::span<const std::string> missing = found.missing;
    if (change.value.empty()) {
      if (missing.empty()) change_to(found.parent).removed = found.value;
    } else if (missing.empty() || found.value.is(json::Type::null)) {
      fix.edits.push_back({builder.locate(found.value.span()), nested(missing, change.value)});
    } else {
      change_to(found.value).added.push_back(child_text(missing[0], nested(missing.subspan(1), change.value)));
    }
  }
  for (const auto& [index, change] : containers) ContainerEditor(change.container, fix, builder).apply(change);
}

}  // namespace vertexlint::detail
