#pragma once

#include <map>
#include <set>

#include "../file.hpp"

namespace vertexlint::detail::gltf {

/// Refuses an accessor whose bytes would be misread, or be very slow to read.
class StorageCheck {
 public:
  explicit StorageCheck(File& file);

  void check(const Subject& subject, const Accessor& accessor, std::string_view label, json::Value reference);

 private:
  std::string_view extension_that_holds(const Accessor& accessor) const;
  bool fits_only_padded(const Accessor& accessor) const;

  File& file_;
  std::set<std::string_view> unknown_extensions_;  ///< Those that are required, and might hold geometry.
  std::map<std::uint64_t, std::size_t> accessors_by_view_;
};

}  // namespace vertexlint::detail::gltf
