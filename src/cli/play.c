/* ferry play: runs a game, in a window or headless. */
#include "cli/play.h"

#include "base/file.h"
#include "base/log.h"
#include "base/spare.h"
#include "base/text.h"
#include "cli/inputs.h"
#include "cli/outputs.h"
#include "cli/port_options.h"
#include "cli/signals.h"
#include "console/playback.h"
#include "engine/engine.h"
#include "player/player.h"
#include "present/picture.h"
#include "present/settings_table.h"
#include "render/shaders.h"
#include "standalone/package.h"

#include <string.h>
#include <unistd.h>

enum {
    OPTION_HEADLESS,
    OPTION_FRAMES,
    OPTION_SCREENSHOT,
    OPTION_CAPTURE,
    OPTION_DRAW,
    OPTION_WAV,
    OPTION_STATS,
    OPTION_INPUT,
    OPTION_VIDEO,
    OPTION_CPU,
    OPTION_DISC,
    OPTION_CHANGE_DISC,
    OPTION_SD,
    OPTION_SAVE_STATE,
    OPTION_LOAD_STATE,
    OPTION_VR,
    OPTION_SET,
    OPTION_SHOTS,
    OPTION_PATCH,
    OPTION_PARITY,
    OPTION_CHOSEN,
    OPTION_PORT, /* The first of several, so it stays last. */
};

static const Option options[] = {
    [OPTION_HEADLESS] = {"headless", NULL,
                         "no window, sound device or speed limit; waits for native code"},
    [OPTION_FRAMES] = {"frames", "N", "stop after N video retraces"},
    [OPTION_SCREENSHOT] = {"screenshot", "F.png", "save the last frame, as drawn and unstretched"},
    [OPTION_CAPTURE] = {"capture", "F", "save the last frame's drawing, to study without the game"},
    [OPTION_DRAW] = {"draw", "N", "play a capture only up to this draw"},
    [OPTION_WAV] = {"wav", "F.wav", "save the sound"},
    [OPTION_STATS] = {"stats", "F.json", "save the run's counters"},
    [OPTION_INPUT] = {"input", "FILE",
                      "take the pads from a script of lines like '60-90 A stick=0,1'"},
    [OPTION_VIDEO] = {"video", "MODE", "vulkan, or none to run without drawing"},
    [OPTION_CPU] = {"cpu", "MODE", "background, wait, interpreter or mixed:SEED"},
    [OPTION_DISC] = {"disc", "IMAGE", "a further disc for the drive; may be repeated"},
    [OPTION_CHANGE_DISC] = {"change-disc", "N", "put the next disc in at frame N; may be repeated"},
    [OPTION_SD] = {"sd", "DIR", "a folder as the SD card, which the game may write to"},
    [OPTION_SAVE_STATE] = {"save-state", "F", "save a state when the run ends"},
    [OPTION_LOAD_STATE] = {"load-state", "F", "start from a saved state"},
    [OPTION_VR] = {"vr", "[=simulated]", "play in a headset through OpenXR, or in a simulated one"},
    [OPTION_SET] = {"set", "KEY=VALUE", "change a setting for this run; may be repeated"},
    [OPTION_SHOTS] = {"shots", "DIR", "the folder for the screenshots that a script takes"},
    [OPTION_PATCH] = {"patch", "FILE.c",
                      "compile and run a patch, with all your rights; may be repeated"},
    [OPTION_PARITY] = {"parity", NULL,
                       "be run by ferry compare or record: headless, with no enhancements"},
    [OPTION_CHOSEN] = {"chosen", "on|off",
                       "the launcher's mods and discs; off with any option but --vr and --set"},
    PORT_OPTIONS(OPTION_PORT),
};

typedef struct Play {
    const char *path, *input, *screenshot, *capture, *wav, *stats, *save_state, *load_state;
    const char *vr; /* NULL, empty or "simulated". */
    PortRequest built_in;
    const Arguments *arguments;
    char id[32]; /* Of the game's own settings, once that is known. */
    Settings settings;
    PlayerOptions options;
    Package package; /* If this program is a standalone build's. */
    Port port;
    Script *script;
    Player *player;
    Presenter *presenter;
    Engine engine; /* With --parity. */
} Play;

static bool parse_frames(const char *text, PlayerOptions *player, Error *error) {
    player->frames = PLAYER_NO_LIMIT;
    if (text && !text_to_unsigned(text, &player->frames))
        return error_set(error, ERROR_USAGE, "--frames is a whole number, not '%s'", text);
    return true;
}

static bool parse_video(const char *text, PlayerOptions *player, Error *error) {
    player->draws = !text || strcmp(text, "vulkan") == 0;
    if (!player->draws && strcmp(text, "none") != 0)
        return error_set(error, ERROR_USAGE, "--video is vulkan or none, not '%s'", text);
    return true;
}

static bool parse_cpu(const char *text, PlayerOptions *player, Error *error) {
    static const char mixed[] = "mixed:";
    if (!text)
        text = player->real_time ? "background" : "wait";
    if (strcmp(text, "interpreter") == 0)
        player->interpret = true;
    else if (strcmp(text, "background") == 0)
        player->mode = RECOMP_BACKGROUND;
    else if (strcmp(text, "wait") == 0)
        player->mode = RECOMP_WAIT;
    else if (strncmp(text, mixed, strlen(mixed)) == 0 &&
             text_to_unsigned(text + strlen(mixed), &player->seed))
        player->mode = RECOMP_MIXED;
    else
        return error_set(error, ERROR_USAGE,
                         "--cpu is background, wait, interpreter or mixed:NUMBER, not '%s'", text);
    return true;
}

static bool parse_vr(const char *text, Play *play, Error *error) {
    play->vr = text;
    if (text && *text && strcmp(text, "simulated") != 0)
        return error_set(error, ERROR_USAGE, "write --vr or --vr=simulated, not --vr=%s", text);
    if (text && !*text && play->path && strcmp(play->path, "simulated") == 0)
        return error_set(error, ERROR_USAGE,
                         "write --vr=simulated, or ./simulated for a game of that name");
    if (text && !play->options.draws)
        return error_set(error, ERROR_USAGE, "--video none draws nothing for --vr to show");
    return true;
}

/* Any other option marks a script, whose run is not to depend on what a player has switched on. */
bool play_takes_choices(const Arguments *arguments) {
    const char *said = arguments_value(arguments, OPTION_CHOSEN);
    bool is_plain = true;
    array_each(given, &arguments->options) is_plain &=
        given->option == OPTION_VR || given->option == OPTION_SET;
    return said ? !strcmp(said, "on") : is_plain;
}

static bool parse_options(const Arguments *arguments, Play *play, Error *error) {
    play->path = arguments->operand;
    play->input = arguments_value(arguments, OPTION_INPUT);
    play->screenshot = arguments_value(arguments, OPTION_SCREENSHOT);
    play->capture = arguments_value(arguments, OPTION_CAPTURE);
    play->options.captures = play->capture;
    play->wav = arguments_value(arguments, OPTION_WAV);
    play->stats = arguments_value(arguments, OPTION_STATS);
    play->save_state = arguments_value(arguments, OPTION_SAVE_STATE);
    play->load_state = arguments_value(arguments, OPTION_LOAD_STATE);
    play->options.sd_folder = arguments_value(arguments, OPTION_SD);
    play->options.shots_folder = arguments_value(arguments, OPTION_SHOTS);
    play->options.real_time =
        !arguments_value(arguments, OPTION_HEADLESS) && !arguments_value(arguments, OPTION_PARITY);
    if (!parse_frames(arguments_value(arguments, OPTION_FRAMES), &play->options, error) ||
        !parse_video(arguments_value(arguments, OPTION_VIDEO), &play->options, error) ||
        !parse_vr(arguments_value(arguments, OPTION_VR), play, error) ||
        !parse_cpu(arguments_value(arguments, OPTION_CPU), &play->options, error))
        return false;
    const char *chosen = arguments_value(arguments, OPTION_CHOSEN);
    if (chosen && strcmp(chosen, "on") != 0 && strcmp(chosen, "off") != 0)
        return error_set(error, ERROR_USAGE, "--chosen is on or off, not '%s'", chosen);
    bool serves = arguments_value(arguments, OPTION_PARITY);
    if (serves && play->vr)
        return error_set(error, ERROR_USAGE, "--parity does not go with --vr");
    if (serves && !engine_open(&play->engine, &play->options.draws, error))
        return false;
    if ((play->screenshot || play->capture) && !play->options.draws)
        return error_set(error, ERROR_USAGE, "--video none draws nothing for --%s to save",
                         play->screenshot ? "screenshot" : "capture");
    return true;
}

static bool resolve_inputs(const Arguments *arguments, Settings *settings, Error *error) {
    bool done = true;
    settings_each(setting) {
        if (!done || !setting->is_input)
            continue;
        char *typed = settings_text(settings, setting);
        const char *path = typed;
        done = inputs_resolve_path(&command_play, arguments, &path, error) &&
               (path == typed || settings_store(settings, setting, path, error));
        free(typed);
    }
    return done;
}

static bool load_settings(Play *play, Error *error) {
    const Arguments *arguments = play->arguments;
    Settings *settings = &play->settings;
    if (arguments_value(arguments, OPTION_PARITY)) {
        settings_reset(settings);
        settings->textures_load = false;
    } else if (!settings_load(settings, error) ||
               (*play->id && !settings_load_game(settings, play->id, error))) {
        return false;
    }
    for (size_t i = 0; i < arguments->options.count; i++) {
        const Given *given = &arguments->options.items[i];
        if (given->option == OPTION_SET && !settings_assign(settings, given->value, error))
            return false;
    }
    return resolve_inputs(arguments, settings, error);
}

static bool load_game_settings(void *context, const ConsoleInfo *info, Error *error) {
    Play *play = context;
    snprintf(play->id, sizeof play->id, "%s",
             play->path || play->built_in.source ? info->id : SETTINGS_DEMO_ID);
    return load_settings(play, error);
}

/* To identify a game it is read once more, which is spared where no game has settings. */
static PortRequest with_game_settings(Play *play, PortRequest request) {
    char *folder = file_home_path(FILE_HOME_CONFIG, SETTINGS_GAMES_FOLDER);
    request.identified = access(folder, F_OK) ? NULL : load_game_settings;
    request.context = play;
    free(folder);
    return request;
}

static bool check_outputs(const Play *play, Error *error) {
    const char *outputs[] = {play->screenshot, play->capture, play->wav, play->stats,
                             play->save_state};
    const char *inputs[] = {play->path, play->input, play->port.image};
    /* Only a state may replace the state that is loaded. */
    return outputs_check(outputs, COUNT_OF(outputs), inputs, COUNT_OF(inputs), error) &&
           outputs_check(outputs, COUNT_OF(outputs) - 1, &play->load_state, 1, error) &&
           (!play->settings.keep_c[0] || file_make_folder(play->settings.keep_c, error));
}

static bool add_disc(Play *play, const char *path, Error *error) {
    const char *outputs[] = {play->screenshot, play->capture, play->wav, play->stats};
    return outputs_check(outputs, COUNT_OF(outputs), &path, 1, error) &&
           console_add_disc(path, &play->port.game, error);
}

static bool add_disc_change(Play *play, const char *text, Error *error) {
    uint64_t frame;
    if (!text_to_unsigned(text, &frame))
        return error_set(error, ERROR_USAGE, "--change-disc is a frame's number, not '%s'", text);
    array_push(&play->options.disc_changes, frame);
    return true;
}

/* With nobody to end it, a capture or a log plays once. */
static bool set_up_playback(const Arguments *arguments, Play *play, Error *error) {
    Playback *playback = play->port.game.playback;
    const char *draw = arguments_value(arguments, OPTION_DRAW);
    if (playback && !play->options.real_time && play->options.frames == PLAYER_NO_LIMIT)
        play->options.frames = playback_length(playback);
    return !draw || playback_choose_draw(playback, draw, error);
}

/* A standalone build plays its own port, and a game that it is given is the image. */
static bool open_package(Play *play, PortRequest *request, Error *error) {
    char *folder = package_own_folder();
    Package *package = &play->package;
    if (!folder && play->path && package_recognise(play->path)) {
        Package other;
        if (package_open(&other, play->path, error))
            error_format(error, ERROR_USAGE,
                         "%s is a standalone build; run its own " PACKAGE_RUNTIME, play->path);
        package_close(&other);
        return false;
    }
    if (!folder)
        return true;
    bool done = package_open(package, folder, error);
    free(folder);
    bool has_profile = !*request->profile && !access(package->profile, F_OK);
    *request = (PortRequest){.path = package->port,
                             .image = play->path,
                             .profile = has_profile ? package->profile : request->profile,
                             .ask = play->options.real_time ? package_ask_for_image : NULL,
                             .is_built = true};
    play->path = package->port;
    play->options.package = &package->code;
    render_import_shaders(package->shaders);
    return done;
}

static bool open_game(const Arguments *arguments, Play *play, Error *error) {
    PortRequest request = play->built_in;
    request.path = play->path;
    request.profile = play->settings.vr_profile;
    if ((!request.source && !open_package(play, &request, error)) ||
        !port_options_open(arguments, OPTION_PORT, with_game_settings(play, request), &play->port,
                           error) ||
        !check_outputs(play, error))
        return false;
    array_each(given, &arguments->options) {
        if ((given->option == OPTION_DISC && !add_disc(play, given->value, error)) ||
            (given->option == OPTION_CHANGE_DISC && !add_disc_change(play, given->value, error)))
            return false;
    }
    if (play->options.disc_changes.count && !play->port.game.disc_count)
        return error_set(error, ERROR_USAGE, "--change-disc needs a disc; name one with --disc");
    return set_up_playback(arguments, play, error);
}

/* Until now, any name has passed for a patch's setting. */
static bool check_patch_setting(const char *assignment, Error *error) {
    char *name = alloc_printf("%.*s", (int)strcspn(assignment, "="), assignment);
    Setting setting;
    bool done = settings_find(name, &setting, error) &&
                (setting.kind != SETTING_FOREIGN ||
                 error_set(error, ERROR_USAGE, "no patch of this run has the setting '%s'", name));
    free(name);
    return done;
}

static bool load_patches(const Arguments *arguments, Play *play, Error *error) {
    Port *port = &play->port;
    array_each(given, &arguments->options) {
        if (given->option == OPTION_PATCH && play->package.port)
            return error_set(error, ERROR_USAGE, "a standalone build cannot compile a patch");
        if (given->option == OPTION_PATCH)
            array_push(&port->patches, alloc_printf("%s", given->value));
    }
    if (port->patches.count) {
        play->options.patches =
            patches_load(port->patches.items, port->patches.count, play->package.patches, error);
        if (!play->options.patches || !load_settings(play, error))
            return false;
        settings_publish(&play->settings);
    }
    array_each(given, &arguments->options) {
        if (given->option == OPTION_SET && !check_patch_setting(given->value, error))
            return false;
    }
    return true;
}

static bool create_player(Play *play, Error *error) {
    if (play->input)
        play->script = script_load(play->input, error);
    if (play->input && !play->script)
        return false;
    if (play->wav)
        play->options.wav = wav_create(error);
    if (play->wav && !play->options.wav)
        return false;
    play->options.port = &play->port;
    play->options.game = play->port.game;
    play->options.game.former_hashes = play->path ? NULL : play->built_in.former_hashes;
    play->options.settings = &play->settings;
    play->options.script = play->script;
    play->options.text = stdout;
    play->options.interrupted = signals_catch();
    signals_catch_broken_pipe(!play->options.real_time);
    play->player = player_create(&play->options, error);
    if (!play->player)
        return error_prefix(error, play->path              ? play->path
                                   : play->built_in.source ? play->port.name
                                                           : "the demo");
    return !play->load_state || player_load_state(play->player, play->load_state, error);
}

static bool create_presenter(Play *play, Error *error) {
    const char *title = play->port.name;
    play->presenter = play->vr ? presenter_create_headset(title, &play->settings, *play->vr,
                                                          play->options.real_time, error)
                      : play->options.real_time && play->options.draws
                          ? presenter_create_window(title, &play->settings, error)
                          : presenter_create_headless(play->options.draws, error);
    if (play->presenter && play->presenter->renderer)
        picture_apply(play->presenter->renderer, &play->settings);
    return play->presenter;
}

/* Only one failure can be returned, so an earlier one is said here. */
static void note_failure(Error *error, const Error *failure) {
    if (error->kind)
        log_notice("%s", error->message);
    *error = *failure;
}

/* Each output but a state is written whatever became of the run and of the others. */
static bool run_and_save(Play *play, Error *error) {
    Error failure;
    *error = (Error){0};
    bool ran = play->engine.hello ? engine_serve(&play->engine, &play->options, play->player,
                                                 play->presenter, &failure)
                                  : player_run(play->player, play->presenter, &failure);
    if (!ran || (play->save_state && !player_save_state(play->player, play->save_state, &failure)))
        note_failure(error, &failure);
    if (play->screenshot && !presenter_save_picture(play->presenter, play->screenshot, &failure))
        note_failure(error, &failure);
    if (play->capture && !player_capture(play->player, play->capture, &failure))
        note_failure(error, &failure);
    presenter_destroy(play->presenter); /* The window need not wait for the compiler. */
    PlayerStats stats = player_finish(play->player);
    if (play->stats && !player_stats_write(&stats, play->stats, &failure))
        note_failure(error, &failure);
    if (play->wav && !wav_save(play->options.wav, play->wav, &failure))
        note_failure(error, &failure);
    if (stats.end == PLAYER_END_EXIT && play->options.real_time)
        log_notice("the game has exited");
    return !error->kind;
}

/* Why a source port cannot have an option, or NULL. */
static const char *source_lacks(size_t option) {
    switch (option) {
    case OPTION_SAVE_STATE:
    case OPTION_LOAD_STATE: return "has no save states; the game's own saves are kept as usual";
    case OPTION_DRAW: return "plays no captures";
    case OPTION_CHOSEN:
    case OPTION_PATCH: return "is changed in its source";
    default:
        return option >= OPTION_PORT ? "takes only its disc, as an image or a folder of files"
                                     : NULL;
    }
}

static bool check_for_source(const Arguments *arguments, Error *error) {
    array_each(given, &arguments->options) {
        if (source_lacks(given->option))
            return error_set(error, ERROR_USAGE, "--%s: a source port %s",
                             options[given->option].name, source_lacks(given->option));
    }
    return true;
}

bool play_run(const Arguments *arguments, PortRequest built_in, Error *error) {
    Play play = {.built_in = built_in, .arguments = arguments};
    bool done = (!built_in.source || check_for_source(arguments, error)) &&
                parse_options(arguments, &play, error) && load_settings(&play, error) &&
                open_game(arguments, &play, error) && load_patches(arguments, &play, error) &&
                create_player(&play, error) && create_presenter(&play, error) &&
                run_and_save(&play, error);
    player_destroy(play.player);
    Error unsaved;
    if (!spare_check_rescues(&unsaved)) {
        note_failure(error, &unsaved);
        done = false;
    }
    patches_destroy(play.options.patches);
    package_close(&play.package);
    wav_destroy(play.options.wav);
    script_destroy(play.script);
    engine_close(&play.engine);
    port_close(&play.port);
    free(play.options.disc_changes.items);
    return done;
}

static void print_keys_and_settings(bool has_states) {
    puts("\nKeys:\n"
         "  stick  W A S D or the arrows     C stick  I J K L     D-pad  T F G H\n"
         "  A  Space or X    B  Z    X  C    Y  V    L  Q    R  E    Z  R    Start  Enter\n"
         "  Shift tilts gently, P opens the menu, F9 changes discs, F11 fills the screen and "
         "Escape quits.");
    if (has_states)
        puts("  Shift with F1 to F8 saves a state, and F1 to F8 load it.");
    puts("  Tab fast-forwards, F10 opens the settings, and F12 takes a screenshot.\n"
         "  Shift with F11 shows frame times, and Shift with F12 captures a frame.");
    Settings settings;
    Error error;
    if (!settings_load(&settings, &error))
        log_notice("%s", error.message);
    char *path = settings_path();
    printf("\nSettings, as they stand after %s:\n", path);
    free(path);
    settings_print(&settings, stdout);
}

static void print_more_help(void) {
    print_keys_and_settings(true);
}

static void print_source_help(void) {
    print_keys_and_settings(false);
}

Command play_source_command(const char *name, const char *summary) {
    Command command = command_play;
    command.name = name;
    command.operand = "DISC";
    command.summary = summary;
    command.is_program = true;
    command.print_more_help = print_source_help;
    for (size_t i = 0; i < COUNT_OF(options); i++)
        command.hidden |= (uint64_t)(source_lacks(i) != NULL) << i;
    return command;
}

static const char *word(size_t option, size_t index) {
    static const char *const videos[] = {"vulkan", "none", NULL};
    static const char *const cpus[] = {"background", "wait", "interpreter", "mixed:1", NULL};
    return option == OPTION_VIDEO ? videos[index] : option == OPTION_CPU ? cpus[index] : NULL;
}

const Command command_play = {
    .name = "play",
    .operand = "GAME",
    .summary =
        "Plays a port, a disc, a ROM or a program, or else the built-in demo; also a capture or a "
        "FIFO log.",
    .example = {"game.rvz --set picture.resolution=0 --set window.fullscreen=on",
                "play a disc in full screen, at the display's resolution"},
    .options = options,
    .option_count = COUNT_OF(options),
    .inputs = 1 << OPTION_INPUT | 1 << OPTION_DISC | 1 << OPTION_LOAD_STATE,
    .print_more_help = print_more_help,
    .word = word,
    .run = play_own_game,
};
