#pragma once

#include <glm/fwd.hpp>

#include "core/traits.hpp"

/// States the shapes of GLM's types. They are known without this, except where a configuration of GLM hides its fields.
namespace vertexlint {

template <glm::length_t Length, class T, glm::qualifier Qualifier>
struct VertexTraits<glm::vec<Length, T, Qualifier>> : VertexTraits<T[static_cast<std::size_t>(Length)]> {};

template <glm::length_t Columns, glm::length_t Rows, class T, glm::qualifier Qualifier>
struct VertexTraits<glm::mat<Columns, Rows, T, Qualifier>>
    : VertexTraits<glm::vec<Rows, T, Qualifier>[static_cast<std::size_t>(Columns)]> {};

template <class T, glm::qualifier Qualifier>
struct VertexTraits<glm::qua<T, Qualifier>> : VertexTraits<T[4]> {};

}  // namespace vertexlint
