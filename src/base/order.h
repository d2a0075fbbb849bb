/* Comparisons for qsort and bsearch. */
#pragma once

#include <stdint.h>

/* -1, 0 or 1. A second key follows as `ORDER(a, b) ?: ORDER(c, d)`. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Of numbers, or of structs that begin with one. */
static inline int order_by_u32(const void *left, const void *right) {
    return ORDER(*(const uint32_t *)left, *(const uint32_t *)right);
}

static inline int order_by_u64(const void *left, const void *right) {
    return ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}
