/* Comparisons for qsort and bsearch. */
#pragma once

#include <stdint.h>

/* Of numbers, or of structs that begin with one. */
static inline int order_by_u32(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}
