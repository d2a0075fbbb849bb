/* Runs a disc of the kit's in Mednafen as `ferry play --headless` would, for tests and benchmarks.
 */
#include "base/file.h"
#include "base/scratch.h"
#include "formats/png.h"
#include "formats/states/snapshot.h"
#include "present/script.h"
#include "ps1/machine/fatal.h"
#include "ps1/rom/script.h"

#include <getopt.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const char usage[] =
    "Usage: mednafen_run GAME.cue --frames N [OPTION]... [-- MEDNAFEN'S OPTION...]\n"
    "Guest text goes to standard output. Frames are retraces, from when the kit starts. A run is\n"
    "the same each time, and the program halts at its end.\n"
    "  --pictures N      halt when the game's Nth picture is shown, and fail if that is not in "
    "time\n"
    "  --until TEXT      stop soon after a line with this, and fail if none comes\n"
    "  --input FILE      ferry's script of pads, in place of Mednafen's DualShock\n"
    "  --screenshot F    save the picture that is shown at the end\n"
    "  --save-state F    save Mednafen's state at the end\n"
    "  --wav F           save the sound, which Mednafen makes a quarter quieter\n"
    "  --saves DIR       keep the memory cards there, as 0.mcr and 1.mcr\n"
    "  --window          open one, at the console's speed, whose keys work the DualShock\n";

enum { MOST_CHANGES = (ROM_SIZE - ROM_SCRIPT_OFFSET - sizeof(RomScript)) / sizeof(RomChange) };

typedef struct Run {
    uint32_t frames, pictures;
    const char *game, *until, *input, *screenshot, *state, *wav, *saves;
    char **extra; /* Ends with NULL. */
    char *home;
    bool has_window;
} Run;

static uint8_t axis_of(float value) {
    return (uint8_t)lroundf(PAD_STICK_MIDDLE + value * PAD_STICK_REACH);
}

static PadAnswer answer_of(const Pad *pad) {
    /* From select to square. */
    static const uint32_t buttons[16] = {PAD_Z,    0,        0,     PAD_START, PAD_UP, PAD_RIGHT,
                                         PAD_DOWN, PAD_LEFT, 0,     0,         PAD_L,  PAD_R,
                                         PAD_Y,    PAD_X,    PAD_A, PAD_B};
    unsigned released = 0;
    for (size_t i = 0; i < COUNT_OF(buttons); i++)
        released |= !(pad->buttons & buttons[i]) << i;
    return (PadAnswer){.kind = pad->connected ? PAD_ANALOG : 0,
                       .buttons = {released & 255, released >> 8},
                       .right_x = axis_of(pad->substick_x),
                       .right_y = axis_of(-pad->substick_y),
                       .left_x = axis_of(pad->stick_x),
                       .left_y = axis_of(-pad->stick_y)};
}

static bool add_changes(const Run *run, RomScript *into, Error *error) {
    Script *script = script_load(run->input, error);
    bool done = script;
    for (uint32_t frame = 0; done && frame < run->frames; frame++) {
        Pad pads[PAD_PORTS];
        script_pads(script, frame, pads);
        RomChange change = {frame, {answer_of(&pads[0]), answer_of(&pads[1])}};
        if (frame && !memcmp(change.pads, into->changes[into->count - 1].pads, sizeof change.pads))
            continue;
        done = into->count < MOST_CHANGES ||
               error_set(error, ERROR_UNSUPPORTED, "%s: the pads change more than %d times",
                         run->input, MOST_CHANGES);
        if (done)
            into->changes[into->count++] = change;
    }
    script_destroy(script);
    return done;
}

static bool write_rom(const Run *run, const char *path, Error *error) {
    Bytes plain;
    if (!file_read(BOOT_ROM, ROM_SIZE, &plain, error))
        return false;
    uint8_t *rom = memcpy(alloc_zeroed(ROM_SIZE, 1), plain.data, plain.size);
    RomScript *script = (RomScript *)(rom + ROM_SCRIPT_OFFSET);
    *script = (RomScript){ROM_SCRIPT_MARK, run->frames, run->pictures, 0};
    bool done = (!run->input || add_changes(run, script, error)) &&
                file_write(path, (Bytes){rom, ROM_SIZE}, error);
    file_free(&plain);
    free(rom);
    return done;
}

/* Mednafen makes sound only for a device, so it gets one that takes all at once. */
static _Noreturn void become_mednafen(const Run *run, const char *rom, int output) {
    const char *const options[][2] = {
        {"-force_module", "psx"},
        {"-psx.bios_na", rom},
        {"-psx.region_autodetect", "0"},
        {"-psx.region_default", "na"},
        {"-psx.dbg_level", "2"},
        {"-psx.input.port1", "dualshock"},
        {"-psx.xscale", "1"},
        {"-psx.yscale", "1"},
        {"-video.driver", "softfb"},
        {"-nothrottle", run->has_window ? "0" : "1"},
        {"-autosave", "1"},
        {"-filesys.state_comp_level", "1"},
        {"-filesys.path_state", run->home},
        {"-filesys.fname_state", "state"},
        {"-filesys.path_sav", run->saves ? realpath(run->saves, NULL) : run->home},
        {"-filesys.fname_sav", "%x"},
        {"-sound", run->wav ? "1" : "0"},
        {"-sound.driver", "sdl"},
        {"-sound.rate", "44100"},
        {"-soundrecord", run->wav ? alloc_printf("%s/sound.wav", run->home) : NULL},
    };
    ARRAY(const char *) arguments = {0};
    array_push(&arguments, "stdbuf");
    array_push(&arguments, "-oL");
    array_push(&arguments, "/usr/games/mednafen");
    for (size_t i = 0; i < COUNT_OF(options); i++)
        for (size_t k = 0; options[i][1] && k < 2; k++)
            array_push(&arguments, options[i][k]);
    for (char **extra = run->extra; *extra; extra++)
        array_push(&arguments, *extra);
    array_push(&arguments, run->game);
    array_push(&arguments, NULL);
    setenv("MEDNAFEN_HOME", run->home, true);
    setenv("LC_ALL", "C", true);
    setenv("SDL_VIDEODRIVER", run->has_window ? "x11" : "dummy", true);
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIOFILE", "/dev/null", true);
    setenv("SDL_DISKAUDIODELAY", "0", true);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    execvp(*arguments.items, (char **)arguments.items);
    perror("stdbuf");
    _exit(1);
}

static bool starts_with(const char *line, const char *start) {
    return strncmp(line, start, strlen(start)) == 0;
}

/* Such as "[GPU] FIFO overflow". */
static bool is_complaint(const char *line) {
    size_t length = *line == '[' ? strspn(line + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    return length && starts_with(line + 1 + length, "] ");
}

/* Passes the guest's lines on until the run is over. Those before them are Mednafen's own. */
static bool follow(const Run *run, FILE *output, Error *error) {
    char *line = NULL;
    size_t room = 0;
    bool has_begun = false, is_over = false, done = false;
    error_format(error, ERROR_SYSTEM, "Mednafen said nothing");
    while (!is_over && getline(&line, &room, output) > 0) {
        line[strcspn(line, "\n")] = 0;
        if (strstr(line, ROM_SCRIPT_STOPPED)) { /* Even in the middle of a line. */
            is_over = true;
            done = (!run->until && (!run->pictures || strstr(line, ROM_SCRIPT_AT_PICTURE))) ||
                   error_set(error, ERROR_GUEST, "it did not get there in %u frames", run->frames);
        } else if (is_complaint(line)) {
            if (!strstr(line, "Global reg")) /* It reports every write to some of the SPU's. */
                fprintf(stderr, "mednafen: %s\n", line);
        } else if (has_begun || starts_with(line, PS1_FATAL)) {
            puts(line);
            done = run->until && strstr(line, run->until);
            is_over = done || starts_with(line, PS1_FATAL);
            error_format(error, ERROR_GUEST, "it stopped after '%s'", line);
        } else if (*line) {
            has_begun = starts_with(line, ROM_SCRIPT_STARTED);
            error_format(error, ERROR_SYSTEM, "Mednafen stopped after '%s'", line);
        }
    }
    free(line);
    return done;
}

/* Mednafen writes its state and the cards as it ends. */
static bool play(const Run *run, const char *rom, Error *error) {
    int ends[2];
    pid_t child = pipe(ends) ? -1 : fork();
    if (child < 0)
        return error_from_errno(error, "Mednafen");
    if (!child)
        become_mednafen(run, rom, ends[1]);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    bool done = output ? follow(run, output, error) : error_from_errno(error, "Mednafen");
    kill(child, SIGTERM);
    for (char rest[4096]; read(ends[0], rest, sizeof rest) > 0;)
        continue;
    if (output)
        fclose(output);
    waitpid(child, NULL, 0);
    return done;
}

static bool keep_sound(const Run *run, Error *error) {
    char *path = alloc_printf("%s/sound.wav", run->home);
    Bytes sound = {0};
    bool done = file_read(path, SIZE_MAX, &sound, error) && file_write(run->wav, sound, error);
    file_free(&sound);
    free(path);
    return done;
}

static bool keep_state(const Run *run, Error *error) {
    char *path = alloc_printf("%s/state", run->home);
    Snapshot snapshot;
    Picture picture = {0};
    Bytes png = {0};
    bool done = snapshot_open(path, &snapshot, error) &&
                (!run->state || file_write(run->state, snapshot.file, error)) &&
                (!run->screenshot ||
                 (snapshot_picture(&snapshot, &picture, error) &&
                  png_encode(picture.pixels, picture.width, picture.height, &png, error) &&
                  file_write(run->screenshot, png, error)));
    file_free(&png);
    free(picture.pixels);
    snapshot_close(&snapshot);
    free(path);
    return done;
}

static bool parse(int count, char **arguments, Run *run) {
    static const struct option options[] = {
        {"frames", 1, NULL, 'f'},     {"pictures", 1, NULL, 'n'},
        {"until", 1, NULL, 'u'},      {"input", 1, NULL, 'i'},
        {"screenshot", 1, NULL, 'p'}, {"wav", 1, NULL, 'w'},
        {"save-state", 1, NULL, 's'}, {"saves", 1, NULL, 'd'},
        {"window", 0, NULL, 'x'},     {0}};
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;)
        switch (option) {
        case 'f': run->frames = strtoul(optarg, NULL, 10); break;
        case 'n': run->pictures = strtoul(optarg, NULL, 10); break;
        case 'u': run->until = optarg; break;
        case 'i': run->input = optarg; break;
        case 'p': run->screenshot = optarg; break;
        case 's': run->state = optarg; break;
        case 'w': run->wav = optarg; break;
        case 'd': run->saves = optarg; break;
        case 'x': run->has_window = true; break;
        default: return false;
        }
    run->game = arguments[optind];
    run->extra = arguments + optind + 1;
    return optind < count && run->frames;
}

int main(int count, char **arguments) {
    Run run = {0};
    if (!parse(count, arguments, &run)) {
        fputs(usage, stderr);
        return 2;
    }
    setlinebuf(stdout);
    Error error;
    run.home = scratch_folder(SCRATCH_FOLDER);
    if (!run.home) {
        perror(SCRATCH_FOLDER);
        return 1;
    }
    char *rom = alloc_printf("%s/boot.rom", run.home);
    bool done = (!run.saves || file_make_folder(run.saves, &error)) &&
                write_rom(&run, rom, &error) && play(&run, rom, &error) &&
                (!run.wav || keep_sound(&run, &error)) &&
                (!(run.state || run.screenshot) || keep_state(&run, &error));
    free(rom);
    scratch_end(run.home);
    if (!done)
        fprintf(stderr, "mednafen_run: %s: %s\n", run.game, error.message);
    return !done;
}
