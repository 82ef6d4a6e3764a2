#pragma once

#include <span>
#include <string_view>

#include "../../core/report/builder.hpp"
#include "value.hpp"

namespace vertexlint::detail::json {

/// What a reader will not look at, and so need take no memory.
struct Unread {
  std::span<const std::string_view> members{};  ///< Arrays and objects of these names are left empty.
  bool data_uris = false;                       ///< A string may lose its base64 payload.
  bool overridden_members = false;              ///< A key may repeat, and only its last value is seen.
};

/// Reads JSON with comments and a byte order mark into `tree`, and returns its root. After a fault, which goes to
/// `builder`, the root is absent.
Value parse(const SourceFile& file, std::size_t max_size, Tree& tree, ReportBuilder& builder,
            const Unread& unread = {});

}  // namespace vertexlint::detail::json
