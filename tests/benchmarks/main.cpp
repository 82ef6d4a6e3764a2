// Runs the benchmarks, and then prints each against its peer. Only these ratios mean anything on another machine.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "files.hpp"

namespace {

struct Ratio {
  const char* numerator;
  const char* denominator;
  const char* target;
};

constexpr Ratio ratios[] = {
    {"is_valid/3", "read_fields/3", "at most 2.5"},
    {"is_valid/16", "read_fields/16", "at most 3.5"},
    {"is_valid_with_shader/3", "read_fields_with_shader/3", "at most 5"},
    {"is_valid_with_shader/16", "read_fields_with_shader/16", "at most 5"},
    {"wgpu_creation", "validate_descriptor", "at least 20"},
    {"wgsl_reflect_on_list", "read_list", "at least 100"},
    {"wgsl_reflect_on_list", "reflect_list", "at least 30"},
    {"wgpu_refusal", "validate_with_shader", "at least 10"},
    {"wgsl_reflect/10000", "read_wgsl/10000", "at least 100"},
    {"wgsl_reflect/50000", "read_wgsl/50000", "at least 100"},
    {"read_wgsl/50000", "scan_with_memchr/50000", "none"},
    {"recheck_document/50000", "dawn_compile/5000", "below 1"},
    {"check_one_document", "only_prints", "at most 1.5"},
    {"check_folder", "nlohmann_folder", "at most 2"},
    {"open_workspace", "check_folder", "at most 2"},
    {"type_in_workspace", "open_workspace", "about 1"},
    {"pipelines_watched", "pipelines_plain", "at most 1.1"},
    {"check_glb/1073741824", "check_glb/0", "1"},
    {"repack_floats", "copy_mesh", "at most 1.8"},
    {"repack_compact", "copy_mesh", "at most 1.8"},
    {"repack_skinned", "copy_skinned", "at most 2.2"},
    {"check_repacked", "copy_mesh", "none"},
    {"scale_attributes/100000", "scale_attributes/10000", "about 10"},
    {"scale_constants/100000", "scale_constants/10000", "about 10"},
    {"scale_primitives/100000", "scale_primitives/10000", "about 10"},
    {"scale_inline_modules/10000", "scale_inline_modules/1000", "about 10"},
    {"scale_faulty_documents/2000", "scale_faulty_documents/200", "about 10"},
    {"scale_source_strings/5000", "scale_source_strings/500", "about 10"},
    {"scale_open_documents/5000", "scale_open_documents/500", "about 10"},
    {"server_batch/500", "server_batch/1", "about 1"},
};

/// Keeps each benchmark's quickest repetition, which is the one that the rest of the machine disturbed least.
class Recorder : public benchmark::ConsoleReporter {
 public:
  Recorder() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    const auto seconds = [](const Run& run) {
      return run.GetAdjustedRealTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
    };
    const Run& best = *std::min_element(runs.begin(), runs.end(),
                                        [&](const Run& a, const Run& b) { return seconds(a) < seconds(b); });
    if (best.run_type != Run::RT_Iteration) return;
    ConsoleReporter::ReportRuns({best});
    const std::string& args = best.run_name.args;
    if (best.iterations > 0 && seconds(best) > 0)
      quickest[best.run_name.function_name + (args.empty() ? "" : '/' + args)] = seconds(best);
  }

  std::map<std::string, double> quickest;
};

}  // namespace

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  Recorder recorder;
  benchmark::RunSpecifiedBenchmarks(&recorder);
  std::filesystem::remove_all(scratch_folder());

  fmt::print("\n");
  for (const Ratio& ratio : ratios) {
    if (!recorder.quickest.contains(ratio.numerator) || !recorder.quickest.contains(ratio.denominator)) continue;
    fmt::print("{:>28} : {:28} {:8.2f}   target: {}\n", ratio.numerator, ratio.denominator,
               recorder.quickest[ratio.numerator] / recorder.quickest[ratio.denominator], ratio.target);
  }
}
