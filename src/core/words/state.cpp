#include <fmt/format.h>

#include "../text/utf8.hpp"
#include "../text/words.hpp"
#include "state_words.hpp"

namespace vertexlint::detail {
namespace {

void describe_bias(Description& d, StateStep broken) {
  constexpr std::string_view members[] = {"depthBias", "depthBiasSlopeScale", "depthBiasClamp"};
  const std::string_view member = members[d.finding.other];
  const double value = biases_of(*d.options.depth_stencil).values[d.finding.other];
  const std::string stated =
      d.finding.other == 0 ? fmt::format("{} is {}", member, value) : fmt::format("{} is {:g}", member, value);
  d.diagnostic.pointer = fmt::format("/depthStencil/{}", member);
  if (broken == StateStep::bias_not_finite) return d.say(stated + ", but must be finite", "a bias is a 32-bit float");
  if (broken == StateStep::bias_clamp) {
    d.say(stated + ", but must be 0 in compatibility mode", "leave it out, or use a core device");
  } else {
    d.diagnostic.related.push_back({"the topology is set here", "/primitive/topology"});
    d.say(fmt::format("{}, but must be 0 for a {}", stated, name(d.options.primitive.topology)),
          "a depth bias applies only to triangles; offset the position in the vertex shader instead");
  }
  offer_change(d, "Change to 0", d.diagnostic.pointer, "0");
}

void describe_depth_format(Description& d) {
  const std::string_view typed = d.options.depth_stencil->format;
  const std::vector<std::string_view> names =
      format_names_if([](const textures::Format& format) { return format.depth || format.stencil; });
  d.say(typed.empty() ? "the depth-stencil state has no format"
                      : fmt::format("{} is not a depth or stencil format", quote(typed)),
        "use " + quoted_list(names, "or"));
  suggest_format(d, typed, names);
}

void describe_frag_depth(Description& d) {
  const std::optional<DepthStencilState>& state = d.options.depth_stencil;
  if (!state) d.diagnostic.pointer = "/fragment";
  d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
  d.say(fmt::format("{} returns @builtin(frag_depth), but {}", quote(d.entry().name),
                    state ? fmt::format("{} has no depth", state->format) : "the pipeline has no depthStencil"),
        "use a depth format, or remove the builtin");
}

void describe_coverage_target(Description& d) {
  const std::string_view typed = (*d.options.targets)[0].format;
  const textures::Format format = textures::format_named(typed);
  d.diagnostic.related.push_back({"the target is here", "/fragment/targets/0/format"});
  const std::string fault = format.components < 4 ? fmt::format("{} has no alpha", typed)
                            : format.blend == textures::never
                                ? fmt::format("{} cannot be blended", typed)
                                : fmt::format("blending {} {}", typed, lacking(d, format.blend));
  d.say("alpha to coverage needs a blendable colour target 0 with alpha, but " + fault,
        "render to a format such as rgba8unorm, or turn it off");
}

}  // namespace

void word(Description& d, For<Rule::primitive_state>) {
  d.diagnostic.pointer = "/primitive/unclippedDepth";
  d.say("unclippedDepth " + lacking(d, Feature::depth_clip_control),
        "request the feature, or leave unclippedDepth out");
}

void word(Description& d, For<Rule::depth_stencil_state>) {
  const auto broken = static_cast<StateStep>(d.finding.step);
  const std::string_view format = d.options.depth_stencil.value_or(DepthStencilState{}).format;
  std::string& pointer = d.diagnostic.pointer;
  const auto lacks_aspect = [&](std::string_view member, std::string_view does, std::string_view aspect) {
    d.diagnostic.related.push_back({"the format is set here", pointer});
    pointer = fmt::format("/depthStencil/{}", member);
    d.say(fmt::format("{} {}, but {} has no {}", member, does, format, aspect),
          fmt::format("leave {} out, or use depth24plus-stencil8", member));
    offer_change(d, fmt::format("Remove {}", member), pointer, {});
  };
  pointer = "/depthStencil/format";
  switch (broken) {
    case StateStep::format: return describe_depth_format(d);
    case StateStep::format_feature:
      return d.say(fmt::format("{} {}", format, lacking(d, textures::format_named(format).render)),
                   "request the feature, or use depth24plus-stencil8");
    case StateStep::write_without_depth: return lacks_aspect("depthWriteEnabled", "is true", "depth");
    case StateStep::compare_without_depth: return lacks_aspect("depthCompare", "tests the depth", "depth");
    case StateStep::face_without_stencil:
      return lacks_aspect(d.finding.other == 0 ? "stencilFront" : "stencilBack", "differs from the default", "stencil");
    case StateStep::write_absent:
      pointer = "/depthStencil";
      d.say(fmt::format("{} has depth, so depthWriteEnabled must be given", format),
            "it has no default; it is usually true for opaque surfaces and false for blended ones");
      return offer_change(d, "Write the depth", "/depthStencil/depthWriteEnabled", "true");
    case StateStep::compare_absent:
      pointer = "/depthStencil";
      d.say(fmt::format("{}, so depthCompare must be given", d.options.depth_stencil->depth_write_enabled == true
                                                                 ? "depthWriteEnabled is true"
                                                                 : "a stencil face has a depthFailOp"),
            R"(it has no default; it is usually "less", and "always" turns the test off)");
      return offer_change(d, R"(Compare with "less")", "/depthStencil/depthCompare", "\"less\"");
    case StateStep::frag_depth: return describe_frag_depth(d);
    default: return describe_bias(d, broken);
  }
}

void word(Description& d, For<Rule::multisample_state>) {
  std::string& pointer = d.diagnostic.pointer;
  pointer = "/multisample/alphaToCoverageEnabled";
  switch (static_cast<StateStep>(d.finding.step)) {
    case StateStep::count: {
      const char* count = d.finding.actual == 0 && !d.options.multisample.alpha_to_coverage_enabled ? "1" : "4";
      pointer = "/multisample/count";
      d.values("count");
      d.say(fmt::format("the sample count is {}, but must be 1 or 4", d.finding.actual),
            "1 is no multisampling; the count must also be that of the attachments");
      return offer_change(d, fmt::format("Change to {}", count), pointer, count);
    }
    case StateStep::coverage_count:
      d.values("count");
      d.say("alpha to coverage is on, but the sample count is 1", "set count to 4, or turn it off");
      break;
    case StateStep::coverage_sample_mask:
      d.relate_shader(d.entry(), d.entry().range, "the entry point is here");
      d.say(fmt::format("alpha to coverage is on, but {} returns @builtin(sample_mask)", quote(d.entry().name)),
            "only one of them can set the coverage");
      break;
    case StateStep::coverage_target:
      d.say("alpha to coverage is on, but there is no colour target 0", "it takes the alpha of the first target");
      break;
    default: describe_coverage_target(d);
  }
  offer_change(d, "Turn alpha to coverage off", pointer, "false");
}

void word(Description& d, For<Rule::attachment_state>) {
  const Finding& f = d.finding;
  if (d.options.targets) d.diagnostic.pointer = "/fragment/targets";
  if (f.step == as_step(StateStep::no_attachment)) {
    return d.say("the pipeline has no colour target and no depthStencil", "give it at least one thing to render to");
  }
  std::string costs;
  for (std::size_t index = 0; index < smaller(d.options.targets->size(), max_color_attachments(d.options.device));
       ++index) {
    const ColorTarget& target = (*d.options.targets)[index];
    const textures::Format format = textures::format_named(target.format);
    if (target.unused || format.cost == 0 || costs.find(fmt::format(" {} ", format.name)) != std::string::npos)
      continue;
    costs += fmt::format("{} {} counts as {}", costs.empty() ? "" : ",", format.name, format.cost);
  }
  d.values("bytes", "limit");
  d.say(fmt::format("the colour targets take {} bytes for each sample, but maxColorAttachmentBytesPerSample is {}",
                    f.actual, f.expected),
        fmt::format("use smaller formats, or ask the device for a higher limit;{}", costs));
}

void word(Description& d, For<Rule::buffer_size_limit>) {
  const Finding& f = d.finding;
  const bool indices = f.cause == Cause::index_buffer;
  d.diagnostic.pointer = indices ? fmt::format("/draws/{}/indexBuffer/bufferSize", f.draw)
                                 : fmt::format("/draws/{}/vertexBuffers/{}/bufferSize", f.draw, f.buffer);
  d.values("bufferSize", "limit");
  d.say(fmt::format("{} has {}, but maxBufferSize is {}", indices ? "the index buffer" : d.buffer_name(),
                    counted(f.actual, "byte"), f.expected),
        "split the data among several buffers, or ask the device for a higher maxBufferSize");
}

void word(Description& d, For<Rule::draws_nothing>) {
  std::string& pointer = d.diagnostic.pointer;
  if (d.finding.step == as_step(NothingStep::sample_mask)) {
    pointer = "/multisample/mask";
    d.diagnostic.values = {{"mask", d.options.multisample.mask}};
    d.say(fmt::format("the sample mask is {:#x}, which covers no sample, so nothing is drawn",
                      d.options.multisample.mask),
          "WebGPU's default is 0xFFFFFFFF, but a struct that is zeroed has 0");
    return offer_change(d, "Cover every sample", pointer, "4294967295");
  }
  if (d.finding.step == as_step(NothingStep::write_masks)) {
    std::size_t first = 0;
    while ((*d.options.targets)[first].unused) ++first;
    pointer = fmt::format("/fragment/targets/{}/writeMask", first);
    d.diagnostic.values = {{"writeMask", (*d.options.targets)[first].write_mask}};
    d.say(
        "no colour target's writeMask has a channel of its format, and no depth, stencil or storage is written, so "
        "nothing is drawn",
        "WebGPU's default is 15, for all channels, but a struct that is zeroed has 0");
    return offer_change(d, "Write every channel", pointer, "15");
  }
  std::size_t first = 0;
  while (d.buffers[first].unused) ++first;
  pointer = buffer_pointer(first, "stepMode");
  d.say(fmt::format(
            "every buffer steps per instance and {} has no vertex_index, so all the vertices of a {} are in one place",
            quote(d.entry().name), name(d.options.primitive.topology)),
        "the buffer that holds the corners must step per vertex; check that the number was not taken from another "
        "webgpu.h");
}

void describe_state(Description& d) { word_group<RuleGroup::state>(d); }

}  // namespace vertexlint::detail
