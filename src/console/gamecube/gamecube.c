#include "console/gamecube/gamecube.h"

#include "base/log.h"
#include "console/gamecube/bus.h"
#include "machine/watch.h"

#include <unistd.h>

static const struct {
    const char *name; /* In save states. */
    DeviceEvent *handler;
} events[GAMECUBE_EVENTS] = {
    [EVENT_VI] = {"vi", vi_event},
    [EVENT_SI_POLL] = {"si_poll", si_poll_event},
    [EVENT_SI_TRANSFER] = {"si_transfer", si_transfer_event},
    [EVENT_EXI] = {"exi", exi_event},
    [EVENT_CARD] = {"card", card_event},
    [EVENT_DI] = {"di", di_event},
    [EVENT_LID] = {"lid", drive_lid_event},
    [EVENT_AI] = {"ai", ai_event},
    [EVENT_AUDIO_DMA] = {"audio_dma", audio_dma_event},
    [EVENT_AUDIO_START] = {"audio_start", audio_dma_start_event},
    [EVENT_ARAM] = {"aram", aram_event},
    [EVENT_DSP] = {"dsp", dsp_event},
};

static void run_timer(void *context, uint64_t due) {
    const GamecubeTimer *timer = context;
    timer->handler(timer->gamecube, due);
}

static void route_gx_interrupt(void *gamecube, GxInterrupt line, bool raised) {
    static const PiInterrupt lines[GX_INTERRUPTS] = {
        [GX_INTERRUPT_FIFO] = PI_CP,
        [GX_INTERRUPT_TOKEN] = PI_PE_TOKEN,
        [GX_INTERRUPT_FINISH] = PI_PE_FINISH,
    };
    pi_set_interrupt(gamecube, lines[line], raised);
}

static bool insert_sd_card(Gamecube *gamecube, Error *error) {
    const char *named = gamecube->options.sd_folder, *saves = gamecube->options.saves_folder;
    if (!named && !gamecube->in_wii)
        return true;
    if (named && !*named)
        return error_set(error, ERROR_USAGE, "the SD card's folder has an empty name");
    if (named && access(named, F_OK) != 0)
        log_notice("%s does not exist yet, so the SD card is empty", named);
    if (named || saves)
        gamecube->sd_folder = named ? alloc_printf("%s", named) : alloc_printf("%s/sd", saves);
    gamecube->sd_card = sd_card_open(gamecube->sd_folder, gamecube->options.sd_is_fat16, error);
    return gamecube->sd_card;
}

static Gamecube *create(const ConsoleOptions *options, bool in_wii, Error *error) {
    const ConsoleSource *source = options->source;
    Machine *machine = source ? machine_create(source->cpu, source->ram_size, error)
                              : machine_create(&ppc_model, GAMECUBE_RAM_SIZE, error);
    if (!machine)
        return NULL;
    Gamecube *gamecube = alloc_zeroed(1, sizeof *gamecube);
    gamecube->machine = machine;
    gamecube->in_wii = in_wii;
    gamecube->options = *options;
    gamecube->text.sink = options->text_sink;
    gamecube->text.context = options->sink_context;
    gamecube->aram_bytes = alloc_zeroed(ARAM_SIZE, 1);
    for (unsigned i = 0; i < GAMECUBE_EVENTS; i++) {
        GamecubeTimer *timer = &gamecube->timers[i];
        *timer = (GamecubeTimer){gamecube, events[i].handler,
                                 machine_add_event(machine, run_timer, timer)};
        machine_name_event(machine, timer->event, events[i].name);
    }
    gamecube->gx = gx_create(machine, options->record_frames, route_gx_interrupt, gamecube);
    gx_set_reader(gamecube->gx, options->reader);
    if (in_wii || source)
        gx_widen_addresses(gamecube->gx);
    if (source)
        gx_take_host_arrays(gamecube->gx);
    bus_attach(gamecube);
    vi_reset(gamecube);
    si_reset(gamecube);
    ipl_reset(gamecube);
    ai_reset(gamecube);
    drive_reset(gamecube);
    dsp_create(gamecube);
    if (insert_sd_card(gamecube, error))
        return gamecube;
    gamecube_destroy(gamecube);
    return NULL;
}

Gamecube *gamecube_create(const ConsoleOptions *options, Error *error) {
    return create(options, false, error);
}

Gamecube *gamecube_create_in_wii(const ConsoleOptions *options, Error *error) {
    return create(options, true, error);
}

void gamecube_destroy(Gamecube *gamecube) {
    debug_text_flush(&gamecube->text);
    save_file_close(&gamecube->card_file);
    save_file_close(&gamecube->sram_file);
    frame_destroy(gamecube->frame);
    sd_card_close(gamecube->sd_card);
    free(gamecube->sd_folder);
    gx_destroy(gamecube->gx);
    machine_destroy(gamecube->machine);
    free(gamecube->aram_bytes);
    free(gamecube->dsp_chip);
    for (FontKind kind = 0; kind < FONT_KINDS; kind++)
        free((void *)gamecube->fonts[kind].data);
    free(gamecube);
}

void gamecube_scan_out(Gamecube *gamecube) {
    frame_destroy(gamecube->frame);
    gamecube->frame = gx_scan_out(gamecube->gx, &gamecube->state.vi.shown);
}

void gamecube_tend_saves(Gamecube *gamecube) {
    save_file_tick(&gamecube->card_file);
    save_file_tick(&gamecube->sram_file);
    if (gamecube->sd_card)
        sd_card_tend(gamecube->sd_card);
}

bool gamecube_run_frame(Gamecube *gamecube, Error *error) {
    if (!gamecube->state.pi.reset_requested) {
        /* Here, not at the retrace before, so that the game reads the pads that were just set. */
        si_begin_field(gamecube);
        gamecube->state.dma_bytes = 0;
        machine_run(gamecube->machine);
        audio_dma_catch_up(gamecube);
    }
    gamecube_tend_saves(gamecube);
    gamecube_scan_out(gamecube);
    return gamecube->state.pi.reset_requested || !machine_stuck(gamecube->machine, error);
}

uint8_t *gamecube_dma(Gamecube *gamecube, uint32_t address, uint32_t size) {
    uint8_t *ram = machine_ram(gamecube->machine, address, size);
    if (!ram) {
        log_guest("a device was told to move %u bytes at 0x%08X, outside RAM", size, address);
        return NULL;
    }
    gamecube->state.dma_bytes += size;
    if (gamecube->state.dma_bytes > GAMECUBE_DMA_FIELD_LIMIT) {
        log_guest("the program starts transfers faster than devices can finish them");
        return NULL;
    }
    watch_touch(ram, size);
    return ram;
}
