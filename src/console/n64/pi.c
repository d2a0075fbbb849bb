/* The peripheral interface, between the RCP and the cartridge's 16-bit bus. A transfer moves its
 * bytes at once, and is busy for as long as the bus's timing says. */
#include "console/n64/devices.h"

enum { RAM_ADDRESS, CARTRIDGE_ADDRESS, READ_LENGTH, WRITE_LENGTH, STATUS, DOMAIN_1, DOMAIN_2 = 9 };
enum { LATENCY, PULSE, PAGE_SIZE, RELEASE }; /* A domain's registers. */
enum { STATUS_DMA_BUSY = 1, STATUS_IO_BUSY = 2, STATUS_ERROR = 4, STATUS_INTERRUPT = 8 };
enum { WRITE_RESET = 1, WRITE_ACKNOWLEDGE = 2 };

static const uint32_t masks[] = {0x00FFFFFE, 0xFFFFFFFE, 0x00FFFFFF, 0x00FFFFFF, 0,    0xFF, 0xFF,
                                 0x0F,       0x03,       0xFF,       0xFF,       0x0F, 0x03};

/* Data passes through a buffer, in blocks that do not cross a row of RAM. */
enum { BLOCK = 128, RAM_ROW = 0x800, BLOCK_CYCLES = 28, PAGE_CYCLES = 15, LATCH_TICKS = 200 };

/* The boot ROM takes the first domain's timing from the header. */
void n64_pi_reset(N64 *n64) {
    uint32_t word = load_be32(n64->rom->bytes.data);
    static const uint8_t shifts[] = {[LATENCY] = 0, [PULSE] = 8, [PAGE_SIZE] = 16, [RELEASE] = 20};
    for (unsigned i = 0; i < COUNT_OF(shifts); i++)
        n64_pi_write(n64, DOMAIN_1 + i, word >> shifts[i]);
    n64->state.pi.registers[READ_LENGTH] = n64->state.pi.registers[WRITE_LENGTH] = BLOCK - 1;
}

bool n64_pi_is_valid(const void *pi) {
    for (unsigned i = 0; i < COUNT_OF(masks); i++)
        if (i != STATUS && ((const N64Pi *)pi)->registers[i] & ~masks[i])
            return false;
    return true;
}

static uint64_t transfer_ticks(const uint32_t *registers, uint64_t size) {
    uint32_t address = registers[CARTRIDGE_ADDRESS], region = address >> 24;
    bool is_second = region == 0x05 || (region >= 0x08 && region < 0x10);
    const uint32_t *domain = registers + (is_second ? DOMAIN_2 : DOMAIN_1);
    unsigned page_bits = domain[PAGE_SIZE] + 2;
    uint64_t pages = ((address + size - 1) >> page_bits) - (address >> page_bits) + 1;
    return n64_rcp_ticks(pages * (PAGE_CYCLES + domain[LATENCY]) +
                         (size + 1) / 2 * (domain[PULSE] + domain[RELEASE] + 2) +
                         (size + BLOCK - 1) / BLOCK * BLOCK_CYCLES);
}

/* A block that starts between multiples of 8 loses that many bytes from its end. Only a short first
 * block can end on an odd byte. */
static void copy_to_ram(N64 *n64, uint32_t *registers, uint32_t size) {
    uint32_t most = BLOCK, start = registers[CARTRIDGE_ADDRESS];
    for (bool first = true; size; first = false) {
        uint8_t block[RAM_ROW];
        uint32_t address = registers[RAM_ADDRESS], skew = address % 8;
        uint32_t in_row = RAM_ROW - address % RAM_ROW;
        uint32_t taken = MIN(size, MIN(most - skew, in_row));
        if (!skew && most == BLOCK && size > RAM_ROW)
            taken = in_row; /* Many ordinary blocks at once. */
        uint32_t even = (taken + 1) & ~1U;
        n64_cartridge_read(n64, start, registers[CARTRIDGE_ADDRESS] - start, block, even);
        uint32_t kept = MAX(first && taken < BLOCK - 1 - skew ? taken : even, skew) - skew;
        n64_write_ram(n64, address, block, kept);
        registers[RAM_ADDRESS] = (address + kept + 7) & ~7U & masks[RAM_ADDRESS];
        registers[CARTRIDGE_ADDRESS] += even;
        registers[WRITE_LENGTH] = BLOCK - 1 - (taken <= 8 ? skew : 0);
        most = BLOCK - (in_row < 8 ? skew : 0);
        size -= taken;
    }
}

static void copy_from_ram(N64 *n64, uint32_t *registers, uint32_t size) {
    for (size = (size + 1) & ~1U; size;) {
        uint8_t block[BLOCK];
        uint32_t taken = MIN(size, (uint32_t)BLOCK);
        n64_read_ram(n64, registers[RAM_ADDRESS], block, taken);
        n64_cartridge_write(n64, registers[CARTRIDGE_ADDRESS], block, taken);
        registers[RAM_ADDRESS] = (registers[RAM_ADDRESS] + taken) & masks[RAM_ADDRESS];
        registers[CARTRIDGE_ADDRESS] += taken;
        size -= taken;
    }
}

static void start_dma(N64 *n64, bool to_ram, uint32_t size) {
    uint32_t *registers = n64->state.pi.registers;
    registers[STATUS] |= STATUS_DMA_BUSY;
    n64_schedule(n64, N64_EVENT_PI, n64_now(n64) + transfer_ticks(registers, size));
    if (!n64_may_move(n64, size))
        return;
    uint32_t from = registers[CARTRIDGE_ADDRESS];
    const uint8_t *ram = machine_ram(n64->machine, registers[RAM_ADDRESS], size);
    (to_ram ? copy_to_ram : copy_from_ram)(n64, registers, size);
    if (to_ram && ram && from >= N64_ROM_BASE)
        machine_data_loaded(n64->machine, ram, size, from - N64_ROM_BASE);
}

void n64_pi_event(void *context, uint64_t due) {
    N64 *n64 = context;
    (void)due;
    n64->state.pi.registers[STATUS] &= ~STATUS_DMA_BUSY;
    n64_interrupt(n64, N64_PI, true);
}

static bool is_latched(const N64 *n64) {
    return n64_now(n64) < n64->state.pi.latched_until;
}

uint32_t n64_pi_read(N64 *n64, uint32_t number) {
    const N64Pi *pi = &n64->state.pi;
    if (number != STATUS)
        return number < COUNT_OF(masks) ? pi->registers[number] : 0;
    if (is_latched(n64))
        machine_wake_at(n64->machine, pi->latched_until);
    return pi->registers[STATUS] | (is_latched(n64) ? STATUS_IO_BUSY : 0) |
           (n64_is_interrupting(n64, N64_PI) ? STATUS_INTERRUPT : 0);
}

/* Hardware ignores a transfer that is started during another. Programs that were only ever run in
 * emulators start them so, and here it is made, and flagged. */
void n64_pi_write(N64 *n64, uint32_t number, uint32_t value) {
    uint32_t *registers = n64->state.pi.registers;
    if (number == STATUS) {
        if (value & WRITE_RESET) {
            registers[STATUS] = 0;
            n64_cancel(n64, N64_EVENT_PI);
        }
        if (value & WRITE_ACKNOWLEDGE)
            n64_interrupt(n64, N64_PI, false);
    } else if (number == READ_LENGTH || number == WRITE_LENGTH) {
        registers[STATUS] |= registers[STATUS] & STATUS_DMA_BUSY ? STATUS_ERROR : 0;
        start_dma(n64, number == WRITE_LENGTH, (value & masks[number]) + 1);
    } else if (number < COUNT_OF(masks)) {
        registers[number] = value & masks[number];
    }
}

/* While a store is under way, a load waits for it and gets its word; another store is lost. */
uint32_t n64_pi_load(N64 *n64, uint32_t address) {
    N64Pi *pi = &n64->state.pi;
    if (is_latched(n64)) {
        pi->latched_until = 0;
        return pi->latch;
    }
    uint8_t word[4];
    n64_cartridge_read(n64, address & ~1U, 0, word, sizeof word);
    pi->registers[CARTRIDGE_ADDRESS] = (address & ~1U) + sizeof word;
    return load_be32(word);
}

void n64_pi_store(N64 *n64, uint32_t address, uint32_t value) {
    N64Pi *pi = &n64->state.pi;
    if (!n64_is_viewer(n64, address)) { /* Programs write to that without waiting. */
        if (is_latched(n64))
            return;
        pi->latch = value;
        pi->latched_until = n64_now(n64) + LATCH_TICKS;
    }
    uint8_t word[4];
    store_be32(word, value);
    n64_cartridge_write(n64, address & ~3U, word, sizeof word);
}
