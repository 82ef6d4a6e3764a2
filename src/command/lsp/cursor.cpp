#include "cursor.hpp"

#include <fmt/format.h>

#include "../../core/text/utf8.hpp"
#include "../../tools/editor/inspect.hpp"

namespace vertexlint::command::lsp {
namespace {

/// A hover has room for no more, and each costs a reading of the document.
constexpr std::size_t max_documents_shown = 4;
constexpr std::size_t max_documents_read = 200;

UnderCursor look_at_document(const Project& project, const ProjectFile& file, std::size_t offset) {
  const Source source{file.path, file.text};
  const AttributeInfo attribute = attribute_at(source, offset, project.options()).value_or(AttributeInfo());
  return {attribute.location, attribute.description, attribute.input,
          detail::layout_at(source, offset, project.options())};
}

/// Says what the documents feed to a vertex input, and takes the map of the first layout that has it.
std::string describe_feeds(const Project& project, const ProjectFile& file, const Location& input,
                           std::optional<ByteMap>& map) {
  const auto is_input = [&](const Location& place) {
    return place.offset == input.offset && project.is_in(place.file, file);
  };
  const std::set<std::string> uris = project.documents_naming(file);
  std::string text;
  std::size_t read = 0;
  std::size_t shown = 0;
  for (const std::string& uri : uris) {
    if (shown == max_documents_shown || read == max_documents_read)
      return fmt::format("{}\n\n{} more documents name this file", text, uris.size() - read);
    ++read;
    const ProjectFile& document = project.at(uri);
    const std::string json = project.text_of(document);
    const auto feed = detail::attribute_feeding({document.path, json}, is_input, project.options());
    if (!feed) continue;
    if (shown++ == 0) map = detail::layout_at({document.path, json}, feed->location.offset, project.options());
    text +=
        fmt::format("\n\nfed in {}:{} by\n{}", detail::printable(document.path.substr(document.path.rfind('/') + 1)),
                    feed->location.line, feed->description);
  }
  if (shown > 0) return text;
  return uris.empty() ? "\n\nno pipeline document names this file" : "\n\nno attribute feeds it";
}

}  // namespace

UnderCursor look_at(const Project& project, const ProjectFile& file, std::size_t offset) {
  if (file.kind == FileKind::document) return file.is_ours ? look_at_document(project, file, offset) : UnderCursor();
  const auto is_here = [&](const Location& place) { return project.is_in(place.file, file); };
  for (const ShaderModule& module : file.shaders) {
    std::optional<detail::ShaderItem> item = detail::shader_item_at(module, is_here, offset);
    if (!item) continue;
    UnderCursor found{.place = item->place, .description = item->description, .map = item->map};
    if (item->vertex_input) {
      const std::string feeds = describe_feeds(project, file, *item->vertex_input, found.map);
      if (!found.description.empty()) found.description += feeds;
    }
    return found;
  }
  return {};
}

}  // namespace vertexlint::command::lsp
