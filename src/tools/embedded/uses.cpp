#include <algorithm>
#include <map>
#include <set>

#include "strings.hpp"
#include "syntax.hpp"

namespace vertexlint::detail::embedded {
namespace {

class UseFinder {
 public:
  UseFinder(const Tokens& tokens, std::vector<FoundString>& strings) : tokens_(tokens), strings_(strings) {
    for (FoundString& found : strings) latest_.emplace(found.name, &found);
  }

  void run() {
    auto next = strings_.begin();
    for (std::uint32_t at = 0; at < tokens_.size(); ++at) {
      for (; next != strings_.end() && next->begin <= tokens_[at].begin; ++next) latest_[next->name] = &*next;
      if (tokens_.kind(at) == TokenKind::word) note_use(at);
      if (tokens_.language == Language::rust && is_literal(tokens_.kind(at)) && is_format(tokens_, at))
        note_captures(tokens_.spelling(at));
    }
  }

 private:
  void note_use(std::uint32_t at) {
    const auto named = latest_.find(tokens_.spelling(at));
    if (named == latest_.end()) return;
    FoundString& found = *named->second;
    found.is_combined = found.is_combined || is_combined_at(tokens_, {at, at + 1});
    found.is_in_table = found.is_in_table || is_in_table(tokens_, {operand_before(tokens_, at + 1), at + 1});
    if (found.unfinished != Unfinished::no) return;

    // A name that is changed before this string is assigned to it is another variable.
    const bool is_edited = found.end <= tokens_[at].begin && (is_changed_in_place(at) || is_made_from_itself(at));
    const bool formats = tokens_.is(at + 1, ",") && is_format(tokens_, at) && has_placeholder(found);
    if (!is_edited && !formats) return;
    found.unfinished = is_edited ? Unfinished::edited : Unfinished::formatted;
    found.cause = {tokens_[at].begin, tokens_[at].end};
    found.is_shader = has_entry_point(found.value.text, false);
  }

  /// As in `s += x`, `s.insert(0, x)`, `s[9] = x`, `strcat(s, x)` and `f(&mut s)`.
  bool is_changed_in_place(std::uint32_t at) const {
    if (tokens_.is_in(at + 1, " . -> ")) {
      return (tokens_.language == Language::c && tokens_.is(at + 2, "replace")) ||
             tokens_.is_in(at + 2,
                           " append insert erase assign resize push_back pop_back push push_str insert_str "
                           "replace_range truncate remove retain drain extend ");
    }
    if (tokens_.is(at + 1, "[") && !is_declared(tokens_, at)) return tokens_.is(tokens_[at + 1].partner + 1, "=");
    if (tokens_.is(at - 1, "(") && tokens_.is(at + 1, ","))
      return tokens_.is_in(callee_of(tokens_, at - 1),
                           " strcat strncat strlcat replace_all replace_first write writeln ");
    return tokens_.is(at + 1, "+=") || (tokens_.is(at - 1, "mut") && tokens_.is(at - 2, "&"));
  }

  /// As in `s = s.replace(a, b)`. A new variable of the same name may as well hold the compiled module, so it counts
  /// only if it is seen to join or to edit the text.
  bool is_made_from_itself(std::uint32_t name) const {
    if (!tokens_.is(name + 1, "=")) return false;
    const std::string_view spelling = tokens_.spelling(name);
    for (std::uint32_t at = name + 2; at < name + reach && !ends_statement(at, tokens_[name].parent); ++at) {
      if (tokens_.is(at, spelling) && owner_of(at) == owner_of(name))
        return !is_declared(tokens_, name) || is_combined_at(tokens_, {at, at + 1});
      if (tokens_.language == Language::rust && is_literal(tokens_.kind(at)) &&
          tokens_.spelling(at).find('{' + std::string(spelling) + '}') != std::string_view::npos) {
        return true;
      }
    }
    return false;
  }

  /// The `a` of `a.b`, or nothing for a plain variable.
  std::string_view owner_of(std::uint32_t at) const {
    return tokens_.is_in(at - 1, " . -> ") ? tokens_.spelling(at - 2) : "";
  }

  /// JavaScript needs no semicolon, so a word that follows an operand starts a statement too.
  bool ends_statement(std::uint32_t at, std::uint32_t parent) const {
    if (at >= tokens_.size() || at == tokens_[parent].partner) return true;
    if (tokens_[at].parent != parent) return false;
    const bool follows_operand =
        is_identifier(tokens_, at - 1) || is_literal(tokens_.kind(at - 1)) || tokens_[at - 1].partner < at;
    return tokens_.is_in(at, " ; , ") ||
           (tokens_.language == Language::javascript && tokens_.kind(at) == TokenKind::word && follows_operand);
  }

  bool has_placeholder(const FoundString& found) {
    return asked_.insert(&found).second &&
           (found.value.text.find('%') != std::string::npos || found.value.text.find("{{") != std::string::npos);
  }

  /// Rust's `format!("{COMMON}{MAIN}")` names its arguments in its text.
  void note_captures(std::string_view format) {
    for (std::size_t open = format.find('{'); open != std::string_view::npos; open = format.find('{', open + 1)) {
      const std::string_view rest = format.substr(open + 1);
      const auto size = std::find_if_not(rest.begin(), rest.end(), is_word_byte) - rest.begin();
      const auto named = latest_.find(rest.substr(0, static_cast<std::size_t>(size)));
      if (size > 0 && named != latest_.end()) named->second->is_combined = true;
    }
  }

  const Tokens& tokens_;
  std::vector<FoundString>& strings_;
  /// The last string so far that each name was given, or else its first: C may use a name before it defines it.
  std::map<std::string_view, FoundString*> latest_;
  std::set<const FoundString*> asked_;  ///< Each is searched for placeholders once.
};

}  // namespace

void note_uses(const Tokens& tokens, std::vector<FoundString>& strings) {
  if (!strings.empty()) UseFinder(tokens, strings).run();
}

}  // namespace vertexlint::detail::embedded
