#include <fmt/format.h>

#include <algorithm>

#include "../json/parse.hpp"
#include "align.hpp"
#include "keys.hpp"
#include "state_edits.hpp"
#include "unread.hpp"
#include "vertexlint/core/fix.hpp"
#include "vertexlint/editor.hpp"
#include "walk.hpp"

/// Saves edited pipelines as changes to their document's text, so that whatever was not edited stays as it was typed.
namespace vertexlint {
namespace detail {
namespace {

using json::Json;
using json::Value;

/// One change, at a pointer into the text as it stands when its turn comes.
struct TextChange {
  enum class Kind : std::uint8_t { replace, remove, append, insert_before };
  Kind kind;
  std::string pointer;
  Json value{};
  std::string key{};  ///< Of what is appended to an object.
};

/// Works out the changes to one pipeline. Those within the items of an array come before any that moves the items.
class Differ {
 public:
  Differ(const ParsedPipeline& parsed, std::vector<TextChange>& changes) : parsed_(parsed), changes_(changes) {}

  /// `pointer` is one of the full form.
  void compare(const std::string& pointer, const Json& before, const Json& after) {
    if (before == after) return;
    const Descent found = parsed_.descend(pointer);
    if (pointer == "/vertex/buffers" && parsed_.only_buffer) return compare(pointer + "/0", before[0], after[0]);
    const bool is_short_form = pointer.empty() || pointer == "/vertex";
    const bool is_object = is_short_form || (found.missing.empty() && found.value.is(json::Type::object));
    if (before.is_object() && after.is_object() && is_object) return compare_members(pointer, before, after);
    if (!found.missing.empty()) return add_member(found, after);
    if (before.is_array() && after.is_array() && found.value.is(json::Type::array) &&
        found.value.size() == before.size())
      return compare_items(pointer, found.value, before, after);
    changes_.push_back({TextChange::Kind::replace, pointers_.of(found.value), after});
  }

 private:
  void add_member(const Descent& found, Json value) {
    for (std::size_t step = found.missing.size(); step-- > 1;) value = Json{{found.missing[step], std::move(value)}};
    changes_.push_back({TextChange::Kind::append, pointers_.of(found.value), std::move(value), found.missing[0]});
  }

  void compare_members(const std::string& pointer, const Json& before, const Json& after) {
    for (const auto& [key, value] : after.items())
      compare(fmt::format("{}/{}", pointer, key), before.value(key, Json()), value);
    for (const auto& [key, value] : before.items()) {
      const Descent found = parsed_.descend(fmt::format("{}/{}", pointer, key));
      if (after.contains(key) || !found.missing.empty()) continue;
      // These are written only while they differ from the defaults, so they may hold a comment or an explicit default.
      if (key == "primitive" || key == "multisample") {
        compare_members(fmt::format("{}/{}", pointer, key), value, Json::object());
      } else {
        changes_.push_back({TextChange::Kind::remove, pointers_.of(found.value)});
      }
    }
  }

  void compare_items(const std::string& pointer, Value list, const Json& before, const Json& after) {
    const std::vector<std::size_t> origins = origins_of(before, after);
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (origins[index] != none)
        compare(fmt::format("{}/{}", pointer, origins[index]), before[origins[index]], after[index]);
    }
    rearrange(pointers_.of(list), before.size(), origins, after);
  }

  /// Removes the items that are no origin of any, and then adds those that have none.
  void rearrange(const std::string& list, std::size_t count, const std::vector<std::size_t>& origins,
                 const Json& after) {
    std::size_t left = count;
    for (std::size_t index = count; index-- > 0;) {
      if (std::find(origins.begin(), origins.end(), index) != origins.end()) continue;
      changes_.push_back({TextChange::Kind::remove, fmt::format("{}/{}", list, index)});
      --left;
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      if (origins[index] != none) continue;
      changes_.push_back(index == left++ ? TextChange{TextChange::Kind::append, list, after[index]}
                                         : TextChange{TextChange::Kind::insert_before,
                                                      fmt::format("{}/{}", list, index), after[index]});
    }
  }

  const ParsedPipeline& parsed_;
  std::vector<TextChange>& changes_;
  json::Pointers pointers_;
};

/// A value on the lines of the text around `at`: with its indentation and its line breaks.
std::string spelled_at(const Json& value, std::string_view text, std::size_t at, std::size_t deeper) {
  const std::size_t line = text.rfind('\n', at) + 1;
  std::string spelled = json::indented(value, text.find_first_not_of(" \t", line) - line + deeper);
  for (std::size_t end = 0;
       text.find("\r\n") != std::string_view::npos && (end = spelled.find('\n', end)) != std::string::npos; end += 2)
    spelled.insert(end, 1, '\r');
  return spelled;
}

std::string with_change(const std::string& text, const TextChange& change) {
  const SourceFile file{{}, text};
  ReportBuilder builder({}, {});
  json::Tree tree;
  const Value root = json::parse(file, max_text_size, tree, builder);
  if (!root) return text;
  const Value value = root.descend(change.pointer);
  const std::size_t begin = value.span().begin;
  const std::string spelled = spelled_at(change.value, text, begin, change.kind == TextChange::Kind::append ? 2 : 0);
  Fix fix;
  if (change.kind == TextChange::Kind::remove) {
    add_removal(fix, root.descend(change.pointer.substr(0, change.pointer.rfind('/'))), value, builder);
  } else if (change.kind == TextChange::Kind::insert_before) {
    const std::size_t before = text.find_last_not_of(" \t\r\n", begin - 1) + 1;
    fix.edits = {{builder.locate({&file, begin, begin}), spelled + ',' + text.substr(before, begin - before)}};
  } else if (change.kind == TextChange::Kind::append && !value.is(json::Type::null)) {
    add_appending(fix, value, value.is(json::Type::object) ? json::one_line(change.key) + ": " + spelled : spelled,
                  builder);
  } else {
    fix.edits = {{builder.locate(value.span()),
                  change.key.empty() ? spelled : spelled_at(Json{{change.key, change.value}}, text, begin, 0)}};
  }
  return apply_fix(fix, text);
}

/// A bare list has no room for a member, and a bare buffer none for another. The text is the same if there is room.
std::string with_room_for(const ParsedPipeline& parsed, const Json& before, Json after, std::string text) {
  const Span span = parsed.root.span();
  const bool changes_count = parsed.only_buffer && after["vertex"]["buffers"].size() != 1;
  after["vertex"]["buffers"] = before.value("vertex", Json::object()).value("buffers", Json());
  if (!changes_count &&
      (parsed.root.is(json::Type::array) ? after == before
                                         : !parsed.only_buffer || after["vertex"] == before["vertex"]))
    return text;
  // The members that are the document's own, and not the buffer's, move out with the new root.
  std::string own;
  std::vector<std::string> moved;
  for (const Value member : parsed.only_buffer ? parsed.root : Value()) {
    const std::string_view key = member.key().string();
    if (std::find(std::begin(keys::buffer), std::end(keys::buffer), key) != std::end(keys::buffer)) continue;
    own += fmt::format("{}: {}, ", member.key().text(), member.text());
    moved.emplace_back(key);
  }
  text.insert(span.end, parsed.only_buffer ? "]}" : "}")
      .insert(span.begin, fmt::format("{{{}\"buffers\": {}", own, parsed.only_buffer ? "[" : ""));
  for (const std::string& key : moved)
    text = with_change(
        text, {TextChange::Kind::remove, fmt::format("{}/buffers/0/{}", json::Pointers().of(parsed.root), key)});
  return text;
}

std::string saved_text(Source source, const Json& after, const DocumentOptions& options) {
  Json before = Json::array();
  walk_document(source, options,
                [&](const ParsedPipeline& parsed, const Options& /*checked*/, json::Fields& /*fields*/) {
                  Pipeline pipeline = parsed.pipeline;
                  pipeline.unread = unread_in(parsed);
                  before.push_back(write_pipeline(pipeline));
                });
  const std::vector<std::size_t> origins = origins_of(before, after);
  std::string text(source.text);
  std::string roomier = text;
  std::vector<TextChange> changes;
  std::vector<TextChange> removals;
  std::size_t index = 0;
  bool is_list = false;
  walk_document(source, options,
                [&](const ParsedPipeline& parsed, const Options& /*checked*/, json::Fields& /*fields*/) {
                  is_list = parsed.root.index() != parsed.document.index();
                  const auto edited =
                      static_cast<std::size_t>(std::find(origins.begin(), origins.end(), index) - origins.begin());
                  if (edited == origins.size()) {
                    removals.insert(removals.begin(), {TextChange::Kind::remove, json::Pointers().of(parsed.root)});
                  } else if (before[index] != after[edited] && roomier == text) {
                    roomier = with_room_for(parsed, before[index], after[edited], text);
                    if (roomier == text) Differ(parsed, changes).compare({}, before[index], after[edited]);
                  }
                  ++index;
                });
  if (roomier != text) return saved_text({source.name, roomier}, after, options);
  if (!is_list && after.size() != before.size())
    return json::pretty(after.size() == 1 ? after[0] : Json{{"pipelines", after}});
  changes.insert(changes.end(), removals.begin(), removals.end());
  for (std::size_t added = 0; added < after.size(); ++added) {
    if (origins[added] == none) changes.push_back({TextChange::Kind::append, "/pipelines", after[added]});
  }
  for (const TextChange& change : changes) text = with_change(text, change);
  return text;
}

}  // namespace
}  // namespace detail

Fix edits_for(std::span<const Pipeline> edited, Source source, const DocumentOptions& options) {
  const std::string_view old = source.text;
  detail::json::Json after = detail::json::Json::array();
  for (const Pipeline& pipeline : edited) after.push_back(detail::write_pipeline(pipeline));
  const std::string saved = detail::saved_text(source, after, options);
  Fix fix{"Save the pipelines"};
  if (saved == old) return fix;
  // One edit, of whole lines, from the first that differs to the last.
  const auto same_start =
      static_cast<std::size_t>(std::mismatch(old.begin(), old.end(), saved.begin(), saved.end()).first - old.begin());
  const std::size_t begin = same_start == 0 ? 0 : old.rfind('\n', same_start - 1) + 1;
  std::size_t tail = 0;
  while (begin + tail < std::min(old.size(), saved.size()) &&
         old[old.size() - 1 - tail] == saved[saved.size() - 1 - tail])
    ++tail;
  while (tail > 0 && (tail == old.size() || old[old.size() - tail - 1] != '\n')) --tail;
  const detail::SourceFile file{std::string(source.name), old};
  fix.edits = {{detail::locate({&file, begin, old.size() - tail}), saved.substr(begin, saved.size() - tail - begin)}};
  return fix;
}

}  // namespace vertexlint
