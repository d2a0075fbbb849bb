#include "player/player.h"

#include "base/alert.h"
#include "base/file.h"
#include "base/log.h"
#include "base/seconds.h"
#include "player/backlog.h"
#include "player/commands.h"
#include "player/guest_thread.h"
#include "player/pacer.h"
#include "player/states.h"
#include "player/workshop.h"
#include "present/picture.h"
#include "present/slots.h"
#include "recomp/dsp/microcode.h"
#include "recomp/rsp/overlays.h"
#include "render/reader.h"

#include <inttypes.h>

enum { REPORTED_RETRACES = 20 }; /* The benchmarks follow a run by its debug log. */

/* How long a key or the end of a pause may go unnoticed. */
static const double attention_seconds = 0.004;
static const double slow_draw_seconds = 0.01;

struct Player {
    PlayerOptions options;
    char *saves_folder;
    FrameReader *reader;
    Console *console;
    Workshop *workshop; /* If it draws. */
    Recomp *recomp;
    Microcodes *microcodes;
    Overlays *overlays;
    Commands *commands;
    Presenter *presenter;
    GuestThread thread;
    FrameQueue queue;
    Backlog backlog;
    _Atomic(PresenterWish) wish;
    atomic_bool yields; /* The guest's thread is to end, for a state, and will be started again. */
    /* The guest's thread has these until it is joined. */
    PlayerStats stats;
    const char *picture; /* That the script wants of the last frame; the thread ends for it. */
    Error guest_error;
};

static void print_text(void *context, const char *line) {
    const Player *player = context;
    fprintf(player->options.text, "%s\n", line);
    fflush(player->options.text);
}

static void send_sound(void *context, const SoundSample *samples, size_t count, double rate) {
    const Player *player = context;
    if (player->options.wav)
        wav_append(player->options.wav, samples, count, rate);
    if (player->presenter && player->presenter->play_sound)
        player->presenter->play_sound(player->presenter, samples, count, rate);
}

static void start_recompiling(Player *player) {
    const PlayerOptions *options = &player->options;
    Console *console = player->console;
    const Settings *settings = options->settings;
    const uint64_t *hash = &console_info(console)->program_hash;
    RecompOptions recomp = {
        .mode = options->mode,
        .seed = options->seed,
        .interrupted = options->interrupted,
        .image = {(const uint8_t *)hash, sizeof *hash},
        .cache_limit = (uint64_t)settings->cache_limit_mib << 20,
        .package = options->package,
        .keep_c = settings->keep_c[0] ? settings->keep_c : NULL,
    };
    if (!options->game.source)
        player->recomp = recomp_create(console_machine(console), &recomp);
    if (console_dsp(console))
        player->microcodes = microcodes_create(console_dsp(console), &recomp);
    if (console_rsp(console))
        player->overlays = overlays_create(console_rsp(console), &recomp);
}

/* Reads nothing if there is no path. */
static bool read_dump(const char *path, const char *what, size_t size, Bytes *dump, Error *error) {
    enum { LARGEST_READ = 1 << 20 };
    return !*path || (file_read(path, LARGEST_READ, dump, error) &&
                      (dump->size == size ||
                       error_set(error, ERROR_FOREIGN, "%s has %zu bytes, but %s has %zu", path,
                                 dump->size, what, size)));
}

static Console *create_console(const PlayerOptions *options, ConsoleOptions *console,
                               Error *error) {
    const Settings *settings = options->settings;
    Console *created = NULL;
    const char *rom = "this ROM of the DSP";
    if (read_dump(settings->dsp_rom, rom, 2 * DSP_RAM_WORDS, &console->dsp_rom, error) &&
        read_dump(settings->dsp_coefficients, rom, 2 * DSP_COEFFICIENT_WORDS,
                  &console->dsp_coefficients, error) &&
        read_dump(settings->motion_plus_proof, "a MotionPlus's proof",
                  CONSOLE_MOTION_PLUS_PROOF_SIZE, &console->motion_plus_proof, error))
        created = console_create(options->game, console, error);
    file_free(&console->dsp_rom);
    file_free(&console->dsp_coefficients);
    file_free(&console->motion_plus_proof);
    return created;
}

static bool choose_saves_folder(Player *player, Error *error) {
    const PlayerOptions *options = &player->options;
    if (!*options->settings->saves_folder && !options->real_time)
        return true;
    if (*options->settings->saves_folder &&
        !file_make_folder(options->settings->saves_folder, error))
        return false;
    char *usual = settings_saves_folder(options->settings);
    player->saves_folder =
        mods_saves_folder(options->port ? options->port->mods : NULL, usual, error);
    free(usual);
    if (player->saves_folder && !file_can_write_in(player->saves_folder))
        alert_raise("the saves folder cannot be written to", player->saves_folder);
    return player->saves_folder;
}

static const char *name_address(void *context, uint32_t address) {
    const Player *player = context;
    const Symbol *symbol = symbols_at(&player->options.port->symbols, address);
    return symbol ? symbol->name : console_symbol(player->console, address);
}

static bool join_port(Player *player, Error *error) {
    static const Symbols none;
    const Port *port = player->options.port;
    Machine *machine = console_machine(player->console);
    if (port && machine) {
        machine_set_namer(machine, name_address, player);
        mods_start(port->mods, machine);
    }
    if (port && !patches_attach(player->options.patches, player->console, &player->options.game,
                                &port->symbols, error))
        return false;
    player->commands =
        commands_create(player->options.script, port ? &port->symbols : &none, error);
    if (player->commands && commands_take_pictures(player->commands) && !player->options.draws)
        return error_set(error, ERROR_USAGE, "nothing is drawn for the script's screenshots");
    return player->commands;
}

Player *player_create(const PlayerOptions *options, Error *error) {
    Player *player = alloc_zeroed(1, sizeof *player);
    player->options = *options;
    player->queue = FRAME_QUEUE_EMPTY;
    player->stats.started = seconds_now();
    alert_take(); /* The launcher's last game may have raised one as it ended. */
    if (!choose_saves_folder(player, error)) {
        player_destroy(player);
        return NULL;
    }
    player->reader = options->draws ? render_reader_create() : NULL;
    ConsoleOptions console = {
        .region = options->settings->region == SETTINGS_PAL ? CONSOLE_PAL : CONSOLE_NTSC,
        .real_calendar = options->real_time && !options->script,
        .days_ahead = options->settings->days_ahead,
        .record_frames = options->draws,
        .reader = player->reader,
        .saves_folder = player->saves_folder,
        .import_path = options->settings->import_path[0] ? options->settings->import_path : NULL,
        .sd_folder = options->sd_folder,
        .sd_slot = options->settings->sd_slot,
        .sd_is_fat16 = options->settings->sd_fat16,
        .text_sink = options->text ? print_text : NULL,
        .sound_sink = send_sound,
        .sink_context = player,
        .language = options->settings->language,
        .widescreen = options->settings->widescreen,
        .only_50_hertz = !options->settings->pal_60,
        .n64 = {.unexpanded = options->settings->n64_memory_mib == 4,
                .microcode_only = !options->settings->n64_display_lists,
                .pak = options->settings->n64_pak,
                .eeprom_kilobits = options->settings->n64_eeprom_kilobits},
    };
    player->console = create_console(options, &console, error);
    if (player->console && options->draws)
        player->workshop =
            workshop_create(&(WorkshopOptions){options->settings, console_info(player->console),
                                               options->real_time, options->captures},
                            error);
    if (!player->console || (options->draws && !player->workshop) || !join_port(player, error)) {
        player_destroy(player);
        return NULL;
    }
    if (console_machine(player->console))
        machine_set_speed(console_machine(player->console), options->settings->cpu_speed);
    if (!options->interpret && console_machine(player->console))
        start_recompiling(player);
    return player;
}

void player_destroy(Player *player) {
    if (!player)
        return;
    guest_thread_end(&player->thread);
    if (player->microcodes)
        microcodes_destroy(player->microcodes);
    if (player->overlays)
        overlays_destroy(player->overlays);
    if (player->recomp)
        recomp_destroy(player->recomp);
    commands_destroy(player->commands);
    workshop_destroy(player->workshop);
    console_destroy(player->console);
    render_reader_destroy(player->reader);
    free(player->saves_folder);
    free(player);
}

Console *player_console(Player *player) {
    return player->console;
}

/* The guest's thread */

/* Returns the first. */
static Pad set_pads(Player *player) {
    Pad pads[PAD_PORTS] = {{.connected = true, .remote.connected = true}};
    if (player->options.script) {
        script_pads(player->options.script, console_retraces(player->console), pads);
    } else if (player->presenter->exchange_pads) {
        bool rumble[PAD_PORTS];
        for (unsigned port = 0; port < PAD_PORTS; port++)
            rumble[port] = console_rumble(player->console, port);
        player->presenter->exchange_pads(player->presenter, rumble, pads);
    }
    for (unsigned port = 0; port < PAD_PORTS; port++)
        console_set_pad(player->console, port, &pads[port]);
    return pads[0];
}

static void send_frame(Player *player) {
    Frame *frame = console_take_frame(player->console);
    player->presenter->retrace_rate = console_retrace_rate(player->console);
    Machine *machine = console_machine(player->console);
    if (frame && machine && player->options.port)
        vr_profile_read(&player->options.port->profile, port_memory, machine, &frame->facts);
    if (frame)
        patches_add_facts(player->options.patches, &frame->facts);
    if (frame)
        frame_queue_push(&player->queue, frame);
}

static void change_discs(Player *player) {
    if (atomic_exchange(&player->presenter->wants_next_disc, false))
        console_change_disc(player->console);
    array_each(frame, &player->options.disc_changes) {
        if (*frame == console_retraces(player->console))
            console_change_disc(player->console);
    }
}

static VrGift give_headset(Player *player) {
    Machine *machine = console_machine(player->console);
    VrGift gift = {0};
    if (player->presenter->gift)
        player->presenter->gift(player->presenter, &gift);
    if (machine && player->options.port && player->presenter->gift)
        vr_profile_give(&player->options.port->profile, port_memory, machine, &gift);
    return gift;
}

static bool run_codes_and_commands(Player *player, const Pad *first) {
    Machine *machine = console_machine(player->console);
    if (machine && player->options.port)
        mods_frame(player->options.port->mods, machine, first);
    bool done = commands_run(player->commands, console_retraces(player->console), machine,
                             player->options.text, &player->guest_error);
    player->picture = commands_picture(player->commands);
    return done;
}

static void run_frame(Player *player) {
    VrGift gift = give_headset(player);
    Pad first = set_pads(player);
    change_discs(player);
    if (!run_codes_and_commands(player, &first) ||
        !patches_begin_frame(player->options.patches, &gift, &player->guest_error) ||
        !console_run_frame(player->console, &player->guest_error))
        player->stats.end = PLAYER_END_STUCK;
    send_frame(player);
    player->stats.guest_seconds += 1 / console_retrace_rate(player->console);
    if (player->stats.frames++ == 0)
        player->stats.first_frame = seconds_now();
    if (player->stats.frames % REPORTED_RETRACES == 0)
        log_debug("%" PRIu64 " retraces have run", player->stats.frames);
}

static PlayerEnd reason_to_end(const Player *player) {
    if (player->stats.end)
        return player->stats.end;
    if (console_finished(player->console))
        return PLAYER_END_EXIT;
    if (player->stats.frames == player->options.frames)
        return PLAYER_END_FRAMES;
    if (player->options.interrupted && *player->options.interrupted)
        return PLAYER_END_SIGNAL;
    return player->wish == PRESENTER_QUIT ? PLAYER_END_QUIT : PLAYER_END_NONE;
}

static double frame_rate(const Player *player) {
    Presenter *presenter = player->presenter;
    double speed = presenter->speed ? presenter->speed(presenter) : 1;
    return speed * console_retrace_rate(player->console);
}

/* `ended` is when the frame before did, or the pause. */
static void run_metered_frame(Player *player, double ended) {
    Meter *meter = &player->presenter->meter;
    double began = seconds_now();
    run_frame(player);
    double now = seconds_now();
    meter_add(meter, now - ended, now - began);
    meter->uncompiled = player->recomp ? recomp_backlog(player->recomp) : 0;
}

static void *run_guest(void *context) {
    Player *player = context;
    Presenter *presenter = player->presenter;
    Pacer pacer = {seconds_now()};
    double ended = pacer.due;
    send_frame(player); /* Of a state that has just been loaded. */
    while (!(player->stats.end = reason_to_end(player)) && !player->yields && !player->picture) {
        if (presenter->await_turn ? presenter->await_turn(presenter)
                                  : player->wish == PRESENTER_PLAY)
            run_metered_frame(player, ended);
        else
            console_tend_saves(player->console);
        ended = seconds_now();
        if (player->options.real_time && !presenter->await_turn)
            seconds_sleep_until(pacer_next(&pacer, seconds_now(), frame_rate(player)));
    }
    frame_queue_close(&player->queue);
    return NULL;
}

/* The caller's thread */

static bool attend(Player *player, Error *error) {
    Presenter *presenter = player->presenter;
    PresenterWish wish = PRESENTER_PLAY;
    bool done = !presenter->attend || presenter->attend(presenter, &wish, error);
    const char *alert = alert_take();
    if (alert && presenter->tell)
        presenter->tell(presenter, alert);
    player->wish = wish;
    player->yields = presenter->request.slot;
    return done;
}

/* Frames that were quick to draw are only catching up with a slow display, so only the last is
 * shown. When drawing itself is slow, each one is worth showing. */
static bool present_batch(Player *player, FrameBatch *batch, Error *error) {
    bool behind = !workshop_needs_all(player->workshop) && backlog_choose(&player->backlog, batch);
    for (size_t i = 0; i < batch->count; i++) {
        double start = seconds_now();
        if (!workshop_add_frame(player->workshop, player->presenter, batch->frames[i], error) ||
            !player->presenter->draw(player->presenter, batch->frames[i], error))
            return false;
        bool slow = (behind && i == 0) || seconds_now() - start > slow_draw_seconds;
        if (slow && i + 1 < batch->count && !attend(player, error))
            return false;
    }
    return attend(player, error);
}

static double patience(const Presenter *presenter) {
    return presenter->await_turn ? presenter->patience : presenter->attend ? attention_seconds : 60;
}

/* A run with no clock waits for its shaders, so that it can be repeated. */
static void prepare_renderer(const Player *player) {
    const PlayerOptions *options = &player->options;
    Renderer *renderer = player->presenter->renderer;
    bool waits = options->settings->shaders == RENDER_SHADERS_AUTO && !options->real_time;
    render_set_shaders(renderer, waits ? RENDER_SHADERS_WAIT : options->settings->shaders);
    render_warm(renderer, console_info(player->console)->program_hash);
    render_set_rules(renderer, options->port ? &options->port->profile.rules : NULL);
}

static bool recover(Player *player, Error *error) {
    Presenter *presenter = player->presenter;
    bool done = presenter->renew && presenter->renew(presenter, error);
    if (done)
        prepare_renderer(player);
    return done;
}

/* After a failure the queue is still emptied, or the guest could not come to its end. */
static bool present_frames(Player *player, Error *error) {
    bool working = true;
    FrameBatch batch;
    do {
        batch = frame_queue_take(&player->queue, patience(player->presenter));
        working = working && (present_batch(player, &batch, error) || recover(player, error));
        if (!working)
            player->wish = PRESENTER_QUIT;
        for (size_t i = 0; i < batch.count; i++)
            frame_destroy(batch.frames[i]);
    } while (!batch.last);
    frame_destroy(player->backlog.held);
    player->backlog.held = NULL;
    return working;
}

static bool save_script_picture(Player *player, Error *error) {
    const char *folder = player->options.shots_folder ? player->options.shots_folder : ".";
    char *path = alloc_printf("%s/%s", folder, player->picture);
    bool done =
        file_make_folder(folder, error) && presenter_save_picture(player->presenter, path, error);
    player->picture = NULL;
    free(path);
    return done;
}

/* Until the run ends, or a state or a picture is wanted. Every frame has then been drawn. */
static bool run_awhile(Player *player, Error *error) {
    player->queue.waiting.last = false;
    player->yields = false;
    if (!guest_thread_start(&player->thread, run_guest, player, error))
        return false;
    bool presented = present_frames(player, error);
    guest_thread_join(&player->thread);
    return presented && (!player->picture || save_script_picture(player, error));
}

/* A run with no clock skips nothing, so that it can be repeated. Nor does a headset skip: it
 * follows each picture from the one before. */
static void prepare_drawing(Player *player, Presenter *presenter) {
    const Settings *settings = player->options.settings;
    bool real_time = player->options.real_time;
    player->queue.is_long =
        real_time && presenter->can_skip && settings->skips_frames && !presenter->await_turn;
    bool last_only = presenter->shows_last_only && !render_needs_shots(picture_quality(settings));
    player->backlog.rule = player->queue.is_long ? BACKLOG_CATCH_UP
                           : last_only           ? BACKLOG_LAST_PICTURE
                                                 : BACKLOG_DRAW_ALL;
    if (presenter->renderer)
        prepare_renderer(player);
}

/* So that a player whose display or GPU has gone loses nothing since the game last saved. */
static void rescue(const Player *player) {
    const Presenter *presenter = player->presenter;
    if (player->options.real_time && presenter->game.saves_folder && player->stats.frames &&
        player->stats.end != PLAYER_END_STUCK && player->stats.end != PLAYER_END_EXIT)
        states_serve(player->console, &(Presenter){0}, presenter->game.saves_folder,
                     (PresenterRequest){SLOT_OF_RESCUE, .saves = true});
}

bool player_run(Player *player, Presenter *presenter, Error *error) {
    player->presenter = presenter;
    if (!player->stats.ended)
        prepare_drawing(player, presenter);
    presenter->has_remotes = strcmp(console_info(player->console)->console, "wii") == 0;
    presenter->retrace_rate = console_retrace_rate(player->console);
    bool has_states = console_has_states(player->console, &(Error){0});
    presenter->game = states_owner(player->console, has_states ? player->saves_folder : NULL);
    presenter->has_discs = player->options.game.disc_count > 1;
    presenter->profile = player->options.port ? &player->options.port->profile : NULL;
    bool presented;
    while ((presented = run_awhile(player, error)) && !player->stats.end) {
        if (presenter->request.slot)
            states_serve(player->console, presenter, player->saves_folder, presenter->request);
        presenter->request.slot = 0;
    }
    if (!presented)
        rescue(player);
    player->presenter = NULL;
    player->stats.ended = seconds_now();
    player->stats.skipped_frames = player->backlog.skipped_frames;
    if (presenter->renderer)
        player->stats.render = render_stats(presenter->renderer);
    if (!presented)
        player->stats.end = PLAYER_END_FAILURE;
    if (player->stats.end == PLAYER_END_STUCK)
        *error = player->guest_error;
    return presented && player->stats.end != PLAYER_END_STUCK;
}

bool player_advance(Player *player, Presenter *presenter, uint64_t frames, Error *error) {
    player->options.frames = player->stats.frames + frames;
    if (player->stats.end == PLAYER_END_FRAMES)
        player->stats.end = PLAYER_END_NONE;
    return player_run(player, presenter, error);
}

PlayerStats player_finish(Player *player) {
    if (console_machine(player->console))
        player->stats.machine = machine_stats(console_machine(player->console));
    const RspChip *rsp = console_rsp(player->console);
    if (rsp) {
        player->stats.rsp_executed = rsp->executed;
        player->stats.rsp_interpreted = rsp->interpreted;
    }
    if (player->recomp) {
        recomp_finish(player->recomp);
        player->stats.recomp = recomp_stats(player->recomp);
    }
    return player->stats;
}

bool player_load_state(Player *player, const char *path, Error *error) {
    return states_load(player->console, path, error);
}

bool player_save_state(Player *player, const char *path, Error *error) {
    return states_save(player->console, path, false, error);
}

bool player_capture(Player *player, const char *path, Error *error) {
    return workshop_capture(player->workshop, path, error);
}
