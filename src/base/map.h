/* A hash table from 64-bit keys to pointers, which it does not own. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct MapSlot {
    uint64_t key;
    void *value; /* NULL in a free slot. */
} MapSlot;

/* Zero is an empty map. */
typedef struct Map {
    MapSlot *slots;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, uint64_t key);
/* Adds or replaces. `value` is not NULL. */
void map_put(Map *map, uint64_t key, void *value);

/* Removes the values for which `drop`, which may free them, returns true. */
void map_sweep(Map *map, bool (*drop)(void *context, void *value), void *context);
/* Empties the map and frees its memory, passing each value to `release` unless that is NULL. */
void map_clear(Map *map, void (*release)(void *value));

/* For a map that holds numbers in place of pointers: the key's number, or else `next`, which
 * becomes its number. */
static inline size_t map_number(Map *map, uint64_t key, size_t next) {
    if (!map_get(map, key))
        map_put(map, key, (void *)(next + 1)); /* NOLINT(performance-no-int-to-ptr) */
    return (uintptr_t)map_get(map, key) - 1;
}
