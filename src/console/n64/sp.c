/* The RSP's place in the console. It runs in slices, each at the time when it begins. */
#include "console/n64/devices.h"

enum { SLICE_CYCLES = 4096, START_TICKS = 64, TASK_DONE = RSP_SIGNAL_0 << 2 };

static bool may_move(void *n64, uint32_t size) {
    return n64_may_move(n64, size);
}

static void read_ram(void *n64, uint32_t address, uint8_t *bytes, uint32_t size) {
    n64_read_ram(n64, address, bytes, size);
}

static void write_ram(void *n64, uint32_t address, const uint8_t *bytes, uint32_t size) {
    n64_write_ram(n64, address, bytes, size);
}

static void interrupt(void *n64, bool raised) {
    n64_interrupt(n64, N64_SP, raised);
}

static uint32_t read_rdp(void *n64, unsigned number) {
    return rdp_read(((N64 *)n64)->rdp, number);
}

static void write_rdp(void *n64, unsigned number, uint32_t value) {
    rdp_write(((N64 *)n64)->rdp, number, value);
}

RspChip *n64_sp_create(N64 *n64) {
    return rsp_chip_create(
        (RspBus){may_move, read_ram, write_ram, interrupt, read_rdp, write_rdp, n64});
}

void n64_sp_event(void *context, uint64_t due) {
    N64 *n64 = context;
    N64Sp *sp = &n64->state.sp;
    if (sp->stood_in_for) {
        sp->stood_in_for = false;
        n64->rsp->core.scalar.control[RSP_STATUS] |= TASK_DONE;
        rsp_chip_break(n64->rsp);
        return;
    }
    sp->busy_until = due + n64_rcp_ticks(rsp_chip_run(n64->rsp, SLICE_CYCLES));
    if (!rsp_chip_halted(n64->rsp))
        n64_schedule(n64, N64_EVENT_SP, sp->busy_until);
}

static void start(N64 *n64) {
    N64Sp *sp = &n64->state.sp;
    uint32_t task_ticks = n64->rsp->core.scalar.pc ? 0 : rdp_run_task(n64->rdp);
    sp->stood_in_for = task_ticks;
    n64_schedule(n64, N64_EVENT_SP, MAX(n64_now(n64) + START_TICKS, sp->busy_until) + task_ticks);
}

uint32_t n64_sp_read(N64 *n64, uint32_t number) {
    return rsp_chip_read(n64->rsp, number);
}

void n64_sp_write(N64 *n64, uint32_t number, uint32_t value) {
    bool was_halted = rsp_chip_halted(n64->rsp);
    rsp_chip_write(n64->rsp, number, value);
    if (rsp_chip_halted(n64->rsp))
        n64_cancel(n64, N64_EVENT_SP);
    else if (was_halted)
        start(n64);
}
