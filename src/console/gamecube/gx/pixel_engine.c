/* The pixel engine's registers. */
#include "console/gamecube/gx/recorder.h"

enum {
    INTERRUPT_TOKEN_ENABLE = 1 << 0,
    INTERRUPT_FINISH_ENABLE = 1 << 1,
    INTERRUPT_TOKEN_CLEAR = 1 << 2,
    INTERRUPT_FINISH_CLEAR = 1 << 3,
};

static void update_interrupts(Gx *gx) {
    const GxRegisters *r = &gx->registers;
    gx_set_interrupt(gx, GX_INTERRUPT_TOKEN,
                     r->token_pending && r->pe[PE_INTERRUPT] & INTERRUPT_TOKEN_ENABLE);
    gx_set_interrupt(gx, GX_INTERRUPT_FINISH,
                     r->finish_pending && r->pe[PE_INTERRUPT] & INTERRUPT_FINISH_ENABLE);
}

void gx_pixel_engine_signal(Gx *gx, unsigned address) {
    GxRegisters *r = &gx->registers;
    if (address == BP_DONE) {
        r->finish_pending |= gx_bp(gx, address, DONE_FINISH);
    } else if (address >= BP_BOUNDS) {
        uint16_t *pair = &r->pe[PE_BOUNDS + 2 * (address - BP_BOUNDS)];
        pair[0] = gx_bp(gx, address, PAIR_LOW);
        pair[1] = gx_bp(gx, address, PAIR_HIGH);
        if (gx->recorder)
            gx_bounds_restart(gx->recorder);
    } else {
        r->pe[PE_LAST_TOKEN] = r->bp[address];
        r->token_pending |= address == BP_TOKEN_INTERRUPT;
    }
    update_interrupts(gx);
}

uint16_t gx_pe_read(Gx *gx, uint32_t offset) {
    const GxRegisters *r = &gx->registers;
    uint32_t index = offset / 2;
    if (index >= PE_BOUNDS && index < PE_COUNTERS)
        gx_bounds_update(gx);
    return index < PE_COUNTERS ? r->pe[index] : 0;
}

void gx_pe_write(Gx *gx, uint32_t offset, uint16_t value) {
    GxRegisters *r = &gx->registers;
    uint32_t index = offset / 2;
    if (index < PE_INTERRUPT)
        r->pe[index] = value;
    if (index != PE_INTERRUPT)
        return;
    r->pe[index] = value & (INTERRUPT_TOKEN_ENABLE | INTERRUPT_FINISH_ENABLE);
    r->token_pending &= !(value & INTERRUPT_TOKEN_CLEAR);
    r->finish_pending &= !(value & INTERRUPT_FINISH_CLEAR);
    update_interrupts(gx);
}
