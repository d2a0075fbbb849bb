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
    } else if (address == BP_CLEAR_COUNTERS) {
        if (gx->recorder)
            frame_history_start_count(gx->recorder->history);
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

/* Pairs of registers count squares of four pixels: into and out of the early depth test, the same
 * for the late one, and into the blender. Only pixels that pass are counted, also going in, and
 * they go to the test that is chosen when they are read. */
static uint16_t read_counter(Gx *gx, unsigned index) {
    enum { EARLY, LATE, BLENDER, HALVES = 4, BLENDER_END = 10 };
    unsigned test = gx_bp(gx, BP_PIXEL, PIXEL_EARLY_DEPTH) ? EARLY : LATE;
    if (index >= BLENDER_END || (index / HALVES != test && index / HALVES != BLENDER) ||
        (gx->recorder && !gx_may_record(gx, gx->recorder->frames.frame->vertices.count)))
        return 0;
    uint64_t pixels = frame_history_count(gx->recorder ? gx->recorder->history : NULL);
    return (pixels + 3) / 4 >> index % 2 * 16;
}

uint16_t gx_pe_read(Gx *gx, uint32_t offset) {
    const GxRegisters *r = &gx->registers;
    uint32_t index = offset / 2;
    if (index >= PE_BOUNDS && index < PE_COUNTERS)
        gx_bounds_update(gx);
    return index < PE_COUNTERS ? r->pe[index] : read_counter(gx, index - PE_COUNTERS);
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
