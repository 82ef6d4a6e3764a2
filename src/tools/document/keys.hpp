#pragma once

#include <string_view>

/// The members that each object of a document may have. A test holds the JSON Schema equal to these lists.
namespace vertexlint::detail::keys {

inline constexpr std::string_view root[] = {"$schema", "version"};
inline constexpr std::string_view list[] = {"pipelines", "label", "device", "allow", "complete"};
inline constexpr std::string_view pipeline[] = {"label",  "fragment",     "primitive",   "device",
                                                "data",   "draws",        "bindings",    "allow",
                                                "layout", "depthStencil", "multisample", "complete"};
inline constexpr std::string_view descriptor[] = {"vertex"};
inline constexpr std::string_view compute_pipeline[] = {"compute", "label", "layout", "device", "allow", "complete"};
inline constexpr std::string_view compute[] = {"module", "entryPoint", "constants"};
inline constexpr std::string_view vertex[] = {"module", "entryPoint", "buffers", "constants"};
inline constexpr std::string_view fragment[] = {"module", "entryPoint", "targets", "constants"};
inline constexpr std::string_view module[] = {"code", "label", "compilationHints"};
inline constexpr std::string_view buffer[] = {"arrayStride", "stepMode", "attributes", "label", "allow"};
inline constexpr std::string_view attribute[] = {"shaderLocation", "offset", "format", "label", "allow"};
inline constexpr std::string_view target[] = {"format", "blend", "writeMask"};
inline constexpr std::string_view blend[] = {"color", "alpha"};
inline constexpr std::string_view blend_component[] = {"operation", "srcFactor", "dstFactor"};
inline constexpr std::string_view primitive[] = {"topology", "stripIndexFormat", "frontFace", "cullMode",
                                                 "unclippedDepth"};
inline constexpr std::string_view depth_stencil[] = {
    "format",          "depthWriteEnabled", "depthCompare", "stencilFront",        "stencilBack",
    "stencilReadMask", "stencilWriteMask",  "depthBias",    "depthBiasSlopeScale", "depthBiasClamp"};
inline constexpr std::string_view stencil_face[] = {"compare", "failOp", "depthFailOp", "passOp"};
inline constexpr std::string_view multisample[] = {"count", "mask", "alphaToCoverageEnabled"};
inline constexpr std::string_view pipeline_layout[] = {"bindGroupLayouts", "immediateSize", "label"};
inline constexpr std::string_view bind_group_layout[] = {"entries", "label"};
inline constexpr std::string_view entry[] = {"binding", "visibility",     "buffer",         "sampler",
                                             "texture", "storageTexture", "externalTexture"};
inline constexpr std::string_view buffer_binding[] = {"type", "hasDynamicOffset", "minBindingSize"};
inline constexpr std::string_view sampler_binding[] = {"type"};
inline constexpr std::string_view texture_binding[] = {"sampleType", "viewDimension", "multisampled"};
inline constexpr std::string_view storage_texture_binding[] = {"access", "format", "viewDimension"};
inline constexpr std::string_view device[] = {"featureLevel", "features", "limits", "native"};
inline constexpr std::string_view draw[] = {"vertexBuffers", "indexBuffer", "instanceCount", "firstInstance", "label"};
inline constexpr std::string_view plain_draw[] = {"vertexCount", "firstVertex"};
inline constexpr std::string_view indexed_draw[] = {"indexCount", "firstIndex", "baseVertex"};
inline constexpr std::string_view binding[] = {"bufferSize", "offset", "size", "label", "file"};
inline constexpr std::string_view index_binding[] = {"format", "indices"};
inline constexpr std::string_view slot_binding[] = {"buffer", "offset"};

inline constexpr std::string_view core_feature = "core-features-and-limits";

/// WebGPU's features that no rule depends on.
inline constexpr std::string_view other_features[] = {core_feature,
                                                      "texture-compression-bc",
                                                      "texture-compression-bc-sliced-3d",
                                                      "texture-compression-etc2",
                                                      "texture-compression-astc",
                                                      "texture-compression-astc-sliced-3d",
                                                      "timestamp-query",
                                                      "indirect-first-instance",
                                                      "float32-filterable",
                                                      "texture-component-swizzle"};

}  // namespace vertexlint::detail::keys
