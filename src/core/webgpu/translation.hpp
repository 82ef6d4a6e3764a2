#pragma once

#include <map>
#include <optional>
#include <vector>

#include "../words/foreign.hpp"
#include "object.hpp"

namespace vertexlint::detail::webgpu {

/// The user's structs in our types. `options` points into this. A number that has no meaning becomes a `ForeignValue`,
/// and a stand-in takes its place so that the rest can still be checked.
class Translation {
 public:
  Translation(const Request& request, Options& options);
  Translation(const Translation&) = delete;
  Translation& operator=(const Translation&) = delete;

  BufferLayouts buffers;
  bool has_buffers = true;  ///< False if their list could not be followed.
  /// By slot and attribute, the numbers that are no vertex format.
  std::map<std::pair<std::size_t, std::size_t>, std::uint64_t> format_numbers;
  std::vector<ForeignValue> faults;

 private:
  /// The member that is being read, as the start of a JSON pointer with room for two indices.
  struct Place {
    std::string_view pattern;
    std::size_t first = 0;
    std::size_t second = 0;
  };

  void refuse(ForeignValue::Kind kind, Place place, std::string_view member, std::uint64_t number,
              std::size_t slot = none);

  /// `Enum` has the values from `first` up to `undefined`, in order. The result is unset for that one, and after a
  /// fault.
  template <class Enum>
  std::optional<Enum> choice(Object object, Member member, Value first, Value undefined, Place place,
                             std::string_view name);
  template <class Enum>
  Enum binding_kind(Object object, Member member, Value not_used, Value undefined, Place place, std::string_view name);
  std::string_view texture_format(Object object, Member member, Place place, std::string_view name);

  void read_buffers(Object list, std::size_t count);
  void read_stage(ShaderStage stage, Object state);
  void read_descriptor(Object descriptor);
  void read_primitive(Object primitive);
  void read_depth_stencil(Object state);
  StencilFaceState read_face(Object face, Place place);
  void read_targets(Object fragment);
  BlendComponent read_blend(Object component, Place place);
  void read_groups(View<const void*> groups);
  BindGroupLayoutEntry read_entry(Object entry, Place place);

  const Request& request_;
  const Header& header_;
  Options& options_;
  std::vector<VertexBufferLayout> layouts_;
  std::vector<VertexAttribute> attributes_;
  std::vector<PipelineConstant> constants_[std::size(all_stages)];
  std::size_t unread_ = 0;  ///< How many of the faults left something unread.
  std::vector<ColorTarget> targets_;
  std::vector<BindGroupLayout> groups_;
  std::vector<std::vector<BindGroupLayoutEntry>> entries_;
};

/// `options` are those that `translation` filled in.
Report validate(const Request& request, const Translation& translation, const Options& options);

}  // namespace vertexlint::detail::webgpu
