/* Heap memory that cannot fail (ferry ends with a message instead), and growable arrays. */
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* All of these are released with free. */
void *alloc_zeroed(size_t count, size_t size) __attribute__((returns_nonnull, malloc));
void *alloc_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *alloc_printf(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Zero is an empty array; free(array.items) ends it. The macros evaluate `array` more than once. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count, capacity;                                                                    \
    }

/* `items`, moved if need be so that it has room for `wanted` elements. */
void *alloc_grow(void *items, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));

#define array_reserve(array, more)                                                                 \
    ((array)->items && (array)->count + (more) <= (array)->capacity                                \
         ? (void)0                                                                                 \
         : (void)((array)->items =                                                                 \
                      alloc_grow((array)->items, &(array)->capacity, (array)->count + (more),      \
                                 sizeof(__typeof__(*(array)->items)))))

#define array_push(array, ...)                                                                     \
    (array_reserve(array, 1), (void)((array)->items[(array)->count] = (__VA_ARGS__)),              \
     (void)(array)->count++)

/* A loop in which `item` points at each element in turn. The array must not grow meanwhile. */
#define array_each(item, array)                                                                    \
    for (__typeof__ (&*(array)->items)(item) = (array)->items;                                     \
         (item) && (item) < (array)->items + (array)->count; (item)++)
