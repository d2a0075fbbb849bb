/* <ferry/patch.h>: the game's memory. */
#include "base/buffer.h"
#include "patch/internal.h"

enum {
    PHYSICAL = 0x1FFFFFFF,
    ALIGNMENT = 32,
    DEFAULT_ROOM = 512 << 10,
    N64_STACK = 128 << 10, /* libdragon has its stack at the top of RAM. */
};

/* Where a GameCube's loader, and then a Wii's, leave the end of free memory. */
static const uint32_t arena_ends[] = {0x34, 0x3110};

/* RAM's usual addresses count even while the game has not mapped them. */
static uint32_t locate(uint32_t address) {
    Cpu *cpu = machine_cpu(patches_in_use->machine);
    uint32_t physical = cpu->model->locate(cpu, address & ~3U, false);
    if (physical != CPU_NOWHERE)
        return physical + address % 4;
    return address >> 30 == CPU_DIRECT_BASE >> 30 ? address & PHYSICAL : UINT32_MAX;
}

static uint8_t *find_memory(uint32_t address, uint32_t size) {
    if (!patch_running())
        ferry_fail("the game's memory is there only for a patch's items");
    uint32_t physical = locate(address), last = size ? size - 1 : 0;
    return locate(address + last) == physical + last
               ? machine_ram(patches_in_use->machine, physical, size)
               : NULL;
}

bool ferry_is_memory(uint32_t address, uint32_t size) {
    return find_memory(address, size);
}

void *ferry_memory(uint32_t address, uint32_t size) {
    uint8_t *bytes = find_memory(address, size);
    if (!bytes)
        ferry_fail("the %u bytes at %08x are not in the game's RAM", size, address);
    return bytes;
}

uint32_t ferry_address_of(const void *pointer) {
    const Cpu *cpu = machine_cpu(patches_in_use->machine);
    uintptr_t physical = (uintptr_t)pointer - (uintptr_t)cpu->ram;
    if (pointer && physical > cpu->ram_end)
        ferry_fail("the game can be given only pointers into its own memory; see ferry_allocate");
    return pointer ? CPU_DIRECT_BASE + physical : 0;
}

uint32_t ferry_symbol(const char *name) {
    uint32_t address;
    Error error;
    if (!symbols_find(patches_in_use->symbols, name, &address, &error))
        ferry_fail("%s", error.message);
    return address;
}

void ferry_write_code(uint32_t address, uint32_t word) {
    store_be32(ferry_memory(address, sizeof word), word);
    machine_ram_written(patches_in_use->machine, locate(address), sizeof word);
}

uint32_t patch_search(const uint8_t *bytes, uint32_t size, const MachinePattern *pattern) {
    for (size_t at = 0; at + 4 * (size_t)pattern->count <= size; at += 4) {
        size_t i = 0;
        while (i < pattern->count &&
               (load_be32(bytes + at + 4 * i) & pattern->masks[i]) == pattern->words[i])
            i++;
        if (i == pattern->count)
            return at;
    }
    return size;
}

uint32_t ferry_find(uint32_t address, uint32_t size, const char *pattern) {
    MachinePattern parsed;
    Error error;
    if (!patch_parse_pattern(pattern, &parsed, &error))
        ferry_fail("%s", error.message);
    uint32_t skipped = MIN(-address % 4, size);
    address += skipped;
    size -= skipped;
    uint32_t at = patch_search(ferry_memory(address, size), size, &parsed);
    return at < size ? address + at : 0;
}

FerryLoad ferry_loaded(void) {
    patch_need_kind(FERRY_IS_LOAD, __func__);
    return patches_in_use->errand->load;
}

/* Allocation */

static size_t count_arena_ends(const Patches *patches) {
    const char *console = console_info(patches->console)->console;
    return !strcmp(console, "wii") ? 2 : !strcmp(console, "gamecube");
}

void patches_find_arena(Patches *patches) {
    const Cpu *cpu = machine_cpu(patches->machine);
    size_t count = count_arena_ends(patches);
    uint32_t top = CPU_DIRECT_BASE + cpu->ram_size - (count ? 0 : N64_STACK);
    for (size_t i = 0; i < count; i++) {
        uint32_t end = load_be32(cpu->ram + arena_ends[i]);
        top = end > CPU_DIRECT_BASE + DEFAULT_ROOM ? MIN(top, end & -ALIGNMENT) : top;
    }
    patches->arena = (Arena){top - DEFAULT_ROOM, top, true};
}

void ferry_allocate_from(uint32_t address, uint32_t size) {
    patch_need_kind(FERRY_IS_START, __func__);
    ferry_memory(address, size);
    uint32_t top = (address + size) & -ALIGNMENT;
    patches_in_use->arena = (Arena){MIN(address, top), top, false};
}

uint32_t ferry_allocate(uint32_t size) {
    Patches *patches = patches_in_use;
    Arena *arena = &patches->arena;
    patch_need_kind(FERRY_IS_START, __func__);
    if (round_up(size, ALIGNMENT) > arena->top - arena->floor)
        ferry_fail("%u bytes cannot be allocated, as %u are left; see ferry_allocate_from", size,
                   arena->top - arena->floor);
    arena->top -= round_up(size, ALIGNMENT);
    patch_running()->patch->allocates = true;
    for (size_t i = 0; arena->is_default && i < count_arena_ends(patches); i++)
        store_be32(machine_ram(patches->machine, arena_ends[i], 4), arena->top);
    memset(ferry_memory(arena->top, size), 0, size);
    return arena->top;
}
