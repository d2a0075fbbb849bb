/* The pixel engine's registers, and the CPU's window on the EFB. */
#include "base/log.h"
#include "console/gamecube/gx/recorder.h"

enum {
    /* Indices of 16-bit registers. The first two are laid out as BP_DEPTH and BP_BLEND. */
    PE_DEPTH = 0,
    PE_BLEND = 1,
    PE_INTERRUPT = 5,
    INTERRUPT_TOKEN_ENABLE = 1 << 0,
    INTERRUPT_FINISH_ENABLE = 1 << 1,
    INTERRUPT_TOKEN_CLEAR = 1 << 2,
    INTERRUPT_FINISH_CLEAR = 1 << 3,
    PE_TOKEN = 7,
    PE_BOUNDS = 8,
    PE_COUNTERS = 12,

    EFB_BASE = 0x08000000,
    EFB_SIZE = 0x00800000,
    EFB_X = FIELD(2, 10),
    EFB_Y = FIELD(12, 10),
    EFB_IS_DEPTH = FIELD(22, 1),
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
    } else {
        r->pe[PE_TOKEN] = r->bp[address];
        r->token_pending |= address == BP_TOKEN_INTERRUPT;
    }
    update_interrupts(gx);
}

uint16_t gx_pe_read(const Gx *gx, uint32_t offset) {
    const GxRegisters *r = &gx->registers;
    uint32_t index = offset / 2;
    if (index >= PE_BOUNDS && index < PE_COUNTERS)
        log_unimplemented("GX's bounding box does not follow what is drawn");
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

static uint32_t peek(void *context, uint32_t offset, unsigned size) {
    (void)context, (void)offset, (void)size;
    log_unimplemented("The CPU reads GX's frame buffer as zeros");
    return 0;
}

/* A colour is ARGB. Each kind of write goes through its own half of the pixel engine. */
void gx_efb_write(Gx *gx, uint32_t offset, uint32_t value) {
    const uint16_t *pe = gx->registers.pe;
    if (!gx->recorder)
        return;
    FrameRect pixel = {field_get(offset, EFB_X), field_get(offset, EFB_Y), 1, 1};
    if (field_get(offset, EFB_IS_DEPTH))
        gx_record_fill(gx, pixel, 0, value, gx_pixel_state(gx, pe[PE_DEPTH], 0, 0));
    else
        gx_record_fill(gx, pixel, value, 0, gx_pixel_state(gx, 0, pe[PE_BLEND], 0));
}

static void poke(void *context, uint32_t offset, unsigned size, uint32_t value) {
    (void)size;
    gx_efb_write(context, offset, value);
}

void gx_efb_map(Gx *gx) {
    machine_map_device(gx->machine, (MachineDevice){EFB_BASE, EFB_SIZE, peek, poke, gx});
}
