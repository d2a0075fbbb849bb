/* What the CPU finds above RAM. The RCP knows only whole words: it answers a smaller load with the
 * word around it, and takes a smaller store as a word, with the register shifted into place. */
#include "console/n64/devices.h"

enum { PIF_RAM = 0x7C0, PIF_SIZE = 0x800, ADDRESSES_END = 0x20000000 };

static uint32_t read_nothing(N64 *n64, uint32_t address) {
    (void)n64, (void)address;
    return 0;
}

static void write_nothing(N64 *n64, uint32_t address, uint32_t value) {
    (void)n64, (void)address, (void)value;
}

static uint32_t read_sp_memory(N64 *n64, uint32_t address) {
    return rsp_chip_read_memory(n64->rsp, address);
}

static void write_sp_memory(N64 *n64, uint32_t address, uint32_t value) {
    rsp_chip_write_memory(n64->rsp, address, value);
}

static uint32_t read_sp_pc(N64 *n64, uint32_t number) {
    return number ? 0 : n64->rsp->core.scalar.pc;
}

static void write_sp_pc(N64 *n64, uint32_t number, uint32_t value) {
    if (!number)
        rsp_chip_set_pc(n64->rsp, value);
}

static uint32_t read_dp(N64 *n64, uint32_t number) {
    return rdp_read(n64->rdp, number);
}

static void write_dp(N64 *n64, uint32_t number, uint32_t value) {
    rdp_write(n64->rdp, number, value);
}

/* The boot ROM, below the RAM, is locked away once it has run. */
static uint32_t read_pif(N64 *n64, uint32_t address) {
    uint32_t offset = address % PIF_SIZE & ~3;
    return offset < PIF_RAM ? 0 : load_be32(n64->state.si.ram + offset - PIF_RAM);
}

static void write_pif(N64 *n64, uint32_t address, uint32_t value) {
    uint32_t offset = address % PIF_SIZE & ~3;
    if (offset < PIF_RAM)
        return;
    store_be32(n64->state.si.ram + offset - PIF_RAM, value);
    n64_pif_written(n64);
}

typedef struct Range {
    uint32_t start;
    uint32_t registers; /* How many there are before they repeat; 0 for what takes addresses. */
    N64Read *read;
    N64Write *write;
} Range;

static const Range ranges[] = {
    {0x00000000, 0, read_nothing, write_nothing}, /* Absent RAM, and the RAM chips' registers. */
    {0x04000000, 0, read_sp_memory, write_sp_memory},
    {0x04040000, RSP_REGISTERS, n64_sp_read, n64_sp_write},
    {0x04080000, 2, read_sp_pc, write_sp_pc},
    {0x04100000, RDP_REGISTERS, read_dp, write_dp},
    {0x04200000, 0, read_nothing, write_nothing}, /* The RDP's self-test. */
    {0x04300000, 4, n64_mi_read, n64_mi_write},
    {0x04400000, 16, n64_vi_read, n64_vi_write},
    {0x04500000, 8, n64_ai_read, n64_ai_write},
    {0x04600000, 16, n64_pi_read, n64_pi_write},
    {0x04700000, 8, n64_ri_read, n64_ri_write},
    {0x04800000, 8, n64_si_read, n64_si_write},
    {0x04900000, 0, read_nothing, write_nothing},
    {0x05000000, 0, n64_pi_load, n64_pi_store},
    {0x1FC00000, 0, read_pif, write_pif},
    {0x1FD00000, 0, n64_pi_load, n64_pi_store},
};

static const Range *find_range(uint32_t address) {
    const Range *range = ranges;
    for (size_t step = COUNT_OF(ranges) / 2; step; step /= 2)
        range += address >= range[step].start ? step : 0;
    _Static_assert(COUNT_OF(ranges) == 16, "the search halves a power of two");
    return range;
}

static uint32_t place_in(const Range *range, uint32_t address) {
    return range->registers ? address / 4 & (range->registers - 1) : address;
}

static unsigned shift_of(uint32_t address, unsigned size) {
    return 8 * (4 - size - (address & (4 - size)));
}

static uint32_t read_bus(void *context, uint32_t offset, unsigned size) {
    N64 *n64 = context;
    uint32_t address = n64->ram_size + offset;
    const Range *range = find_range(address);
    uint32_t word = range->read(n64, place_in(range, address));
    return word >> shift_of(address, size) & UINT32_MAX >> 8 * (4 - size);
}

static void write_bus(void *context, uint32_t offset, unsigned size, uint32_t value) {
    N64 *n64 = context;
    uint32_t address = n64->ram_size + offset;
    const Range *range = find_range(address);
    range->write(n64, place_in(range, address), value << shift_of(address, size));
}

void n64_bus_attach(N64 *n64) {
    machine_map_device(n64->machine, (MachineDevice){n64->ram_size, ADDRESSES_END - n64->ram_size,
                                                     read_bus, write_bus, n64});
}
