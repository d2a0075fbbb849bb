/* Finds the greeting in a pack, with the reader that engines take. */
#pragma once

#include <ferry/pack.h>

static inline const char *greeting_in(const uint8_t *file, size_t size) {
    static char text[1024];
    FerryPack pack;
    FerryPackEntry entry;
    bool found = ferry_pack_open(&pack, file, size) &&
                 ferry_pack_find(&pack, "text/greeting.txt", &entry) && entry.size < sizeof text &&
                 ferry_pack_unpack(&entry, file + entry.offset, text);
    return found ? text : "none";
}
