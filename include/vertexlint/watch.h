#pragma once

/* watch.hpp for C and older C++. */

#include "vertexlint.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What has been found so far, in every pipeline. Free it with `vertexlint_report_free`. */
vertexlint_report* vertexlint_watch_report(void);

/* Names a struct that the program puts in a buffer. The names of the struct and its members must last to the end. */
void vertexlint_watch_struct(const char* name, const vertexlint_struct* type, vertexlint_step step);

#ifdef __cplusplus
}
#endif

/* The same, outside any function: VERTEXLINT_C_WATCH(Vertex, VERTEXLINT_C_MEMBER(Vertex, position), ...); */
#define VERTEXLINT_C_WATCH(Struct, ...) VERTEXLINT_DETAIL_C_WATCH_AT(__LINE__, Struct, __VA_ARGS__)
#define VERTEXLINT_DETAIL_C_WATCH_AT(line, ...) VERTEXLINT_DETAIL_C_WATCH_AS(line, __VA_ARGS__)
#define VERTEXLINT_DETAIL_C_WATCH_AS(line, Struct, ...)                                           \
  __attribute__((constructor)) static void vertexlint_watch_##line(void) {                        \
    const vertexlint_member members[] = {__VA_ARGS__};                                            \
    const vertexlint_struct type = {sizeof(Struct), members, sizeof members / sizeof members[0]}; \
    vertexlint_watch_struct(#Struct, &type, VERTEXLINT_STEP_ANY);                                 \
  }                                                                                               \
  struct vertexlint_takes_a_semicolon
