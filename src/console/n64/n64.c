#include "base/log.h"
#include "console/calendar.h"
#include "console/n64/devices.h"
#include "cpu/mips/state.h"
#include "machine/watch.h"

enum { DMA_FIELD_LIMIT = 64 << 20 };

static const struct {
    const char *name; /* In save states. */
    MachineEventHandler *handler;
} events[N64_EVENTS] = {
    [N64_EVENT_SP] = {"sp", n64_sp_event},
    [N64_EVENT_FIELD] = {"vi_field", n64_vi_field_event},
    [N64_EVENT_LINE] = {"vi_line", n64_vi_line_event},
    [N64_EVENT_AI] = {"ai", n64_ai_event},
    [N64_EVENT_PI] = {"pi", n64_pi_event},
    [N64_EVENT_SI] = {"si", n64_si_event},
};

static void raise_dp(void *n64) {
    n64_interrupt(n64, N64_DP, true);
}

static void create_devices(N64 *n64) {
    for (N64Event i = 0; i < N64_EVENTS; i++) {
        n64->events[i] = machine_add_event(n64->machine, events[i].handler, n64);
        machine_name_event(n64->machine, n64->events[i], events[i].name);
    }
    n64->rsp = n64_sp_create(n64);
    n64->rdp = rdp_create((RdpHost){.machine = n64->machine,
                                    .ram_size = n64->ram_size,
                                    .dmem = n64->rsp->dmem,
                                    .interrupt = raise_dp,
                                    .context = n64,
                                    .record_frames = n64->options.record_frames,
                                    .reader = n64->options.reader,
                                    .microcode_only = n64->options.n64.microcode_only});
    n64->state.clock.started = calendar_start(&n64->options);
    n64_bus_attach(n64);
    n64_ri_reset(n64);
    n64_pi_reset(n64);
    n64_vi_reset(n64);
}

N64 *n64_create(const N64Rom *rom, const ConsoleOptions *options, Error *error) {
    uint32_t ram_size = options->n64.unexpanded ? 4 << 20 : 8 << 20;
    Machine *machine = machine_create(&mips_model, ram_size, error);
    if (!machine)
        return NULL;
    N64 *n64 = alloc_zeroed(1, sizeof *n64);
    n64->machine = machine;
    n64->ram = machine_ram(machine, 0, ram_size);
    n64->ram_size = ram_size;
    n64->rom = rom;
    n64->video = rom->video != N64_ANY_VIDEO      ? rom->video
                 : options->region == CONSOLE_PAL ? N64_PAL
                                                  : N64_NTSC;
    n64->options = *options;
    n64->text.sink = options->text_sink;
    n64->text.context = options->sink_context;
    create_devices(n64);
    if (!n64_saves_attach(n64, error)) {
        n64_destroy(n64);
        return NULL;
    }
    n64_boot(n64);
    return n64;
}

void n64_destroy(N64 *n64) {
    debug_text_flush(&n64->text);
    for (N64SaveKind kind = 0; kind < N64_SAVE_KINDS; kind++)
        save_file_close(&n64->saves[kind]);
    frame_destroy(n64->frame);
    rdp_destroy(n64->rdp);
    machine_destroy(n64->machine);
    free(n64->rsp);
    free(n64);
}

void n64_scan_out(N64 *n64) {
    frame_destroy(n64->frame);
    n64->frame = rdp_take_frame(n64->rdp, n64->state.vi.shown);
}

void n64_tend_saves(N64 *n64) {
    for (N64SaveKind kind = 0; kind < N64_SAVE_KINDS; kind++)
        save_file_tick(&n64->saves[kind]);
}

bool n64_run_frame(N64 *n64, Error *error) {
    n64->dma_bytes = 0;
    machine_run(n64->machine);
    n64_ai_catch_up(n64);
    n64_tend_saves(n64);
    n64_scan_out(n64);
    return !machine_stuck(n64->machine, error);
}

bool n64_may_move(N64 *n64, uint32_t size) {
    n64->dma_bytes += size;
    if (n64->dma_bytes > DMA_FIELD_LIMIT)
        log_guest("the program starts transfers faster than devices can finish them");
    return n64->dma_bytes <= DMA_FIELD_LIMIT;
}

/* Shortens `size` to what there is. */
static uint8_t *reach_ram(N64 *n64, uint32_t address, uint32_t *size) {
    address = MIN(address, n64->ram_size);
    *size = MIN(*size, n64->ram_size - address);
    if (*size)
        watch_touch(n64->ram + address, *size);
    return n64->ram + address;
}

void n64_read_ram(N64 *n64, uint32_t address, uint8_t *bytes, uint32_t size) {
    uint32_t count = size;
    const uint8_t *ram = reach_ram(n64, address, &count);
    memcpy(bytes, ram, count);
    memset(bytes + count, 0, size - count);
}

void n64_write_ram(N64 *n64, uint32_t address, const uint8_t *bytes, uint32_t size) {
    rdp_before_transfer(n64->rdp, address, size);
    uint8_t *ram = reach_ram(n64, address, &size);
    memcpy(ram, bytes, size);
    if (size)
        machine_ram_written(n64->machine, address, size);
}
