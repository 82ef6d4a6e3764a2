#pragma once

/* What the compiler can tell of a member's type, packed into one number: the kind of its scalars, in the order of
 * `ScalarKind`; their size; and for an array, the scalars in each of its elements. 0 says that nothing is known. */

#define VERTEXLINT_DETAIL_C_TYPE(kind, scalar, per_element) \
  ((unsigned)((kind) | sizeof(scalar) << 3 | (per_element) << 8))

#if defined(__cplusplus)

#include <type_traits>

template <class Scalar>
constexpr unsigned vertexlint_detail_kind_of() {
  return std::is_floating_point<Scalar>::value ? 1
         : std::is_same<Scalar, bool>::value   ? 4
         : std::is_same<Scalar, char>::value   ? 5
         : std::is_pointer<Scalar>::value      ? 6
         : std::is_signed<Scalar>::value       ? 2
                                               : 3;
}

template <class T, class Scalar = typename std::remove_cv<typename std::remove_all_extents<T>::type>::type>
constexpr unsigned vertexlint_detail_type_of() {
  return !(std::is_arithmetic<Scalar>::value || std::is_pointer<Scalar>::value) || std::rank<T>::value > 2
             ? 0U
             : VERTEXLINT_DETAIL_C_TYPE(vertexlint_detail_kind_of<Scalar>(), Scalar,
                                        (std::rank<T>::value == 2 ? std::extent<T, 1>::value : std::rank<T>::value));
}

#define VERTEXLINT_DETAIL_C_TYPE_OF(Struct, member) \
  vertexlint_detail_type_of<typename std::remove_reference<decltype(((Struct*)0)->member)>::type>()

#elif defined(__GNUC__) || defined(__clang__) || __STDC_VERSION__ >= 201112L

#if defined(__GNUC__) || defined(__clang__)
#define VERTEXLINT_DETAIL_GENERIC __extension__ _Generic
#else
#define VERTEXLINT_DETAIL_GENERIC _Generic
#endif

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define VERTEXLINT_DETAIL_C_SCALAR(kind, scalar) \
  scalar*: VERTEXLINT_DETAIL_C_TYPE(kind, scalar, 0U), scalar(*)[]: VERTEXLINT_DETAIL_C_TYPE(kind, scalar, 1U)
#define VERTEXLINT_DETAIL_C_ROWS(kind, scalar, rows) scalar(*)[][rows]: VERTEXLINT_DETAIL_C_TYPE(kind, scalar, rows)
#define VERTEXLINT_DETAIL_C_TYPE_OF(Struct, member) VERTEXLINT_DETAIL_GENERIC(&((Struct*)0)->member, \
  VERTEXLINT_DETAIL_C_SCALAR(1U, float), VERTEXLINT_DETAIL_C_SCALAR(1U, double), \
  VERTEXLINT_DETAIL_C_SCALAR(2U, signed char), VERTEXLINT_DETAIL_C_SCALAR(2U, short), \
  VERTEXLINT_DETAIL_C_SCALAR(2U, int), VERTEXLINT_DETAIL_C_SCALAR(2U, long), \
  VERTEXLINT_DETAIL_C_SCALAR(2U, long long), VERTEXLINT_DETAIL_C_SCALAR(3U, unsigned char), \
  VERTEXLINT_DETAIL_C_SCALAR(3U, unsigned short), VERTEXLINT_DETAIL_C_SCALAR(3U, unsigned), \
  VERTEXLINT_DETAIL_C_SCALAR(3U, unsigned long), VERTEXLINT_DETAIL_C_SCALAR(3U, unsigned long long), \
  VERTEXLINT_DETAIL_C_SCALAR(4U, _Bool), VERTEXLINT_DETAIL_C_SCALAR(5U, char), \
  VERTEXLINT_DETAIL_C_SCALAR(6U, void*), VERTEXLINT_DETAIL_C_SCALAR(6U, float*), \
  VERTEXLINT_DETAIL_C_SCALAR(6U, const void*), VERTEXLINT_DETAIL_C_SCALAR(6U, const float*), \
  VERTEXLINT_DETAIL_C_SCALAR(6U, char*), VERTEXLINT_DETAIL_C_SCALAR(6U, const char*), \
  VERTEXLINT_DETAIL_C_ROWS(1U, float, 2U), VERTEXLINT_DETAIL_C_ROWS(1U, float, 3U), \
  VERTEXLINT_DETAIL_C_ROWS(1U, float, 4U), VERTEXLINT_DETAIL_C_ROWS(1U, float, 16U), default: 0U)
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#else
#define VERTEXLINT_DETAIL_C_TYPE_OF(Struct, member) 0U
#endif
