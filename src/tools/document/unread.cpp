#include "unread.hpp"

#include <fmt/format.h>

#include <set>

#include "../../core/words/describe.hpp"
#include "align.hpp"

namespace vertexlint::detail {
namespace {

using json::Json;
using json::Value;

Json copy_of(Value value) { return Json::parse(value.text(), nullptr, false, true); }

/// A format that could not be read is written as a string with nothing in it.
bool is_blank(const Json& value) { return value.is_string() && value.get_ref<const std::string&>().empty(); }

/// Whether a value of this pipeline's text was left unread.
class UnreadFinder {
 public:
  explicit UnreadFinder(const ParsedPipeline& parsed) : parsed_(parsed) {
    for (const Value member : parsed.unknown_members) unknown_.insert(member.index());
  }

  /// In a short form, the root is the vertex state or the buffer too, so the walk goes by pointers of the full form.
  Json extras_at(const std::string& pointer, const Json& written) {
    const Descent found = parsed_.descend(pointer);
    Json extras;
    // A short form lacks the steps above what it holds, so the walk goes on past a value that is missing.
    const bool is_object = found.missing.empty() && found.value.is(json::Type::object);
    for (const Value member : is_object ? found.value : Value()) {
      const std::string key(member.key().string());
      if (unknown_.erase(member.index()) != 0 ||
          (key == "format" && written.is_object() && is_blank(written.value(key, Json()))))
        extras[key] = copy_of(member);
      else if (member.is(json::Type::object) && !written.contains(key) && key.find('/') == std::string::npos)
        keep(extras, key, extras_at(fmt::format("{}/{}", pointer, key), Json()));
    }
    if (!written.is_structured()) return extras;
    for (const auto& [key, child] : written.items()) {
      if (child.is_structured()) keep(extras, key, extras_at(fmt::format("{}/{}", pointer, key), child));
    }
    return extras;
  }

 private:
  static void keep(Json& extras, const std::string& key, Json inner) {
    if (!inner.is_null()) extras[key] = std::move(inner);
  }

  const ParsedPipeline& parsed_;
  std::set<std::uint32_t> unknown_;
};

/// The extras of an array are an object, by the index that each item had.
void graft(const Json& extras, const Json& as_read, Json& now) {
  if (now.is_array() && as_read.is_array()) {
    const std::vector<std::size_t> origins = origins_of(as_read, now);
    for (std::size_t index = 0; index < now.size(); ++index) {
      const auto own = extras.find(std::to_string(origins[index]));
      if (own != extras.end()) graft(*own, as_read[origins[index]], now[index]);
    }
  }
  if (!now.is_object() || !extras.is_object()) return;
  for (const auto& [key, extra] : extras.items()) {
    const bool was_written = as_read.contains(key);
    if (now.contains(key) ? is_blank(now[key]) : !was_written) {
      now[key] = extra;
    } else if (now.contains(key)) {
      graft(extra, was_written ? as_read[key] : Json(), now[key]);
    }
  }
}

bool has_unknown_format(BufferLayouts buffers) {
  for (const VertexBufferLayout& buffer : buffers) {
    for (const VertexAttribute& attribute : buffer.attributes) {
      if (attribute.format == VertexFormat::undefined) return true;
    }
  }
  return false;
}

}  // namespace

std::shared_ptr<const Unread> unread_in(const ParsedPipeline& parsed) {
  const Value root = parsed.document;
  const bool has_extras = !parsed.unknown_members.empty() || has_unknown_format(parsed.pipeline.buffers) ||
                          has_unknown_format(parsed.pipeline.data);
  if (!has_extras && !root["$schema"]) return nullptr;
  auto unread = std::make_shared<Unread>();
  if (root["$schema"]) unread->schema = copy_of(root["$schema"]);
  if (!has_extras) return unread;
  unread->as_read = write_pipeline(parsed.pipeline);
  unread->extras = UnreadFinder(parsed).extras_at({}, unread->as_read);
  return unread;
}

void restore(const Unread& unread, Json& pipeline) { graft(unread.extras, unread.as_read, pipeline); }

}  // namespace vertexlint::detail
