#pragma once

#include <span>
#include <string_view>

#include "report.hpp"
#include "shader.hpp"
#include "shader_struct.hpp"

namespace vertexlint {

class ShaderModule;
namespace detail {
/// A `std::shared_ptr`, kept out of sight because `<memory>` would make the main header a third slower to compile.
struct SharedModule;
const ModuleData& data_of(const ShaderModule& module);
}  // namespace detail

/// The interface of a WGSL module. It owns a copy of the text. Copies share that, and an `EntryPoint` stays
/// good while any copy lives.
class ShaderModule {
 public:
  /// An empty module.
  ShaderModule();
  explicit ShaderModule(const detail::SharedModule& shared);

  /// There is no move, so that a module is never left empty. A copy only shares the storage.
  ShaderModule(const ShaderModule& other);
  ShaderModule& operator=(const ShaderModule& other);
  ~ShaderModule();

  /// What is wrong with the module itself, whatever pipeline uses it.
  Report report(const Levels& levels = {}) const;
  /// The same, and what would stop each entry point on this device with any layout.
  Report report(const Levels& levels, const Device& device) const;

  /// The entry points that could be read, in source order. Their variables are sorted by location.
  std::span<const EntryPoint> entry_points() const&;

  /// The entry point of that name, or the only one of its stage. If there is none, or the module has faults,
  /// the result says so to `validate` and `is_valid`: a mistyped name cannot pass a check.
  EntryPoint vertex(std::string_view name = {}) const&;
  EntryPoint fragment(std::string_view name = {}) const&;
  EntryPoint compute(std::string_view name = {}) const&;

  /// The memory layout of a struct, an alias or a buffer variable. As with an entry point, a wrong name shows in the
  /// check that uses the result.
  ShaderStruct type(std::string_view name) const&;

  /// The host-shareable structs whose layout is known, in source order.
  std::vector<ShaderStruct> structs() const&;

  /// These results would outlive a temporary module, so give the module a name.
  void entry_points() const&& = delete;
  void type(std::string_view name) const&& = delete;
  void structs() const&& = delete;
  void vertex(std::string_view name = {}) const&& = delete;
  void fragment(std::string_view name = {}) const&& = delete;
  void compute(std::string_view name = {}) const&& = delete;

  Location locate(SourceRange range) const;
  std::vector<std::string> source_names() const;

 private:
  friend const detail::ModuleData& detail::data_of(const ShaderModule& module);

  detail::SharedModule* shared_;
};

/// Reads the declarations of a module and skips its function bodies. Several sources are joined with a
/// newline. The text may be untrusted.
[[nodiscard]] ShaderModule read_wgsl(std::span<const Source> sources);
[[nodiscard]] ShaderModule read_wgsl(std::initializer_list<Source> sources);
[[nodiscard]] ShaderModule read_wgsl(std::string_view text, std::string_view name = "shader.wgsl");

}  // namespace vertexlint
