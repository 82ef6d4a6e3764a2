#pragma once

// After an #error a compiler goes on, and buries it under hundreds more. A header that is missing stops it.
#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#include "this header needs C++20; from C or older C++, include vertexlint/vertexlint.h"
#endif

// These let Clang warn of a result that outlives what it points into.
#if __has_cpp_attribute(clang::lifetimebound)
#define VERTEXLINT_DETAIL_LIFETIMEBOUND [[clang::lifetimebound]]
#define VERTEXLINT_DETAIL_POINTER [[gsl::Pointer]]
#define VERTEXLINT_DETAIL_OWNER [[gsl::Owner]]
#else
#define VERTEXLINT_DETAIL_LIFETIMEBOUND
#define VERTEXLINT_DETAIL_POINTER
#define VERTEXLINT_DETAIL_OWNER
#endif

// GCC holds the names in a template's lambdas and constructors against the globals of the file that uses it.
#if defined(__GNUC__) && !defined(__clang__)
#define VERTEXLINT_DETAIL_BEGIN_TEMPLATES _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wshadow\"")
#define VERTEXLINT_DETAIL_END_TEMPLATES _Pragma("GCC diagnostic pop")
#else
#define VERTEXLINT_DETAIL_BEGIN_TEMPLATES
#define VERTEXLINT_DETAIL_END_TEMPLATES
#endif
