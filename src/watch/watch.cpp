#include "vertexlint/watch.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <mutex>
#include <unordered_map>

#include "../core/c/members.hpp"
#include "../core/c/report.hpp"
#include "../core/text/utf8.hpp"
#include "../core/text/words.hpp"
#include "../core/webgpu/translation.hpp"
#include "log.hpp"
#include "recorder.hpp"
#include "structs.hpp"
#include "vertexlint/detail/webgpu/watch_calls.hpp"
#include "vertexlint/watch.h"

namespace vertexlint {
namespace detail::watch {
namespace {

using webgpu::Object;
using webgpu::Request;

/// What is kept for a handle while the program holds it. Which part is set depends on its kind.
struct Remembered {
  std::size_t references = 1;
  std::optional<ShaderModule> module{};
  std::size_t structs_tied = 0;  ///< How many structs were being watched when the module was last held against them.
  Report struct_differences{};
  Owned<PipelineLayout> layout{};  ///< That of a bind group layout has the one group.
};

/// Every descriptor has its label in the same place.
std::string label_of(Object descriptor) {
  return std::string(descriptor.text(webgpu::RenderPipelineDescriptor_label).value_or(""));
}

std::string subject_named(std::string_view kind, const std::string& label) {
  return label.empty() ? fmt::format("a {} with no label", kind) : fmt::format("the {} {}", kind, quote(label));
}

class Watcher {
 public:
  Watcher() {
    std::error_code ignored;
    if (const char* folder = std::getenv("VERTEXLINT_RECORD"); folder != nullptr && *folder != '\0')
      recorder_.emplace(std::filesystem::absolute(folder, ignored));
  }

  Remembered* find(const void* handle) {
    const auto found = handles.find(handle);
    return found == handles.end() ? nullptr : &found->second;
  }

  /// An implementation may give a handle that the program already holds, for a descriptor that is the same.
  void remember(const void* handle, Remembered what) {
    if (const Remembered* held = find(handle)) what.references += held->references;
    if (handle != nullptr) handles.insert_or_assign(handle, std::move(what));
  }

  Options options_for(const Call& call) {
    auto known = devices.find(call.device);
    if (known == devices.end()) known = devices.emplace(call.device, call.describe_device(call.device)).first;
    return {.device = known->second, .levels = log.levels};
  }

  void tell(const Call& call, Report report, const std::string& subject) {
    log.tell(std::move(report), subject, [&] { return call.find_caller(call.return_address); });
  }

  void check_pipeline(const Call& call, Request::Kind kind, Object descriptor) {
    const bool computes = kind == Request::Kind::compute;
    const Object first = descriptor.inner(computes ? webgpu::ComputePipelineDescriptor_compute
                                                   : webgpu::RenderPipelineDescriptor_vertex);
    const Object second =
        computes ? Object(call.header, nullptr) : descriptor.follow(webgpu::RenderPipelineDescriptor_fragment);
    Remembered* const modules[] = {module_in(first), module_in(second)};
    Request request{call.header, kind, descriptor.address()};
    if (modules[0] != nullptr) request.vertex = StageSource::of(*modules[0]->module);
    if (modules[1] != nullptr) request.fragment = StageSource::of(*modules[1]->module);

    Options options = options_for(call);
    const void* const layout = descriptor.as<const void*>(webgpu::RenderPipelineDescriptor_layout);
    if (layout == nullptr) options.layout = auto_layout;
    if (const Remembered* known = find(layout); known != nullptr && !known->layout.empty())
      options.layout = known->layout[0];
    const webgpu::Translation translation(request, options);
    const std::string label = label_of(descriptor);
    const std::string subject = subject_named("pipeline", label);
    const std::vector<StructLayout> tied = structs.tie_slots(
        translation.buffers, options, modules[0] == nullptr ? nullptr : &*modules[0]->module, subject);
    options.structs = tied;

    Report report = webgpu::validate(request, translation, options);
    for (Remembered* module : modules) {
      if (module != nullptr) add_struct_differences(*module, subject, report);
    }
    const bool is_whole = modules[0] != nullptr && (!second || modules[1] != nullptr);
    ++(is_whole ? checked_ : unchecked_);
    mistaken_ += report.ok() ? 0U : 1U;
    tell(call, std::move(report), subject);
    if (recorder_) record(label, translation.buffers, options, {first, second}, computes);
  }

  bool finish() {
    std::vector<std::string_view> unused;
    std::size_t misfits = 0;
    for (const WatchedStructs::Watched& watched : structs.all()) {
      if (watched.is_tied) continue;
      if (watched.nearest.empty()) unused.push_back(watched.layout.name);
      misfits += watched.against_nearest.ok() ? 0U : 1U;
      log.tell(watched.against_nearest,
               fmt::format("{}, which is the nearest that {} came to fitting anything", watched.nearest,
                           quote(watched.layout.name)),
               [] { return std::string(); });
    }
    if (recorder_) log.fail(recorder_->finish());
    if (!unused.empty())
      Log::say(fmt::format("vertexlint: note: no pipeline seems to be meant for {}", quoted_list(unused)));
    if (const std::set<std::string>& slots = structs.untied_slots(); !slots.empty() && misfits == 0) {
      Log::say(
          fmt::format("vertexlint: note: no watched struct seems to be meant for {}{}, so a swap there may go unseen",
                      *slots.begin(), slots.size() == 1 ? "" : " or for " + counted(slots.size() - 1, "other buffer")));
    }
    Log::say(checked_ + unchecked_ == 0
                 ? "vertexlint: no pipeline was created, so nothing was checked"
                 : fmt::format("vertexlint: {} checked, {} with mistakes, {} not checked for want of WGSL{}",
                               counted(checked_, "pipeline"), mistaken_, unchecked_,
                               misfits == 0 ? "" : fmt::format("; {} fitted nothing", counted(misfits, "struct"))));
    return log.has_failed();
  }

  std::mutex mutex;
  Log log;
  WatchedStructs structs;
  std::unordered_map<const void*, Remembered> handles;
  std::unordered_map<const void*, Device> devices;
  bool is_started = false;

 private:
  Remembered* module_in(Object stage) {
    Remembered* const found = stage ? find(stage.as<const void*>(webgpu::VertexState_module)) : nullptr;
    return found != nullptr && found->module ? found : nullptr;
  }

  void add_struct_differences(Remembered& module, const std::string& subject, Report& report) {
    if (std::exchange(module.structs_tied, structs.all().size()) != structs.all().size())
      structs.tie_buffers(*module.module, log.levels, subject, module.struct_differences = {});
    const std::vector<Diagnostic>& differences = module.struct_differences.diagnostics;
    report.diagnostics.insert(report.diagnostics.end(), differences.begin(), differences.end());
  }

  void record(const std::string& label, BufferLayouts buffers, const Options& options, std::array<Object, 2> states,
              bool computes) {
    const auto stage_of = [&](Object state, ShaderStage stage) {
      const Remembered* const module = module_in(state);
      return Stage{.entry_point = std::string(state.text(webgpu::VertexState_entryPoint).value_or("")),
                   .module = module == nullptr ? std::nullopt : module->module,
                   .constants = Owned<PipelineConstant>(constants_of(options, stage))};
    };
    Pipeline pipeline{.label = label,
                      .buffers = Layouts(buffers),
                      .primitive = options.primitive,
                      .device = options.device,
                      .data = data_of(buffers, options.structs),
                      .multisample = options.multisample,
                      .complete = options.complete};
    if (computes) pipeline.compute = stage_of(states[0], ShaderStage::compute);
    if (!computes) pipeline.vertex = stage_of(states[0], ShaderStage::vertex);
    if (states[1]) pipeline.fragment = stage_of(states[1], ShaderStage::fragment);
    if (options.targets) pipeline.targets.emplace(std::span<const ColorTarget>(*options.targets));
    if (options.depth_stencil) pipeline.depth_stencil.push_back(*options.depth_stencil);
    if (options.layout) pipeline.layout.push_back(*options.layout);
    // What the run was told to let pass, a check of the document lets pass too.
    pipeline.allow = Levels::strict().reported() - options.levels.reported();
    log.fail(recorder_->add(std::move(pipeline)));
  }

  std::optional<Recorder> recorder_;
  std::size_t checked_ = 0;
  std::size_t mistaken_ = 0;
  std::size_t unchecked_ = 0;
};

/// Holds the one watcher, which is never destroyed, since calls may come from any destructor.
struct Locked {
  static Watcher& instance() {
    static auto* const watcher = new Watcher();
    return *watcher;
  }

  Watcher* operator->() const { return &instance(); }

  std::lock_guard<std::mutex> lock{instance().mutex};
};

}  // namespace

void remember_module(const Call& call, const void* descriptor, const void* handle) {
  const Object given(call.header, descriptor);
  if (!given) return;
  const Object chain = given.follow(webgpu::ShaderModuleDescriptor_nextInChain);
  const Object wgsl =
      chain.find_link(has(call.header, webgpu::SType_ShaderSourceWGSL) ? webgpu::SType_ShaderSourceWGSL
                                                                       : webgpu::SType_ShaderModuleWGSLDescriptor);
  Remembered what;
  const std::string label = label_of(given);
  if (wgsl) what.module = read_wgsl(wgsl.past_link().first_text().value_or(""), label.empty() ? "shader" : label);
  Locked()->remember(handle, std::move(what));
}

const void* check_and_create_group(const Call& call, const void* descriptor,
                                   const void* (*create)(const void* device, const void* descriptor)) {
  Remembered what;
  if (descriptor != nullptr) {
    const Locked watcher;
    const Request request{.header = call.header,
                          .kind = Request::Kind::groups,
                          .subject = nullptr,
                          .groups = View<const void*>(&descriptor, 1)};
    Options options = watcher->options_for(call);
    const webgpu::Translation translation(request, options);
    Report report = webgpu::validate(request, translation, options);
    // A group that is wrong by itself is told of here, and not again with each pipeline.
    if (report.ok()) what.layout.push_back(*options.layout);
    watcher->tell(call, std::move(report), subject_named("bind group layout", label_of({call.header, descriptor})));
  }
  const void* const handle = create(call.device, descriptor);
  Locked()->remember(handle, std::move(what));
  return handle;
}

void remember_pipeline_layout(const Call& call, const void* descriptor, const void* handle) {
  const Object given(call.header, descriptor);
  if (!given) return;
  const Locked watcher;
  const auto* const handles = given.as<const void* const*>(webgpu::PipelineLayoutDescriptor_bindGroupLayouts);
  const std::uint64_t count = smaller(given.number(webgpu::PipelineLayoutDescriptor_bindGroupLayoutCount), max_count);
  std::vector<BindGroupLayout> groups(handles == nullptr ? 0 : static_cast<std::size_t>(count));
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const Remembered* const group = watcher->find(handles[index]);
    if (group != nullptr && !group->layout.empty()) groups[index] = group->layout[0].bind_group_layouts[0];
    groups[index].unused = handles[index] == nullptr;
  }
  PipelineLayout layout{groups};
  if (call.header.members[webgpu::PipelineLayoutDescriptor_immediateSize].size != 0)
    layout.immediate_size = given.word(webgpu::PipelineLayoutDescriptor_immediateSize);
  watcher->remember(handle, {.layout = Owned<PipelineLayout>{layout}});
}

void check_pipeline(const Call& call, Request::Kind kind, const void* descriptor) {
  if (descriptor != nullptr) Locked()->check_pipeline(call, kind, {call.header, descriptor});
}

void add_reference(const void* handle) {
  const Locked watcher;
  if (Remembered* held = watcher->find(handle)) ++held->references;
}

void release(const void* handle) {
  const Locked watcher;
  watcher->devices.erase(handle);
  if (Remembered* held = watcher->find(handle); held != nullptr && --held->references == 0)
    watcher->handles.erase(handle);
}

bool start() { return !std::exchange(Locked()->is_started, true); }

bool finish() { return Locked()->finish(); }

}  // namespace detail::watch

void detail::watch_struct(const StructLayout& type) { watch::Locked()->structs.add(type); }

Report watch_report() { return detail::watch::Locked()->log.report(); }

}  // namespace vertexlint

vertexlint_report* vertexlint_watch_report() { return vertexlint::detail::hand_to_c(vertexlint::watch_report()); }

void vertexlint_watch_struct(const char* name, const vertexlint_struct* type, vertexlint_step step) {
  using vertexlint::VertexStepMode;
  if (type == nullptr || type->size == 0) return;
  const std::vector<vertexlint::StructMember> members = vertexlint::detail::members_of(*type);
  vertexlint::StructLayout layout{
      .name = name == nullptr ? "" : name, .size = type->size, .members = members, .is_listed = true, .is_c = true};
  if (step != VERTEXLINT_STEP_ANY)
    layout.step_mode = step == VERTEXLINT_PER_INSTANCE ? VertexStepMode::instance : VertexStepMode::vertex;
  vertexlint::detail::watch_struct(layout);
}
