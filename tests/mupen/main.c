/* Runs a ROM in Mupen64Plus as `ferry play --headless` would, for tests and benchmarks. */
#include "base/file.h"
#include "base/scratch.h"
#include "plugins.h"
#include "present/script.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char usage[] =
    "Usage: mupen_run ROM --frames N [OPTION]...\n"
    "Guest text goes to standard output. Frames are retraces, from when the guest starts the VI.\n"
    "  --until TEXT      stop at the retrace after a line with this, and fail if none comes\n"
    "  --input FILE      ferry's script of pads\n"
    "  --screenshot F    save the picture that is shown, from RDRAM\n"
    "  --save-state F    save a state, whose RDRAM has that picture\n"
    "  --at N            do the screenshots and states that follow at N, and not at the end\n"
    "  --wav F           save the sound\n"
    "  --saves DIR       keep the cartridge's saves there\n"
    "  --video none      do not draw, which is many times faster\n"
    "  --count N         the ticks of Count that an instruction takes; 2 by default\n";

enum { MOST_TAKES = 256, LARGEST_ROM = 64 << 20, CORE_INTERFACE = 0x020001, MUPEN_STATE = 1 };

enum { LONGEST_WAIT = 120000 }; /* In milliseconds. */

typedef struct Take {
    uint64_t frame; /* 0 is the end. */
    bool is_state;
    const char *path;
} Take;

static struct {
    uint64_t frames, frame;
    const char *until, *input, *wav, *saves;
    bool is_blind, found, is_over, failed;
    int count;
    Take takes[MOST_TAKES];
    size_t take_count;
    Script *script;
    _Atomic unsigned states_due; /* Another thread writes them. */
    Error error;
} run;

static void on_message(void *context, int level, const char *text) {
    static const char guest[] = "IS64: ";
    (void)context;
    if (!strncmp(text, guest, strlen(guest))) {
        puts(text + strlen(guest));
        run.found |= run.until && strstr(text + strlen(guest), run.until);
    } else if (level == M64MSG_STATUS && strstr(text, " state ")) {
        if (!strstr(text, "Saved state to"))
            run.failed = !error_set(&run.error, ERROR_SYSTEM, "%s", text);
        run.states_due--;
    } else if (level == M64MSG_ERROR) {
        fprintf(stderr, "mupen: %s\n", text);
    }
}

static void set_pads(void) {
    Pad pads[PAD_PORTS] = {{.connected = true}};
    if (run.script)
        script_pads(run.script, run.frame, pads);
    plugins_set_pads(pads);
}

/* The emulator saves a state as soon as this retrace's interrupt is raised. */
static void take(const Take *what) {
    plugins_write_picture_back();
    run.states_due += what->is_state;
    if (what->is_state)
        CoreDoCommand(M64CMD_STATE_SAVE, MUPEN_STATE, (void *)what->path);
    else
        run.failed |= !plugins_save_picture(what->path, &run.error);
}

static void on_retrace(void) {
    if (run.is_over)
        return;
    run.is_over = ++run.frame >= run.frames || run.found;
    for (const Take *what = run.takes; what < run.takes + run.take_count; what++)
        if (what->frame ? what->frame == run.frame : run.is_over)
            take(what);
    set_pads();
    if (run.is_over)
        CoreDoCommand(M64CMD_STOP, 0, NULL);
}

static bool parse(int count, char **arguments) {
    static const struct option options[] = {{"frames", 1, NULL, 'f'},
                                            {"until", 1, NULL, 'u'},
                                            {"input", 1, NULL, 'i'},
                                            {"at", 1, NULL, 'a'},
                                            {"screenshot", 1, NULL, 'p'},
                                            {"save-state", 1, NULL, 's'},
                                            {"wav", 1, NULL, 'w'},
                                            {"saves", 1, NULL, 'd'},
                                            {"video", 1, NULL, 'v'},
                                            {"count", 1, NULL, 'c'},
                                            {0}};
    uint64_t at = 0;
    for (int option; (option = getopt_long(count, arguments, "", options, NULL)) != -1;)
        switch (option) {
        case 'f': run.frames = strtoull(optarg, NULL, 10); break;
        case 'a': at = strtoull(optarg, NULL, 10); break;
        case 'c': run.count = (int)strtol(optarg, NULL, 10); break;
        case 'u': run.until = optarg; break;
        case 'i': run.input = optarg; break;
        case 'w': run.wav = optarg; break;
        case 'd': run.saves = optarg; break;
        case 'v': run.is_blind = !strcmp(optarg, "none"); break;
        case 'p':
        case 's':
            if (run.take_count == MOST_TAKES)
                return false;
            run.takes[run.take_count++] = (Take){at, option == 's', optarg};
            break;
        default: return false;
        }
    return optind + 1 == count && run.frames;
}

static void set(const char *section, const char *name, m64p_type type, const void *value) {
    m64p_handle handle;
    ConfigOpenSection(section, &handle);
    ConfigSetParameter(handle, name, type, value);
}

static void configure(const char *home) {
    enum { CACHED_INTERPRETER = 1 };
    set("Core", "R4300Emulator", M64TYPE_INT, &(int){CACHED_INTERPRETER});
    set("Core", "CountPerOp", M64TYPE_INT, &run.count);
    set("Core", "RandomizeInterrupt", M64TYPE_BOOL, &(int){false});
    set("Core", "OnScreenDisplay", M64TYPE_BOOL, &(int){false});
    set("Core", "DisableExtraMem", M64TYPE_BOOL, &(int){true});
    set("Core", "GbCameraVideoCaptureBackend1", M64TYPE_STRING, "");
    set("Core", "SaveSRAMPath", M64TYPE_STRING, run.saves ? run.saves : home);
    set("Video-General", "ScreenWidth", M64TYPE_INT, &(int){320});
    set("Video-General", "ScreenHeight", M64TYPE_INT, &(int){240});
    CoreDoCommand(M64CMD_CORE_STATE_SET, M64CORE_SPEED_LIMITER, &(int){false});
}

static bool play(const char *path, const char *home, Error *error) {
    Plugins plugins = {!run.is_blind, .retrace = on_retrace, .message = on_message};
    Bytes rom;
    run.script = run.input ? script_load(run.input, error) : NULL;
    if (run.input && !run.script)
        return false;
    if (run.wav)
        plugins.wav = wav_create(error);
    if ((run.wav && !plugins.wav) || !file_read(path, LARGEST_ROM, &rom, error))
        return false;
    if (CoreStartup(CORE_INTERFACE, home, NULL, NULL, on_message, NULL, NULL))
        return error_set(error, ERROR_SYSTEM, "Mupen64Plus does not start");
    configure(home);
    if (CoreDoCommand(M64CMD_ROM_OPEN, (int)rom.size, (void *)rom.data))
        return error_set(error, ERROR_FOREIGN, "%s: Mupen64Plus does not open it", path);
    if (!plugins_attach(plugins, error))
        return false;
    set_pads();
    if (CoreDoCommand(M64CMD_EXECUTE, 0, NULL) || !run.is_over)
        return error_set(error, ERROR_SYSTEM, "%s: Mupen64Plus does not run it", path);
    for (unsigned waited = 0; run.states_due; waited++, usleep(1000))
        if (waited == LONGEST_WAIT)
            return error_set(error, ERROR_SYSTEM, "a state was not saved; one fits in a retrace");
    if (run.until && !run.found)
        return error_set(error, ERROR_GUEST, "%s: it did not print '%s'", path, run.until);
    return !run.failed && (!run.wav || wav_save(plugins.wav, run.wav, error));
}

int main(int count, char **arguments) {
    if (!parse(count, arguments)) {
        fputs(usage, stderr);
        return 2;
    }
    char *home = scratch_folder(SCRATCH_FOLDER);
    setlinebuf(stdout);
    setenv("SDL_VIDEODRIVER", run.is_blind ? "dummy" : "offscreen", true);
    bool done = home ? play(arguments[optind], home, &run.error)
                     : error_from_errno(&run.error, SCRATCH_FOLDER);
    scratch_end(home);
    if (!done)
        fprintf(stderr, "mupen_run: %s\n", run.error.message);
    _exit(!done); /* Neither the emulator nor OpenGL frees all that it has. */
}
