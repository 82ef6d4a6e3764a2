#pragma once

#include <cstddef>
#include <string>
#include <string_view>

/// What shader authors usually call the things that glTF has semantics for.
namespace vertexlint::detail {

/// One spelling for all the names of a thing: "a_uv", "texCoord0" and "TEXCOORD_0" all give "TEXCOORD0".
std::string usual_name(std::string_view name);

/// Whether a name has the word for a position anywhere in it, as "worldPos" and "positionOS" have.
bool mentions_position(std::string_view name);

/// The standard semantic that `typed` seems a slip for, or an empty name. Custom ones start with an underscore.
std::string_view misspelt_semantic(std::string_view typed);

inline constexpr std::size_t custom_rank = ~std::size_t{0};

/// Where a glTF semantic comes in the usual order: position, normal, tangent and so on.
std::size_t semantic_rank(std::string_view semantic);

}  // namespace vertexlint::detail
