#include "fields.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "vertexlint/detail/base/names.hpp"

namespace vertexlint::detail::json {
namespace {

constexpr std::string_view type_names[] = {"null", "true or false", "a number", "a string", "an array", "an object"};

/// `"offset"`, or `element 2 of "buffers"`.
std::string subject_of(std::string_view pointer) {
  if (pointer.empty()) return "the root";
  const std::size_t slash = pointer.rfind('/');
  const std::string_view last = pointer.substr(slash + 1);
  if (last.empty() || last.find_first_not_of("0123456789") != std::string_view::npos) return quote(last);
  return fmt::format("element {} of {}", printable(last, 20), subject_of(pointer.substr(0, slash)));
}

/// Whether `text` looks like a number or a boolean, whichever `type` is.
bool is_literal_of(std::string_view text, Type type) {
  if (type == Type::boolean) return text == "true" || text == "false";
  return !text.empty() && text.find_first_not_of("0123456789+-.eE") == std::string_view::npos;
}

}  // namespace

template <class Words>
void Fields::refuse(Value value, Words words) {
  ++faults_;
  if (!builder.admit(Rule::invalid_document)) return;
  Diagnostic diagnostic{.rule = Rule::invalid_document};
  place(diagnostic, value);
  words(diagnostic);
  diagnostic.message.insert(0, subject_of(diagnostic.pointer) + ' ');
  builder.keep(std::move(diagnostic));
}

void Fields::fault(Value value, std::string message, std::string help) {
  ++faults_;
  report(Rule::invalid_document, value, std::move(message), std::move(help));
}

void Fields::report(Rule rule, Value value, std::string message, std::string help) {
  report({.rule = rule, .message = std::move(message), .help = std::move(help)}, value, {}, false);
}

void Fields::report(Diagnostic diagnostic, Value value, std::string_view replacement, bool safe) {
  if (!builder.admit(diagnostic.rule)) return;
  place(diagnostic, value);
  if (!replacement.empty()) {
    diagnostic.fixes.push_back({.title = "Change to " + quote(replacement),
                                .safe = safe,
                                .edits = {{*diagnostic.location, quote(replacement)}}});
  }
  builder.keep(std::move(diagnostic));
}

Value Fields::expect(Value value, Type type) {
  if (!value || value.is(type)) return value;
  refuse(value, [&](Diagnostic& diagnostic) {
    const bool quoted = value.is(Type::string) && (type == Type::number || type == Type::boolean);
    diagnostic.message = fmt::format(
        "must be {}, but is {}", name_in(type_names, type),
        quoted ? "the quoted string " + quote(value.string())
               : std::string(value.is(Type::boolean) || value.is(Type::number) ? printable(value.text(), 40)
                                                                               : name_in(type_names, value.type())));
    if (quoted && is_literal_of(value.string(), type)) diagnostic.help = "write the value without quotes";
  });
  return {};
}

Value Fields::required(Value object, std::string_view key, std::string_view what) {
  const Value member = object[key];
  if (object && !member) {
    refuse(object, [&](Diagnostic& diagnostic) {
      diagnostic.message = fmt::format("has no \"{}\", which {} needs", key, what);
    });
  }
  return member;
}

std::optional<Integer> Fields::bounded(Value value, std::uint64_t below_zero, std::uint64_t above_zero) {
  if (!expect(value, Type::number)) return std::nullopt;
  const Integer number = value.integer();
  if (number.whole && number.fits && number.magnitude <= (number.negative ? below_zero : above_zero)) return number;
  refuse(value, [&](Diagnostic& diagnostic) {
    std::string need =
        number.negative ? fmt::format("be at least -{}", below_zero) : fmt::format("be at most {}", above_zero);
    if (!number.whole) need = "be a whole number";
    if (number.negative && below_zero == 0) need = "not be negative";
    diagnostic.message = fmt::format("must {}, but is {}", need, printable(value.text(), 40));
  });
  return std::nullopt;
}

std::optional<std::size_t> Fields::index_in(Value value, Names names) {
  if (!expect(value, Type::string)) return std::nullopt;
  const auto found = std::find(names.begin(), names.end(), value.string());
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  refuse(value, [&](Diagnostic& diagnostic) {
    diagnostic.message = fmt::format("must be {}, but is {}", quoted_list(names, "or"), quote(value.string()));
    diagnostic.help = did_you_mean(value.string(), names);
  });
  return std::nullopt;
}

void Fields::check_keys(Value object, std::string_view what, std::initializer_list<Names> known) {
  for (const Value member : object) {
    const std::string_view key = member.key().string();
    const auto lists = [&](Names names) { return std::find(names.begin(), names.end(), key) != names.end(); };
    if (std::any_of(known.begin(), known.end(), lists)) continue;
    unknown_members.push_back(member);
    if (!builder.has_room(Rule::unknown_key)) {
      builder.admit(Rule::unknown_key);
      continue;
    }
    std::vector<std::string_view> names;
    for (const Names list : known) names.insert(names.end(), list.begin(), list.end());
    const std::string_view meant = nearest(key, names);
    report({.rule = Rule::unknown_key,
            .message = fmt::format("{} is not a member of {}, so it has no effect", quote(key), what),
            .help = meant.empty() ? "the members are " + quoted_list(names) : did_you_mean(key, names)},
           member.key(), object[meant] ? std::string_view() : meant, fold_name(key) == fold_name(meant));
  }
}

}  // namespace vertexlint::detail::json
