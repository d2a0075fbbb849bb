/* The MIPS interface, which gathers the RCP's interrupts, and the RAM interface. */
#include "console/n64/devices.h"
#include "cpu/mips/state.h"

enum { MODE, VERSION, RAISED, ENABLED };
enum { LINES = 6, RETAIL_VERSION = 0x02020102 };
enum { MODE_LENGTH = 0x7F, MODE_BUS_TEST = 1 << 8, MODE_UPPER = 1 << 9 };
enum { WRITE_REPEAT = 1 << 8, WRITE_BUS_TEST = 9, WRITE_CLEAR_DP = 1 << 11, WRITE_UPPER = 12 };

enum { RI_MODE, RI_CONFIG, RI_SELECT = 3, RI_REFRESH, RI_CHIP_SIZE = 2 << 20, RI_FIRST_CHIP = 19 };

static void update(N64 *n64) {
    machine_set_interrupt(n64->machine, n64->state.mi.raised & n64->state.mi.enabled);
}

void n64_interrupt(N64 *n64, N64Interrupt line, bool raised) {
    n64->state.mi.raised = (n64->state.mi.raised & ~(1U << line)) | (uint32_t)raised << line;
    update(n64);
}

bool n64_is_interrupting(const N64 *n64, N64Interrupt line) {
    return n64->state.mi.raised >> line & 1;
}

uint32_t n64_mi_read(N64 *n64, uint32_t number) {
    const N64Mi *mi = &n64->state.mi;
    return (const uint32_t[]){[MODE] = mi->mode,
                              [VERSION] = RETAIL_VERSION,
                              [RAISED] = mi->raised,
                              [ENABLED] = mi->enabled}[number];
}

/* The lower bit of a pair clears, and the upper one sets. */
static uint32_t apply_pair(uint32_t word, uint32_t bit, uint32_t pair) {
    return pair & 2 ? word | bit : pair & 1 ? word & ~bit : word;
}

void n64_mi_write(N64 *n64, uint32_t number, uint32_t value) {
    N64Mi *mi = &n64->state.mi;
    if (number == MODE) {
        mi->mode = (mi->mode & ~MODE_LENGTH) | (value & MODE_LENGTH);
        mi->mode = apply_pair(mi->mode, MODE_BUS_TEST, value >> WRITE_BUS_TEST);
        mi->mode = apply_pair(mi->mode, MODE_UPPER, value >> WRITE_UPPER);
        if (value & WRITE_REPEAT)
            mips_repeat_store(machine_cpu(n64->machine), (value & MODE_LENGTH) + 1);
        if (value & WRITE_CLEAR_DP)
            n64_interrupt(n64, N64_DP, false);
    } else if (number == ENABLED) {
        for (unsigned line = 0; line < LINES; line++)
            mi->enabled = apply_pair(mi->enabled, 1U << line, value >> 2 * line);
        update(n64);
    }
}

/* As boot code leaves it. Finding it so, boot code does not calibrate the RAM chips again. */
void n64_ri_reset(N64 *n64) {
    uint32_t *ri = n64->state.ri, chips = (1U << n64->ram_size / RI_CHIP_SIZE) - 1;
    ri[RI_MODE] = 0x0E;
    ri[RI_CONFIG] = 0x40;
    ri[RI_SELECT] = 0x14;
    ri[RI_REFRESH] = 0x63634 | chips << RI_FIRST_CHIP;
}

uint32_t n64_ri_read(N64 *n64, uint32_t number) {
    return n64->state.ri[number];
}

void n64_ri_write(N64 *n64, uint32_t number, uint32_t value) {
    n64->state.ri[number] = value;
}
