/* Guest memory as codes see it. */
#include "base/log.h"
#include "mods/internal.h"

#include <inttypes.h>

enum { PHYSICAL = 0x1FFFFFFF, MOST_WATCHED = 1 << 20 };

uint8_t *mods_ram(Machine *machine, uint32_t address, uint32_t size) {
    return address >> 31 ? machine_ram(machine, address & PHYSICAL, size) : NULL;
}

bool mods_write(Machine *machine, uint32_t address, Bytes bytes) {
    uint8_t *ram = mods_ram(machine, address, bytes.size);
    if (ram && bytes.size && memcmp(ram, bytes.data, bytes.size) != 0) {
        memmove(ram, bytes.data, bytes.size);
        machine_ram_written(machine, address & PHYSICAL, bytes.size);
    }
    return ram;
}

uint32_t code_read(Mods *mods, uint32_t address, unsigned size) {
    const uint8_t *ram = mods_ram(mods->machine, address, size);
    return ram ? bytes_number((Bytes){ram, size}, false) : 0;
}

static void watch(Mods *mods, uint32_t address, const uint8_t *ram, Bytes bytes) {
    for (uint32_t i = 0; i < bytes.size && mods->writers.count < MOST_WATCHED; i++) {
        const char *earlier = map_get(&mods->writers, (address + i) & PHYSICAL);
        if (earlier && ram[i] != bytes.data[i] && strcmp(earlier, mods->writer) != 0) {
            char place[16];
            snprintf(place, sizeof place, "0x%08" PRIX32, address + i);
            mods_conflict(mods, earlier, mods->writer, place);
        }
        map_put(&mods->writers, (address + i) & PHYSICAL, (void *)mods->writer);
    }
}

void code_write_bytes(Mods *mods, uint32_t address, Bytes bytes) {
    const uint8_t *ram = mods_ram(mods->machine, address, bytes.size);
    if (ram && mods->watches && mods->writer)
        watch(mods, address, ram, bytes);
    if (!mods_write(mods->machine, address, bytes))
        log_once(LOG_NOTICE, "'%s' writes to 0x%08" PRIX32 ", which is not RAM; that is left out",
                 mods->writer ? mods->writer : "a code", address);
}

void code_write(Mods *mods, uint32_t address, unsigned size, uint32_t value) {
    uint8_t bytes[4];
    store_be32(bytes, value);
    code_write_bytes(mods, address, (Bytes){bytes + sizeof bytes - size, size});
}

void code_copy(Mods *mods, uint32_t to, uint32_t from, uint32_t size) {
    for (uint32_t i = 0; i < size; i++)
        code_write(mods, to + i, 1, code_read(mods, from + i, 1));
}

uint32_t code_branch(uint32_t from, uint32_t to) {
    return 0x48000000 | ((to - from) & 0x03FFFFFC);
}
