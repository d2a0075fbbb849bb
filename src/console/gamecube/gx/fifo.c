/* The command processor's registers, and the ring in RAM from which it reads. */
#include "console/gamecube/gx/device.h"

enum {
    CP_STATUS = 0x00,
    STATUS_OVERFLOW = 1 << 0,
    STATUS_UNDERFLOW = 1 << 1,
    STATUS_READ_IDLE = 1 << 2,
    STATUS_COMMAND_IDLE = 1 << 3,
    STATUS_BREAKPOINT = 1 << 4,
    CP_CONTROL = 0x02,
    CONTROL_READ = 1 << 0,
    CONTROL_BREAKPOINT = 1 << 1,
    CONTROL_OVERFLOW_INTERRUPT = 1 << 2,
    CONTROL_UNDERFLOW_INTERRUPT = 1 << 3,
    CONTROL_LINKED = 1 << 4,
    CONTROL_BREAKPOINT_INTERRUPT = 1 << 5,
    CP_POINTERS = 0x20, /* In GxFifoPointer's order, each with its low half first. */
    CP_POINTERS_END = CP_POINTERS + 4 * FIFO_POINTERS,
};

static bool at_breakpoint(const GxRegisters *r) {
    return r->fifo_control & CONTROL_BREAKPOINT && r->fifo[FIFO_READ] == r->fifo[FIFO_BREAKPOINT];
}

static bool can_read(const GxRegisters *r) {
    return r->fifo_control & CONTROL_READ && r->fifo[FIFO_DISTANCE] && !at_breakpoint(r);
}

/* The watermark flags follow the distance, so the register that clears them has nothing to do. */
static uint16_t status(const GxRegisters *r) {
    uint32_t distance = r->fifo[FIFO_DISTANCE];
    return (distance > r->fifo[FIFO_HIGH_WATERMARK] ? STATUS_OVERFLOW : 0) |
           (distance < r->fifo[FIFO_LOW_WATERMARK] ? STATUS_UNDERFLOW : 0) |
           (distance ? 0 : STATUS_READ_IDLE) | (can_read(r) ? 0 : STATUS_COMMAND_IDLE) |
           (at_breakpoint(r) ? STATUS_BREAKPOINT : 0);
}

static void update_interrupt(Gx *gx) {
    uint16_t control = gx->registers.fifo_control;
    uint16_t enabled = (control & CONTROL_OVERFLOW_INTERRUPT ? STATUS_OVERFLOW : 0) |
                       (control & CONTROL_UNDERFLOW_INTERRUPT ? STATUS_UNDERFLOW : 0) |
                       (control & CONTROL_BREAKPOINT_INTERRUPT ? STATUS_BREAKPOINT : 0);
    gx_set_interrupt(gx, GX_INTERRUPT_FIFO,
                     control & CONTROL_READ && status(&gx->registers) & enabled);
}

/* How many of `size` bytes lie before the ring wraps. FIFO_END is its last line. */
static uint32_t before_wrap(const Gx *gx, GxFifoPointer pointer, uint32_t size) {
    const GxRegisters *r = &gx->registers;
    uint32_t at = r->fifo[pointer], end = r->fifo[FIFO_END];
    return MIN(size, (at <= end ? end + GX_LINE : gx->address_mask + 1) - at);
}

static void advance(Gx *gx, GxFifoPointer pointer, uint32_t size) {
    GxRegisters *r = &gx->registers;
    uint32_t next = r->fifo[pointer] + size;
    r->fifo[pointer] =
        next == r->fifo[FIFO_END] + GX_LINE ? r->fifo[FIFO_BASE] : next & gx->address_mask;
}

static void run(Gx *gx) {
    GxRegisters *r = &gx->registers;
    watch_pause();
    while (can_read(r)) {
        uint32_t at = r->fifo[FIFO_READ], size = before_wrap(gx, FIFO_READ, r->fifo[FIFO_DISTANCE]);
        if (r->fifo_control & CONTROL_BREAKPOINT && r->fifo[FIFO_BREAKPOINT] > at)
            size = MIN(size, r->fifo[FIFO_BREAKPOINT] - at);
        if (!gx_may_fetch(gx, size)) {
            r->fifo[FIFO_READ] = r->fifo[FIFO_WRITE];
            r->fifo[FIFO_DISTANCE] = 0;
            gx_fifo_reset(gx);
            break;
        }
        const uint8_t *commands = gx_ram(gx, at, size);
        if (commands)
            gx_commands_feed(gx, (Bytes){commands, size});
        advance(gx, FIFO_READ, size);
        r->fifo[FIFO_DISTANCE] -= size;
    }
    watch_resume();
    update_interrupt(gx);
}

void gx_fifo_written(Gx *gx, uint32_t size) {
    GxRegisters *r = &gx->registers;
    if (!(r->fifo_control & CONTROL_LINKED))
        return;
    r->fifo[FIFO_DISTANCE] = (r->fifo[FIFO_DISTANCE] + size) & gx->address_mask;
    for (uint32_t step; size; size -= step) {
        step = before_wrap(gx, FIFO_WRITE, size);
        advance(gx, FIFO_WRITE, step);
    }
    run(gx);
}

void gx_fifo_reset(Gx *gx) {
    gx->partial.count = 0;
    gx->skip = 0;
}

static unsigned half_of_pointer(uint32_t offset) {
    return offset & 2 ? FIELD(16, 16) : FIELD(0, 16);
}

uint16_t gx_cp_read(const Gx *gx, uint32_t offset) {
    const GxRegisters *r = &gx->registers;
    if (offset >= CP_POINTERS && offset < CP_POINTERS_END)
        return field_get(r->fifo[(offset - CP_POINTERS) / 4], half_of_pointer(offset));
    return offset == CP_STATUS ? status(r) : offset == CP_CONTROL ? r->fifo_control : 0;
}

void gx_cp_write(Gx *gx, uint32_t offset, uint16_t value) {
    if (offset == CP_CONTROL)
        gx->registers.fifo_control = value;
    if (offset >= CP_POINTERS && offset < CP_POINTERS_END) {
        uint32_t *pointer = &gx->registers.fifo[(offset - CP_POINTERS) / 4];
        *pointer =
            field_set(*pointer, half_of_pointer(offset), value) & gx->address_mask & -GX_LINE;
        /* A pointer takes effect with its high half, which is written last. */
        if (!(offset & 2))
            return;
    }
    run(gx);
}
