#include "recorder.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "../core/model/module_data.hpp"
#include "../core/text/utf8.hpp"
#include "vertexlint/document.hpp"

namespace vertexlint::detail::watch {
namespace {

namespace fs = std::filesystem;

/// Tells a recorded shader from the source that it came from, and so a recorded document from any other.
constexpr std::string_view shader_ending = ".recorded.wgsl";

/// Only letters, digits and dashes are kept, so no label leads out of the folder, and a dot is free for our own use.
std::string file_name_for(std::string_view label) {
  std::string name;
  for (const char c : label.substr(0, 100)) {
    const bool is_plain =
        (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || (c == '-' && !name.empty());
    name += is_plain ? c : '_';
  }
  return name.empty() ? "pipeline" : name;
}

std::string_view code_of(const Stage& stage) { return detail::data_of(*stage.module).files()[0].text; }

std::vector<Stage*> stages_with_code(Pipeline& pipeline) {
  std::vector<Stage*> stages;
  for (Stage* stage : {&pipeline.vertex, pipeline.fragment ? &*pipeline.fragment : nullptr,
                       pipeline.compute ? &*pipeline.compute : nullptr}) {
    if (stage != nullptr && stage->module) stages.push_back(stage);
  }
  return stages;
}

/// A recorded document names its recorded shaders, or is whole and has none.
bool may_replace(const fs::path& document) {
  std::ostringstream text;
  text << std::ifstream(document, std::ios::binary).rdbuf();
  const auto has = [old = text.str()](std::string_view part) { return old.find(part) != std::string::npos; };
  return text.str().empty() || has(shader_ending) || (has("\"complete\": true") && !has("\"module\""));
}

std::string write_file(const fs::path& path, std::string_view text) {
  // A link is replaced, and never written through.
  std::error_code error;
  fs::create_directories(path.parent_path(), error);
  if (!fs::is_directory(fs::symlink_status(path, error))) fs::remove(path, error);
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  return file ? "" : fmt::format("{} could not be written", printable(path.string()));
}

}  // namespace

std::string Recorder::add(Pipeline pipeline) {
  std::string contents = write_document(pipeline);
  for (const Stage* stage : stages_with_code(pipeline))
    contents += fmt::format("{:016x}", std::hash<std::string_view>()(code_of(*stage)));
  const std::string name = file_name_for(pipeline.label);
  auto& namesakes = pipelines_[name];
  const auto [kept, is_new] = namesakes.emplace(std::move(contents), std::move(pipeline));
  return is_new ? write(name, namesakes.size() - 1, kept->second) : "";
}

std::string Recorder::finish() const {
  for (const auto& [name, namesakes] : pipelines_) {
    std::size_t index = 0;
    for (const auto& [contents, pipeline] : namesakes) {
      if (std::string problem = namesakes.size() == 1 ? "" : write(name, index++, pipeline); !problem.empty())
        return problem;
    }
  }
  return {};
}

std::string Recorder::write(const std::string& label, std::size_t index, Pipeline pipeline) const {
  const std::string name = index == 0 ? label : fmt::format("{}.{}", label, index + 1);
  const fs::path document = folder_ / (name + ".pipeline.json");
  if (!may_replace(document))
    return fmt::format("{} is not replaced, since it was not recorded", printable(document.string()));
  const std::vector<Stage*> stages = stages_with_code(pipeline);
  std::error_code ignored;
  fs::remove(folder_ / fmt::format("{}.fragment{}", name, shader_ending), ignored);
  for (Stage* stage : stages) {
    const bool is_second = code_of(*stage) != code_of(*stages[0]);
    stage->files = {fmt::format("{}{}{}", name, is_second ? ".fragment" : "", shader_ending)};
    if (stage != stages[0] && !is_second) continue;
    if (std::string problem = write_file(folder_ / stage->files[0], code_of(*stage)); !problem.empty()) return problem;
  }
  return write_file(document, write_document(pipeline));
}

}  // namespace vertexlint::detail::watch
