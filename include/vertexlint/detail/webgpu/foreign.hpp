#pragma once

#include <iterator>
#include <vector>

#include "header.hpp"

/// Recognises the structs of webgpu.h, which is included by now, and of its wrappers. Those of Dawn's `webgpu_cpp.h`
/// have the same members in the same places, and those of `webgpu.hpp` derive from them.
namespace vertexlint::detail::webgpu {

/// `T`, but looked into only once `Unused` is known, so that a name which it lacks can be asked for.
template <class T, class Unused>
struct Later {
  using Type = T;
};

template <class Unused = void>
constexpr Header describe_header() {
  Header header{};
#define VERTEXLINT_DETAIL_VALUE(generations, type, name)                                 \
  header.values[type##_##name] = -1;                                                     \
  if constexpr (requires { Later<WGPU##type, Unused>::Type::WGPU##type##_##name; }) {    \
    header.values[type##_##name] = Later<WGPU##type, Unused>::Type::WGPU##type##_##name; \
  }
  VERTEXLINT_DETAIL_WEBGPU_VALUES(VERTEXLINT_DETAIL_VALUE)
#undef VERTEXLINT_DETAIL_VALUE
#define VERTEXLINT_DETAIL_MEMBER(generations, type, name)                                               \
  if constexpr (typedef typename Later<WGPU##type, Unused>::Type Struct; requires { &Struct::name; }) { \
    header.members[type##_##name] = {offsetof(Struct, name), sizeof(Struct::name), sizeof(Struct)};     \
  }
  VERTEXLINT_DETAIL_WEBGPU_MEMBERS(VERTEXLINT_DETAIL_MEMBER)  // NOLINT(bugprone-sizeof-expression)
#undef VERTEXLINT_DETAIL_MEMBER

  using AllLimits = typename Later<WGPULimits, Unused>::Type;
  vertexlint_detail_member* limit = header.limits;
#define VERTEXLINT_DETAIL_LIMIT(bits, member, name, ...)                              \
  if constexpr (requires { &AllLimits::name; })                                       \
    *limit = {offsetof(AllLimits, name), sizeof(AllLimits::name), sizeof(AllLimits)}; \
  ++limit;
#include "../tables/limits.inc"
#undef VERTEXLINT_DETAIL_LIMIT
  header.is_native = VERTEXLINT_DETAIL_IS_NATIVE;
  return header;
}

template <class Unused = void>
inline constexpr Header this_header = describe_header<Unused>();

template <class T>
concept IsBufferLayout = sizeof(T) == sizeof(WGPUVertexBufferLayout) && requires(const T& layout) {
  layout.arrayStride, layout.attributeCount;
};
template <class T>
concept IsVertexState = sizeof(T) == sizeof(WGPUVertexState) && requires(const T& state) {
  state.bufferCount, state.entryPoint;
};
template <class T>
concept IsDescriptor = sizeof(T) == sizeof(WGPURenderPipelineDescriptor) && IsVertexState<decltype(T::vertex)>;
template <class T>
concept IsComputeDescriptor = sizeof(T) == sizeof(WGPUComputePipelineDescriptor) && requires(const T& descriptor) {
  descriptor.compute.entryPoint;
};

template <class T>
concept IsGroup = sizeof(T) == sizeof(WGPUBindGroupLayoutDescriptor) && requires(const T& group) {
  group.entryCount, group.entries->visibility;
};

template <class T>
using Element = std::remove_cvref_t<decltype(*std::data(std::declval<const T&>()))>;

template <class T>
concept IsBufferList = IsBufferLayout<Element<T>>;
template <class T>
concept IsGroupList = IsGroup<std::remove_pointer_t<Element<T>>>;
template <class T>
concept IsSubject =
    IsBufferLayout<T> || IsBufferList<T> || IsVertexState<T> || IsDescriptor<T> || IsComputeDescriptor<T>;

/// The same layouts in our types, for constant evaluation, where the library cannot be called.
class ConstantLayouts {
 public:
  template <class Subject>
  constexpr ConstantLayouts(const Subject& subject, const Device& device) {
    static_assert(IsBufferLayout<Subject> || IsBufferList<Subject>,
                  "vertexlint: assert the layouts, and give the state or the descriptor to validate");
    if constexpr (IsBufferLayout<Subject>) {
      read(&subject, 1, device);
    } else {
      read(std::data(subject), std::size(subject), device);
    }
  }

  BufferLayouts list;

 private:
  template <class Layout>
  constexpr void read(const Layout* layouts, std::size_t count, const Device& device) {
    const Header& header = this_header<std::void_t<Layout>>;
    std::size_t total = 0;
    for (const Layout& layout : View(layouts, count)) total += layout.attributeCount;
    attributes_.reserve(static_cast<std::uint32_t>(total));
    for (const Layout& layout : View(layouts, count)) {
      VertexBufferLayout slot = slot_of(header, layout.arrayStride, static_cast<std::uint32_t>(layout.stepMode),
                                        layout.attributeCount, device);
      slot.attributes = {attributes_.end(), layout.attributeCount};
      for (const auto& attribute : View(layout.attributes, layout.attributeCount)) {
        attributes_.add({format_of(header, static_cast<std::uint32_t>(attribute.format)), attribute.offset,
                         attribute.shaderLocation});
      }
      buffers_.add(slot);
    }
    list = {buffers_.items, buffers_.size};
  }

  Table<VertexAttribute> attributes_;
  Table<VertexBufferLayout> buffers_;
};

/// Gathers the arguments of one call.
class Call {
 public:
  template <class Subject>
  explicit Call(const Subject& subject)
      : request_{this_header<std::void_t<Subject>>, Request::Kind::buffers, &subject} {
    if constexpr (IsBufferList<Subject>) {
      request_.subject = std::data(subject);
      request_.count = std::size(subject);
    }
    if (IsVertexState<Subject>) request_.kind = Request::Kind::vertex_state;
    if (IsDescriptor<Subject>) request_.kind = Request::Kind::descriptor;
    if (IsComputeDescriptor<Subject>) request_.kind = Request::Kind::compute;
    if constexpr (!IsSubject<Subject>) {
      request_.kind = Request::Kind::groups;
      take(subject);
    }
  }

  /// The first module serves both stages, unless a second follows it.
  template <class Argument>
  void take(const Argument& argument) {
    if constexpr (IsModule<Argument>) {
      request_.fragment = StageSource::of(argument);
      if (request_.vertex.module == nullptr) request_.vertex = request_.fragment;
    } else if constexpr (IsGroup<Argument>) {
      groups_.push_back(address_of(argument));
      request_.groups.emplace(groups_);
    } else if constexpr (IsGroupList<Argument>) {
      for (const auto& group : argument) groups_.push_back(address_of(group));
      request_.groups.emplace(groups_);
    }
  }

  Report run(const Options& options) const { return validate(request_, options); }

 private:
  template <class Group>
  static const void* address_of(const Group& group) {
    if constexpr (std::is_pointer_v<Group>) {
      return group;
    } else {
      return &group;
    }
  }

  Request request_;
  std::vector<const void*> groups_;
};

}  // namespace vertexlint::detail::webgpu

template <class T>
requires vertexlint::detail::webgpu::IsSubject<T> || vertexlint::detail::webgpu::IsGroup<T> ||
    vertexlint::detail::webgpu::IsGroupList<T>
struct vertexlint::detail::Foreign<T> {
  static constexpr bool is_known = true;
  using Layouts = webgpu::ConstantLayouts;

  template <class Shader, class... Arguments>
  static Report validate(const T& subject, Options& options, const Shader& shader, const Arguments&... arguments) {
    webgpu::Call call(subject);
    if constexpr (IsModule<Shader>) {
      call.take(shader);
    } else {
      const ShaderStage own = webgpu::IsComputeDescriptor<T> ? ShaderStage::compute : ShaderStage::vertex;
      entry_point_of(options, webgpu::IsSubject<T> ? own : shader.stage) = shader;
    }
    (call.take(arguments), ...);
    return call.run(options);
  }
};
