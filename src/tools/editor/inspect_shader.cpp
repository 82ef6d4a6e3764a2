#include <fmt/format.h>

#include "../../core/model/module_data.hpp"
#include "../../core/shader/part.hpp"
#include "../../core/text/utf8.hpp"
#include "../../core/text/words.hpp"
#include "../paths/file_names.hpp"
#include "inspect.hpp"

namespace vertexlint::detail {
namespace {

/// A place in a module's joined text, with the identifier that is there, if any.
struct ModuleCursor {
  std::uint32_t offset = 0;
  std::string_view word{};
  SourceRange word_range{};

  bool is_in(SourceRange range) const { return range.begin <= offset && offset < range.end; }
};

/// A string's escapes shift its bytes against those of the file that spells it, so this searches by `locate`.
std::optional<ModuleCursor> cursor_in(const ShaderModule& module, const PlaceTest& is_in_file, std::size_t offset) {
  std::size_t start = 0;
  for (const SourceFile& part : data_of(module).files()) {
    const std::string_view text = part.text;
    const Location whole = locate({&part, 0, text.size()});
    if (!is_in_file(whole) || offset < whole.offset || offset >= whole.end_offset) {
      start += text.size() + 1;
      continue;
    }
    const char* found = std::partition_point(text.data(), text.data() + text.size(), [&](const char& byte) {
      const auto index = static_cast<std::size_t>(&byte - text.data());
      return locate({&part, index, index + 1}).end_offset <= offset;
    });
    const auto at = static_cast<std::size_t>(found - text.data());
    std::size_t begin = at;
    std::size_t end = at;
    while (end < text.size() && is_word_byte(text[end])) ++end;
    while (end > at && begin > 0 && is_word_byte(text[begin - 1])) --begin;
    const bool is_member_access = begin > 0 && text[begin - 1] == '.';
    const auto joined = [&](std::size_t index) { return static_cast<std::uint32_t>(start + index); };
    return {{joined(at), is_member_access ? "" : text.substr(begin, end - begin), {joined(begin), joined(end)}}};
  }
  return std::nullopt;
}

std::string describe_member(const ShaderStruct& type, std::size_t index) {
  const ShaderMember& member = type.members[index];
  const std::uint64_t before =
      index == 0 ? 0 : member.offset - type.members[index - 1].offset - type.members[index - 1].size;
  const std::uint64_t next = index + 1 < type.members.size() ? type.members[index + 1].offset : type.size;
  const std::uint64_t after = member.runtime_sized ? 0 : next - member.offset - member.size;
  std::string text = fmt::format("{}: {}\noffset {}, size {}{}, aligned to {}", printable(member.name, 60),
                                 printable(member.type_name, 60), member.offset, member.size,
                                 member.runtime_sized ? " for each element" : "", member.align);
  if (before > 0) text += fmt::format("\n{} of padding before it", counted(before, "byte"));
  if (after > 0) text += fmt::format("\n{} of padding after it", counted(after, "byte"));
  return before + after == 0 ? text + "\nno padding" : text;
}

/// The struct that the cursor is in, and the member if it is on one.
std::optional<ShaderItem> in_struct(const ShaderModule& module, const ModuleCursor& cursor) {
  for (const ShaderStruct& type : module.structs()) {
    if (type.members.empty() || !cursor.is_in({type.range.begin, type.members[type.members.size() - 1].range.end + 2}))
      continue;
    ShaderItem item{.map = map_bytes(type)};
    for (std::size_t index = 0; index < type.members.size(); ++index) {
      if (!cursor.is_in(type.members[index].range)) continue;
      item.place = module.locate(type.members[index].range);
      item.description = describe_member(type, index);
    }
    return item;
  }
  return std::nullopt;
}

}  // namespace

std::optional<ShaderItem> shader_item_at(const ShaderModule& module, const PlaceTest& is_in_file, std::size_t offset) {
  const std::optional<ModuleCursor> cursor = cursor_in(module, is_in_file, offset);
  if (!cursor) return std::nullopt;
  for (const EntryPoint& entry : module.entry_points()) {
    for (const ShaderVariable& input : entry.stage == ShaderStage::vertex ? entry.inputs : View<ShaderVariable>()) {
      if (!cursor->is_in(input.range)) continue;
      const Location place = module.locate(input.range);
      return {{.place = place,
               .description = fmt::format("vertex input {}: {}", printable(input.name, 60), name(input.type)),
               .vertex_input = place}};
    }
  }

  // A member may be called as a variable is, so within a struct only the names of structs stand for their types.
  std::optional<ShaderItem> member = in_struct(module, *cursor);
  const ShaderStruct named = module.type(cursor->word);
  const bool is_own_name = member && member->place.offset == module.locate(cursor->word_range).offset;
  if (named.members.empty() || !named.origin.readable || (is_own_name && !member->description.empty())) return member;
  ShaderItem item{.place = module.locate(cursor->word_range), .map = map_bytes(named)};
  item.description = to_string(*item.map);
  item.description.pop_back();
  return item;
}

Report report_for_editor(const ShaderModule& module, const Levels& levels) {
  return needs_preprocessor(module) ? *report_as_part(module, levels) : module.report(levels);
}

}  // namespace vertexlint::detail
