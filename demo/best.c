#include "best.h"

#include "platform.h"

#include <dolphin/os.h>

/* A record is the time in milliseconds and its inverse, which a half-written one would lack. */

float best_load(const char *name) {
    Record record;
    if (!platform_load(name, &record) || record.words[0] != ~record.words[1])
        return 0;
    OSReport("best: %.2f s\n", record.words[0] / 1000.0f);
    return record.words[0] / 1000.0f;
}

void best_store(const char *name, float seconds) {
    uint32_t milliseconds = (uint32_t)(seconds * 1000 + 0.5f);
    bool stored = platform_store(name, &(Record){{milliseconds, ~milliseconds}});
    OSReport("%s: %.2f s\n", stored ? "saved" : "could not save", seconds);
}
