// The files under cases/released are as each release wrote them, and never change.
#include "../support/testing.hpp"

TEST_CASE("documents that a release wrote open whole") {
  const std::string folder = "tests/cases/released/version-1/";
  for (const char* name : {"every-member.json", "import-gltf.json", "import-webgl.json", "plan.json"}) {
    const std::string text = project_file(folder + name);
    const vl::Document document =
        vl::read_document({name, text}, with_files({{"mesh.wgsl", project_file(folder + "mesh.wgsl")}}));
    INFO(name << '\n' << document.report);
    CHECK(document.report.diagnostics.empty());
    const Json stored = Json::parse(text);
    CHECK(stored == Json::parse(stored.contains("pipelines") ? vl::write_document(document.pipelines)
                                                             : vl::write_document(document.pipelines.at(0))));
  }
}
