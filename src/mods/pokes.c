/* Riivolution's patches to memory, which are made once, before the game's first instruction. */
#include "base/log.h"
#include "mods/internal.h"

enum { BLR = 0x4E800020 };

static const uint32_t ram_start = 0x80000000;

static bool holds(Mods *mods, uint32_t address, const ByteBuffer *bytes) {
    const uint8_t *ram = mods_ram(mods->machine, address, bytes->count);
    return ram && (!bytes->count || !memcmp(ram, bytes->items, bytes->count));
}

/* The first place in the first bank, or 0. */
static uint32_t search(Mods *mods, const ByteBuffer *bytes, uint32_t step) {
    for (uint64_t at = 0; at < machine_cpu(mods->machine)->ram_size; at += step)
        if (holds(mods, ram_start + at, bytes))
            return ram_start + at;
    return 0;
}

/* The function that holds the value goes on to the address, where it would have returned. */
static bool hook(Mods *mods, const Poke *poke) {
    uint32_t at = search(mods, &poke->value, 4);
    for (; at && mods_ram(mods->machine, at, 4); at += 4) {
        if (code_read(mods, at, 4) == BLR) {
            code_write(mods, at, 4, code_branch(at, poke->address));
            return true;
        }
    }
    return false;
}

void poke_apply(Mods *mods, const Poke *poke) {
    mods->writer = poke->owner;
    uint32_t at =
        poke->kind == POKE_SEARCH ? search(mods, &poke->original, poke->alignment) : poke->address;
    bool found = poke->kind == POKE_HOOK ? hook(mods, poke) : holds(mods, at, &poke->original);
    if (found && poke->kind != POKE_HOOK)
        code_write_bytes(mods, at, buffer_bytes(&poke->value));
    if (!found) /* Mods list a patch for each revision, of which one fits. */
        log_debug("%s: the patch for 0x%08X finds other bytes", poke->owner, poke->address);
}
