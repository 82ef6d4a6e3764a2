// The files under cases/released are as each release wrote them, and never change.
#include <filesystem>

#include "../support/testing.hpp"

TEST_CASE("documents that a release wrote open whole") {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(SOURCE_FOLDER "/tests/cases/released")) {
    if (entry.path().extension() != ".json") continue;
    const std::string path = entry.path().lexically_relative(SOURCE_FOLDER).generic_string();
    const std::string text = project_file(path);
    const vl::Document document = vl::read_document(
        {path, text}, {.load_shader = [](const std::string& shader) { return vl::ShaderText{project_file(shader)}; },
                       .levels = vl::Levels::strict(),
                       .buffer_file_size = [](const std::string& file) { return project_file(file).size(); }});
    INFO(path << '\n' << document.report);
    CHECK(document.report.diagnostics.empty());
    const Json stored = Json::parse(text);
    CHECK(stored == Json::parse(stored.contains("pipelines") ? vl::write_document(document.pipelines)
                                                             : vl::write_document(document.pipelines.at(0))));
    ++count;
  }
  CHECK(count == 9);
}
