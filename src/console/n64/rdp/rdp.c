/* The DP registers, and the fetching of commands from RAM or DMEM. */
#include "base/log.h"
#include "console/n64/gbi/gbi.h"
#include "console/n64/rdp/recorder.h"

enum { DP_START, DP_END, DP_CURRENT, DP_STATUS, DP_CLOCK, DP_BUFFER_BUSY, DP_PIPE_BUSY };

enum {
    STATUS_FROM_DMEM = 1 << 0,
    STATUS_FROZEN = 1 << 1,
    STATUS_FLUSH = 1 << 2,
    STATUS_RUNNING = 1 << 3 | 1 << 5, /* The clock and the pipeline, until a full sync. */
    STATUS_BUFFER_READY = 1 << 7,
    STATUS_START_VALID = 1 << 10,
    STATUS_SWITCHES = 3, /* Each of the first bits is written as a pair: clear, set. */
    STATUS_CLEAR_CLOCK = 1 << 9,
};

enum {
    ADDRESS_BITS = 0xFFFFF8,
    CLOCK_BITS = 0xFFFFFF,
    DMEM_SIZE = 4096,
    /* About a quarter of what the RSP takes for a triangle, so that no game waits on it. */
    TICKS_A_COMMAND = 40,
    TICKS_TO_START = 2000,
    FINISH_DELAY = 4000, /* From the end of a display list to that of its drawing. */
};

void rdp_finish(Rdp *rdp) {
    rdp->registers.status &= ~STATUS_RUNNING;
    rdp->host.interrupt(rdp->host.context);
}

static void finish_task(void *context, uint64_t due) {
    (void)due;
    Rdp *rdp = context;
    rdp->registers.finish_held = rdp->registers.status & STATUS_FROZEN;
    if (!rdp->registers.finish_held)
        rdp_finish(rdp);
}

Rdp *rdp_create(RdpHost host) {
    Rdp *rdp = alloc_zeroed(1, sizeof *rdp);
    *rdp = (Rdp){host, .finish = machine_add_event(host.machine, finish_task, rdp)};
    machine_name_event(host.machine, rdp->finish, "rdp.finish");
    if (host.record_frames)
        rdp_recorder_create(rdp);
    return rdp;
}

void rdp_destroy(Rdp *rdp) {
    if (rdp && rdp->recorder)
        rdp_recorder_destroy(rdp);
    free(rdp);
}

static uint64_t fetch(Rdp *rdp, uint32_t address) {
    if (rdp->registers.status & STATUS_FROM_DMEM)
        return load_be64(rdp->host.dmem + address % DMEM_SIZE);
    const uint8_t *word = machine_ram(rdp->host.machine, address, sizeof(uint64_t));
    if (!word)
        log_guest("The RDP was sent to commands at %08X, outside RAM", address);
    return word ? load_be64(word) : 0;
}

/* A command may begin in one buffer and end in the next. */
static void run(Rdp *rdp) {
    RdpRegisters *dp = &rdp->registers;
    if (dp->status & STATUS_FROZEN)
        return;
    dp->status |= STATUS_RUNNING;
    for (; dp->current < dp->end; dp->current += sizeof(uint64_t)) {
        if (rdp->fetched >= RDP_MOST_FETCHED) {
            log_guest("The RDP was sent over 32 MiB of commands in one frame; the rest is skipped");
            break;
        }
        rdp->fetched++;
        dp->partial[dp->partial_count++] = fetch(rdp, dp->current);
        if (dp->partial_count >= rdp_command_length(dp->partial[0])) {
            dp->partial_count = 0;
            rdp_command(rdp, dp->partial);
        }
    }
    dp->current = dp->end;
}

uint32_t rdp_read(Rdp *rdp, unsigned number) {
    const RdpRegisters *dp = &rdp->registers;
    uint64_t now = machine_now(rdp->host.machine);
    switch (number) {
    case DP_START: return dp->start;
    case DP_END: return dp->end;
    case DP_CURRENT: return dp->current;
    case DP_STATUS: return dp->status | STATUS_BUFFER_READY;
    case DP_CLOCK:
        machine_wake_at(rdp->host.machine, now + 1);
        return (now - dp->clock_start) & CLOCK_BITS;
    default: return 0; /* The counters of busy time. */
    }
}

/* Games freeze the RDP to start on a picture in the buffer that the TV still shows. */
static void draw_task(Rdp *rdp) {
    if (rdp->registers.has_task && rdp->recorder) {
        rdp->changed = RDP_CHANGED_ALL;
        gbi_draw(rdp, rdp->registers.task);
    }
    rdp->registers.has_task = false;
}

static void write_status(Rdp *rdp, uint32_t value) {
    RdpRegisters *dp = &rdp->registers;
    bool was_frozen = dp->status & STATUS_FROZEN;
    for (unsigned i = 0; i < STATUS_SWITCHES; i++)
        dp->status = (dp->status & ~((value >> 2 * i & 1) << i)) | (value >> (2 * i + 1) & 1) << i;
    if (value & STATUS_CLEAR_CLOCK)
        dp->clock_start = machine_now(rdp->host.machine);
    if (dp->status & STATUS_FLUSH)
        dp->partial_count = 0;
    if (!(dp->status & STATUS_FROZEN))
        draw_task(rdp);
    if (was_frozen && dp->current < dp->end)
        run(rdp);
    if (dp->finish_held)
        finish_task(rdp, 0);
}

void rdp_write(Rdp *rdp, unsigned number, uint32_t value) {
    RdpRegisters *dp = &rdp->registers;
    if (number == DP_START && !(dp->status & STATUS_START_VALID)) {
        dp->start = value & ADDRESS_BITS;
        dp->status |= STATUS_START_VALID;
    } else if (number == DP_END) {
        dp->end = value & ADDRESS_BITS;
        if (dp->status & STATUS_START_VALID)
            dp->current = dp->start;
        dp->status &= ~STATUS_START_VALID;
        run(rdp);
    } else if (number == DP_STATUS) {
        write_status(rdp, value);
    }
}

uint32_t rdp_run_task(Rdp *rdp) {
    GbiOutcome outcome = {0};
    bool understood =
        !rdp->host.microcode_only && rdp->fetched < RDP_MOST_FETCHED && gbi_survey(rdp, &outcome);
    rdp->fetched += outcome.commands;
    if (!understood)
        return 0;
    uint32_t ticks = TICKS_TO_START + TICKS_A_COMMAND * outcome.commands;
    draw_task(rdp); /* Only one can wait. */
    rdp->registers.task = outcome.task;
    rdp->registers.has_task = true;
    if (!(rdp->registers.status & STATUS_FROZEN))
        draw_task(rdp);
    if (outcome.finishes)
        machine_schedule(rdp->host.machine, rdp->finish,
                         machine_now(rdp->host.machine) + ticks + FINISH_DELAY);
    return ticks;
}

Frame *rdp_take_frame(Rdp *rdp, const uint32_t vi[RDP_VI_REGISTERS]) {
    rdp->fetched = 0;
    return rdp->recorder ? rdp_recorder_finish(rdp, rdp_record_scan_out(rdp, vi)) : NULL;
}

static STATE_TABLE(registers_table, RdpRegisters, NULL,
                   STATE_FIELD(RdpRegisters, start, .mask = ADDRESS_BITS),
                   STATE_FIELD(RdpRegisters, end, .mask = ADDRESS_BITS),
                   STATE_FIELD(RdpRegisters, current, .mask = ADDRESS_BITS),
                   STATE_FIELD(RdpRegisters, status), STATE_FIELD(RdpRegisters, clock_start),
                   STATE_FIELD(RdpRegisters, finish_held), STATE_FIELD(RdpRegisters, has_task),
                   STATE_FIELD(RdpRegisters, task.list),
                   STATE_FIELD(RdpRegisters, task.microcode_data),
                   STATE_FIELD(RdpRegisters, partial),
                   STATE_FIELD(RdpRegisters, partial_count, .below = RDP_LONGEST_COMMAND),
                   STATE_FIELD(RdpRegisters, set), STATE_FIELD(RdpRegisters, tiles),
                   STATE_FIELD(RdpRegisters, tile_sizes));

void rdp_state(Rdp *rdp, State *state) {
    state_struct(state, "rdp", &registers_table, &rdp->registers);
    rdp_recorder_state(rdp, state);
}
