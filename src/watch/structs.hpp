#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "vertexlint/core/owned.hpp"
#include "vertexlint/core/shader_module.hpp"

namespace vertexlint::detail::watch {

/// The structs that a program has named. Nothing says where each belongs, so they are tied to slots and to WGSL structs
/// by evidence. A struct is accused at once only where that is strong, since a false alarm costs most.
class WatchedStructs {
 public:
  struct Watched {
    std::vector<StructMember> members;
    StructLayout layout;
    bool is_tied = false;      ///< It has fitted something, or has been accused.
    Report against_nearest{};  ///< Its differences from the nearest candidate so far, if there has been one.
    std::string nearest{};     ///< Where that was.
  };

  void add(const StructLayout& type);
  const std::deque<Watched>& all() const { return structs_; }
  /// The slots that were checked without a struct, although some are watched.
  const std::set<std::string>& untied_slots() const { return untied_slots_; }

  /// By slot, the struct that fits it or is accused of being meant for it, or `no_struct`. `subject` names the
  /// pipeline.
  std::vector<StructLayout> tie_slots(BufferLayouts buffers, const Options& options, const ShaderModule* module,
                                      const std::string& subject);

  /// Adds to `report` the differences of each struct that is accused of being meant for one of the module's.
  void tie_buffers(const ShaderModule& module, const Levels& levels, const std::string& subject, Report& report);

 private:
  void consider(Watched& watched, Report differences, const std::string& subject);

  std::deque<Watched> structs_;
  std::set<std::string> untied_slots_;
};

/// The structs of a pipeline's slots, as a document's `data`.
Layouts data_of(BufferLayouts buffers, View<StructLayout> structs);

}  // namespace vertexlint::detail::watch
