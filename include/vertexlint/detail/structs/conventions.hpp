#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "../../core/traits.hpp"

/// Recognises the vectors and matrices of maths libraries, whose constructors and unions keep them from being walked.
/// `operator[]`, `value_type` or `data()` alone would prove nothing, since a span has them too.
namespace vertexlint::detail {

/// What a convention finds: the type starts with `Count` values of `Of`. A count of 0 says that it does not apply.
template <class Of = void, std::size_t Count = 0>
struct Elements {
  using Element = Of;
  static constexpr std::size_t count = Count;
};

template <class T>
using Subscripted = std::remove_cvref_t<decltype(std::declval<T&>()[0])>;

/// `T` has these fields of one type, in any order, and nothing else but the padding of a vector of three.
template <class T, class Field, class... Others>
constexpr bool is_made_of(auto... offsets) {
  constexpr std::size_t count = sizeof...(offsets);
  constexpr std::size_t padded_size = 4 * sizeof(Field);
  // NOLINTNEXTLINE(misc-redundant-expression): it takes the size and the alignment for one thing.
  constexpr bool is_padded = count == 3 && sizeof(T) == padded_size && alignof(T) == padded_size && requires {
    requires std::is_same_v<Subscripted<T>, Field>;
  };
  if (!(std::is_same_v<Field, Others> && ...) || (sizeof(T) != count * sizeof(Field) && !is_padded)) return false;
  return ((1U << (offsets / sizeof(Field))) | ...) == (1U << count) - 1;
}

// clang-format off
#define VERTEXLINT_DETAIL_HAS_FIELD(field) requires { requires std::is_member_object_pointer_v<decltype(&T::field)>; }

#define VERTEXLINT_DETAIL_NAMED_FIELDS(function, x, y, z, w) \
  template <class T> \
  constexpr auto function() { \
    if constexpr (!(std::is_standard_layout_v<T> && VERTEXLINT_DETAIL_HAS_FIELD(x) && VERTEXLINT_DETAIL_HAS_FIELD(y))) { \
      return Elements<>(); \
    } else if constexpr (!VERTEXLINT_DETAIL_HAS_FIELD(z)) { \
      return Elements<decltype(T::x), is_made_of<T, decltype(T::x), decltype(T::y)>(offsetof(T, x), offsetof(T, y)) ? 2 : 0>(); \
    } else if constexpr (!VERTEXLINT_DETAIL_HAS_FIELD(w)) { \
      return Elements<decltype(T::x), is_made_of<T, decltype(T::x), decltype(T::y), decltype(T::z)>( \
                                          offsetof(T, x), offsetof(T, y), offsetof(T, z)) ? 3 : 0>(); \
    } else { \
      return Elements<decltype(T::x), is_made_of<T, decltype(T::x), decltype(T::y), decltype(T::z), decltype(T::w)>( \
                                          offsetof(T, x), offsetof(T, y), offsetof(T, z), offsetof(T, w)) ? 4 : 0>(); \
    } \
  }
VERTEXLINT_DETAIL_NAMED_FIELDS(fields_xyzw, x, y, z, w)
VERTEXLINT_DETAIL_NAMED_FIELDS(fields_rgba, r, g, b, a)
VERTEXLINT_DETAIL_NAMED_FIELDS(capital_fields_xyzw, X, Y, Z, W)
VERTEXLINT_DETAIL_NAMED_FIELDS(capital_fields_rgba, R, G, B, A)

/// An array of bytes that is longer than a colour is only a view of something else.
template <class Field, class T>
concept CoversAsArray = sizeof(Field) == sizeof(T) && (sizeof(typename VertexTraits<Field>::Element) > 1 || sizeof(T) <= 4);

#define VERTEXLINT_DETAIL_ARRAY_FIELD(field) \
  if constexpr (requires { requires std::is_member_object_pointer_v<decltype(&T::field)> && CoversAsArray<decltype(T::field), T>; }) \
    return VertexTraits<decltype(T::field)>(); \
  else

/// One public array that covers the object, as in cglm and DirectXMath.
template <class T>
constexpr auto array_field() {
  VERTEXLINT_DETAIL_ARRAY_FIELD(raw) VERTEXLINT_DETAIL_ARRAY_FIELD(m) VERTEXLINT_DETAIL_ARRAY_FIELD(v)
  VERTEXLINT_DETAIL_ARRAY_FIELD(r) VERTEXLINT_DETAIL_ARRAY_FIELD(e) VERTEXLINT_DETAIL_ARRAY_FIELD(data)
  VERTEXLINT_DETAIL_ARRAY_FIELD(elements) VERTEXLINT_DETAIL_ARRAY_FIELD(Elements) VERTEXLINT_DETAIL_ARRAY_FIELD(values)
  VERTEXLINT_DETAIL_ARRAY_FIELD(cols) VERTEXLINT_DETAIL_ARRAY_FIELD(columns) VERTEXLINT_DETAIL_ARRAY_FIELD(rows)
  return Elements<>();
}
// clang-format on

#undef VERTEXLINT_DETAIL_ARRAY_FIELD
#undef VERTEXLINT_DETAIL_NAMED_FIELDS
#undef VERTEXLINT_DETAIL_HAS_FIELD

/// `operator[]` of a compiler's own vector, or of a class that also says in some way how many elements it has.
template <class T>
constexpr auto subscript() {
  if constexpr (requires { requires std::is_trivially_destructible_v<T> && sizeof(T) % sizeof(Subscripted<T>) == 0; }) {
    using Each = Subscripted<T>;
    constexpr std::size_t count = sizeof(T) / sizeof(Each);
    constexpr bool has_count = (!std::is_class_v<T> && !std::is_union_v<T>) || requires { T::length(); }
    || requires { requires std::is_same_v<typename T::col_type, Each>; };
    constexpr bool takes_each = (count == 2 && std::is_constructible_v<T, Each, Each>) ||
                                (count == 3 && std::is_constructible_v<T, Each, Each, Each>) ||
                                (count == 4 && std::is_constructible_v<T, Each, Each, Each, Each>);
    return Elements < Each, has_count || takes_each ? count : 0 > ();
  } else {
    return Elements<>();
  }
}

/// A matrix or an array that holds its own scalars, which a map or an expression does not.
template <class T>
concept IsEigenStorage = std::is_same_v<typename T::PlainObject, T> &&(T::RowsAtCompileTime > 0) &&
                         (T::ColsAtCompileTime > 0);

template <class T>
constexpr auto eigen_constants() {
  if constexpr (IsEigenStorage<T>) {
    constexpr std::size_t rows = T::RowsAtCompileTime;
    constexpr std::size_t columns = T::ColsAtCompileTime;
    if constexpr (rows == 1 || columns == 1) {
      return Elements<typename T::Scalar, rows * columns>();
    } else {
      return Elements < typename T::Scalar[T::IsRowMajor ? columns : rows], T::IsRowMajor ? rows : columns > ();
    }
  } else if constexpr (requires { requires sizeof(typename T::Coefficients) == sizeof(T); }) {
    return eigen_constants<typename T::Coefficients>();
  } else if constexpr (requires { requires sizeof(typename T::MatrixType) == sizeof(T) && T::HDim > 0; }) {
    return eigen_constants<typename T::MatrixType>();
  } else {
    return Elements<>();
  }
}

/// The first convention that applies.
template <class T>
constexpr auto elements_by_convention() {
  if constexpr (eigen_constants<T>().count != 0 || requires { typename T::PlainObject; }) {
    return eigen_constants<T>();
  } else if constexpr (fields_xyzw<T>().count != 0) {
    return fields_xyzw<T>();
  } else if constexpr (fields_rgba<T>().count != 0) {
    return fields_rgba<T>();
  } else if constexpr (capital_fields_xyzw<T>().count != 0) {
    return capital_fields_xyzw<T>();
  } else if constexpr (capital_fields_rgba<T>().count != 0) {
    return capital_fields_rgba<T>();
  } else if constexpr (array_field<T>().count != 0) {
    return array_field<T>();
  } else {
    return subscript<T>();
  }
}

}  // namespace vertexlint::detail
