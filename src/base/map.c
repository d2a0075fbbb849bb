#include "base/map.h"

#include "base/alloc.h"

/* Linear probing in a table that is at most half full. */
static MapSlot *find(const Map *map, uint64_t key) {
    size_t index = (key * 0x9E3779B97F4A7C15U) >> (64 - __builtin_ctzll(map->capacity));
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & (map->capacity - 1);
    return &map->slots[index];
}

static void rebuild(Map *map, size_t capacity) {
    Map old = *map;
    map->slots = alloc_zeroed(capacity, sizeof *map->slots);
    map->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *find(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

void *map_get(const Map *map, uint64_t key) {
    return map->count ? find(map, key)->value : NULL;
}

void map_put(Map *map, uint64_t key, void *value) {
    if (2 * (map->count + 1) > map->capacity)
        rebuild(map, MAX(2 * map->capacity, 16));
    MapSlot *slot = find(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
}

void map_sweep(Map *map, bool (*drop)(void *context, void *value), void *context) {
    size_t before = map->count;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].value && drop(context, map->slots[i].value)) {
            map->slots[i].value = NULL;
            map->count--;
        }
    if (map->count != before)
        rebuild(map, map->capacity);
}

void map_clear(Map *map, void (*release)(void *value)) {
    for (size_t i = 0; release && i < map->capacity; i++)
        if (map->slots[i].value)
            release(map->slots[i].value);
    free(map->slots);
    *map = (Map){0};
}
