/* Loads, stores and cache operations in full: any address, device or fault. */
#include "cpu/mips/internal.h"

bool mips_access(Mips *mips, uint64_t address, unsigned detail, MipsIntent intent,
                 uint32_t *physical) {
    unsigned size = detail & MIPS_SIZE;
    if (address % size && !(detail & MIPS_PARTIAL)) {
        mips_raise_for_address(mips, intent == MIPS_WRITE ? MIPS_ADDRESS_STORE : MIPS_ADDRESS_LOAD,
                               address, false);
        return false;
    }
    if (!mips_translate(mips, address, intent, physical))
        return false;
    *physical &= -size;
    return true;
}

uint64_t mips_read_physical(Mips *mips, uint32_t physical, unsigned size) {
    const CpuBus *bus = &mips->base.bus;
    if (cpu_is_guarded(&mips->base, physical))
        bus->reading(bus->context, physical, size);
    if (cpu_is_ram(&mips->base, physical, size))
        return cpu_load(mips->base.ram + physical, size);
    uint64_t first = bus->read(bus->context, physical, MIN(size, 4));
    return size == 8 ? first << 32 | bus->read(bus->context, physical + 4, 4) : first;
}

void mips_write_physical(Mips *mips, uint32_t physical, unsigned size, uint64_t value) {
    const CpuBus *bus = &mips->base.bus;
    if (cpu_is_ram(&mips->base, physical, size))
        cpu_store(mips->base.ram + physical, size, value);
    else
        bus->write(bus->context, physical, MIN(size, 4), size == 8 ? value >> 32 : value);
}

void mips_repeat_store(Cpu *cpu, unsigned size) {
    mips_of(cpu)->repeat = size;
}

void mips_write_repeatedly(Mips *mips, uint32_t physical, unsigned size, uint64_t value) {
    enum { ROW = 2048 };
    if (size < 8)
        value = (uint32_t)(value << 8 * (4 - size - physical % 4)) * 0x100000001U;
    uint8_t *row = mips->base.ram + (physical & -ROW);
    for (uint32_t at = physical; at < (physical & ~7U) + mips->repeat; at++)
        row[at % ROW] = value >> 8 * (7 - at % 8);
    mips->repeat = 0;
}

bool mips_read(Mips *mips, uint64_t address, unsigned size, uint64_t *value) {
    uint32_t physical;
    if (!mips_access(mips, address, size, MIPS_READ, &physical))
        return false;
    *value = mips_read_physical(mips, physical, size);
    return true;
}

bool mips_write(Mips *mips, uint64_t address, unsigned size, uint64_t value) {
    uint32_t physical;
    if (!mips_access(mips, address, size, MIPS_WRITE, &physical))
        return false;
    mips_write_physical(mips, physical, size, value);
    return true;
}

bool mips_load_linked(Mips *mips, uint64_t address, unsigned size, uint64_t *value) {
    uint32_t physical;
    if (!mips_access(mips, address, size, MIPS_READ, &physical))
        return false;
    *value = mips_read_physical(mips, physical, size);
    mips->core.cpu.cop0[MIPS_LL_ADDR] = physical >> 4;
    mips->core.cpu.linked = true;
    return true;
}

bool mips_store_conditional(Mips *mips, uint64_t address, unsigned size, uint64_t value) {
    return !mips->core.cpu.linked || mips_write(mips, address, size, value);
}

/* Code is seen to change when either cache is told about its line, or is swept. */
void mips_use_cache(Mips *mips, unsigned operation, uint64_t address) {
    uint32_t physical;
    if (!mips_translate(mips, address, MIPS_READ, &physical))
        return;
    if (operation & MIPS_CACHE_BY_ADDRESS && cpu_is_guarded(&mips->base, physical))
        mips->base.bus.reading(mips->base.bus.context, physical, 1);
    unsigned size = operation & MIPS_CACHE_DATA ? MIPS_DATA_CACHE_SIZE : MIPS_CODE_CACHE_SIZE;
    if (!(operation & MIPS_CACHE_BY_ADDRESS) && address % size == 0)
        cpu_code_written(&mips->base, 0, mips->base.ram_size);
    else if (operation & MIPS_CACHE_BY_ADDRESS || !(operation & MIPS_CACHE_DATA))
        cpu_code_written(&mips->base, physical & -MIPS_CODE_LINE, MIPS_CODE_LINE);
}
