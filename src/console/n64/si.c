/* The serial interface, which moves the PIF's RAM to and from main memory. */
#include "console/n64/devices.h"

enum { ADDRESS, READ_PIF, WRITE_PIF = 4, STATUS = 6 };
enum { ADDRESS_MASK = 0xFFFFF8, STATUS_DMA_BUSY = 1, STATUS_INTERRUPT = 1 << 12 };

/* In the RCP's cycles. A read also waits for the joybus. */
enum { WRITE_CYCLES = 4065, READ_CYCLES = 15000 };

uint32_t n64_si_read(N64 *n64, uint32_t number) {
    const N64Si *si = &n64->state.si;
    if (number != STATUS)
        return number == ADDRESS ? si->address : 0;
    return (si->busy ? STATUS_DMA_BUSY : 0) |
           (n64_is_interrupting(n64, N64_SI) ? STATUS_INTERRUPT : 0);
}

void n64_si_write(N64 *n64, uint32_t number, uint32_t value) {
    N64Si *si = &n64->state.si;
    if (number == ADDRESS) {
        si->address = value & ADDRESS_MASK;
    } else if (number == STATUS) {
        n64_interrupt(n64, N64_SI, false);
    } else if (number == READ_PIF || number == WRITE_PIF) {
        si->busy = true;
        si->reading = number == READ_PIF;
        uint32_t cycles = si->reading ? READ_CYCLES + n64_pif_run_commands(n64) : WRITE_CYCLES;
        n64_schedule(n64, N64_EVENT_SI, n64_now(n64) + n64_rcp_ticks(cycles));
        if (!si->reading) {
            n64_read_ram(n64, si->address, si->ram, sizeof si->ram);
            n64_pif_written(n64);
        }
    }
}

void n64_si_event(void *context, uint64_t due) {
    N64 *n64 = context;
    N64Si *si = &n64->state.si;
    (void)due;
    if (si->reading)
        n64_write_ram(n64, si->address, si->ram, sizeof si->ram);
    si->busy = false;
    n64_interrupt(n64, N64_SI, true);
}
