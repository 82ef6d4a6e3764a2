#include "parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "../../core/text/utf8.hpp"
#include "data_uris.hpp"
#include "syntax.hpp"
#include "vertexlint/core/input_limits.hpp"

namespace vertexlint::detail::json {
namespace {

/// Keeps a tree under 400 MB. Only glTF JSON is large enough to get there.
constexpr std::size_t max_nodes = 24'000'000;

constexpr int number_overflow = 406;  ///< Among nlohmann_json's error ids.

void report(SyntaxFault fault, const SourceFile& file, ReportBuilder& builder) {
  const std::size_t size = fault.offset < file.text.size() ? decode_utf8(file.text.substr(fault.offset)).size : 0;
  builder.add(Rule::invalid_document, {&file, fault.offset, fault.offset + size}, std::move(fault.message),
              std::move(fault.help));
}

/// Takes nlohmann_json's events. They have no places, but each token starts at the first byte of substance after
/// the one before, and the parser has already vouched for its spelling.
class TreeBuilder {
 public:
  TreeBuilder(Tree& tree, ReportBuilder& builder, const Unread& unread, const WithoutDataUris& shortened)
      : tree_(tree),
        text_(tree.file->text),
        builder_(builder),
        unread_(unread),
        shortened_(shortened),
        cursor_(text_.starts_with(utf8_bom) ? utf8_bom.size() : 0) {}

  bool null() { return literal(Type::null, 4); }
  bool boolean(bool value) { return literal(Type::boolean, value ? 4 : 5); }
  bool number_integer(std::int64_t /*value*/) { return integer(); }
  bool number_unsigned(std::uint64_t /*value*/) { return integer(); }
  bool number_float(double /*value*/, const std::string& text) { return literal(Type::number, text.size()); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) { return open(Type::object); }
  bool start_array(std::size_t /*size*/) { return open(Type::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool string(const std::string& value) {
    const std::size_t begin = next_token();
    std::size_t close = begin + 1;
    while (text_[close] != '"') close += text_[close] == '\\' ? 2U : 1U;
    const bool escaped = close - begin - 1 != value.size();
    if (escaped && !skipping()) tree_.unescaped.emplace_hint(tree_.unescaped.end(), size(), value);
    return add(Type::string, begin, close + 1, escaped);
  }

  bool key(const std::string& name) {
    const bool added = string(name);
    after_key_ = true;
    skip_next_ = std::find(unread_.members.begin(), unread_.members.end(), name) != unread_.members.end();
    return added;
  }

  bool parse_error(std::size_t bytes_read, const std::string& /*token*/, const nlohmann::json::exception& error) {
    const Stop stop{cursor_, shortened_.original_offset(bytes_read), context(), error.id == number_overflow};
    report(explain_stop(text_, stop), *tree_.file, builder_);
    return false;
  }

 private:
  struct Open {
    std::uint32_t node;
    Type type;
    bool kept;
    bool skips_children;
  };

  std::uint32_t size() const { return static_cast<std::uint32_t>(tree_.nodes.size()); }
  bool skipping() const { return !open_.empty() && open_.back().skips_children; }

  Context context() const {
    if (open_.empty()) return size() == 0 ? Context::before_root : Context::after_root;
    if (after_key_) return Context::after_key;
    return open_.back().type == Type::object ? Context::object : Context::array;
  }

  std::size_t next_token() const {
    const std::size_t at = skip_blanks(text_, cursor_);
    return text_[at] == ',' || text_[at] == ':' ? skip_blanks(text_, at + 1) : at;
  }

  bool refuse(std::size_t at, std::string message) {
    builder_.add(Rule::input_limit, {tree_.file, at, at + 1}, std::move(message));
    return false;
  }

  bool add(Type type, std::size_t begin, std::size_t end, bool escaped = false) {
    cursor_ = end;
    after_key_ = skip_next_ = false;
    if (skipping()) return true;
    if (size() == max_nodes) return refuse(begin, fmt::format("the JSON has more than {} keys and values", max_nodes));
    tree_.nodes.push_back(
        {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end), size() + 1, type, escaped});
    return true;
  }

  bool literal(Type type, std::size_t length) {
    const std::size_t begin = next_token();
    return add(type, begin, begin + length);
  }

  bool integer() {
    const std::size_t begin = next_token();
    std::size_t end = text_[begin] == '-' ? begin + 1 : begin;
    const bool zero = text_[end++] == '0';
    while (!zero && end < text_.size() && text_[end] >= '0' && text_[end] <= '9') ++end;
    return add(Type::number, begin, end);
  }

  bool open(Type type) {
    if (open_.size() == max_nesting) {
      return refuse(next_token(), fmt::format("the JSON is nested more than {} levels deep", max_nesting));
    }
    const Open container{size(), type, !skipping(), skipping() || skip_next_};
    const bool added = literal(type, 1);
    open_.push_back(container);
    return added;
  }

  bool close() {
    cursor_ = next_token() + 1;
    const Open container = open_.back();
    open_.pop_back();
    if (!container.kept) return true;
    tree_.nodes[container.node].end = static_cast<std::uint32_t>(cursor_);
    tree_.nodes[container.node].next = size();
    return container.type == Type::array || settle_repeated_keys({tree_, container.node});
  }

  /// Returns false if there is one, and that is a fault.
  bool settle_repeated_keys(Value object) {
    keys_.clear();
    for (const Value member : object) keys_.emplace_back(member.key().string(), member.key());
    std::sort(keys_.begin(), keys_.end(), [](const auto& a, const auto& b) {
      if (a.first.size() != b.first.size()) return a.first.size() < b.first.size();
      return a.first != b.first ? a.first < b.first : a.second.span().begin < b.second.span().begin;
    });
    if (unread_.overridden_members) {
      for (std::size_t next = 1; next < keys_.size(); ++next) {
        if (keys_[next].first == keys_[next - 1].first) tree_.nodes[keys_[next - 1].second.index()].overridden = true;
      }
      return true;
    }
    const auto first =
        std::adjacent_find(keys_.begin(), keys_.end(), [](const auto& a, const auto& b) { return a.first == b.first; });
    if (first == keys_.end()) return true;

    // Close what is still open, so that the pointer can be worked out.
    for (const Open& container : open_) tree_.nodes[container.node].next = size();
    builder_.add(
        {.rule = Rule::invalid_document,
         .message = fmt::format("the key {} is repeated", quote(first->first)),
         .help = "keep one: JSON readers differ in which they take",
         .pointer = Pointers().of(first[1].second),
         .location = builder_.locate(first[1].second.span()),
         .related = {{.message = "it is first given here", .location = builder_.locate(first->second.span())}}});
    return false;
  }

  Tree& tree_;
  std::string_view text_;
  ReportBuilder& builder_;
  const Unread& unread_;
  const WithoutDataUris& shortened_;
  std::size_t cursor_;
  bool after_key_ = false;
  bool skip_next_ = false;
  std::vector<Open> open_;
  std::vector<std::pair<std::string_view, Value>> keys_;
};

}  // namespace

double Value::real() const { return nlohmann::json::parse(text(), nullptr, false).get<double>(); }

Value parse(const SourceFile& file, std::size_t max_size, Tree& tree, ReportBuilder& builder, const Unread& unread) {
  const std::string_view text = file.text;
  if (text.size() > max_size) {
    builder.add(Rule::input_limit, {}, fmt::format("the JSON is larger than {} MiB", max_size >> 20));
    return {};
  }
  if (std::optional<SyntaxFault> fault = explain_other_format(file.name, text)) {
    report(std::move(*fault), file, builder);
    return {};
  }
  if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
    report(explain_nul(text, nul), file, builder);
    return {};
  }
  tree.file = &file;
  const WithoutDataUris shortened = unread.data_uris ? WithoutDataUris(text) : WithoutDataUris();
  const std::string_view input = shortened.text().empty() ? text : shortened.text();
  TreeBuilder events(tree, builder, unread, shortened);
  const bool parsed = nlohmann::json::sax_parse(input.data(), input.data() + input.size(), &events,
                                                nlohmann::json::input_format_t::json,
                                                /*strict=*/true, /*ignore_comments=*/true);
  return parsed ? Value(tree, 0) : Value();
}

}  // namespace vertexlint::detail::json
