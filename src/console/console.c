#include "console/console.h"

#include "base/file.h"
#include "console/gamecube/boot.h"
#include "console/gamecube/gamecube.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

struct Console {
    ConsoleInfo info;
    Executable executable;
    Gamecube *gamecube;
};

static bool check_format(Bytes file, Error *error) {
    Format format = format_identify(file);
    const char *description = format_description(format);
    switch (format) {
    case FORMAT_DOL:
    case FORMAT_ELF: return true;
    case FORMAT_GAMECUBE_DISC:
    case FORMAT_WII_DISC:
    case FORMAT_PACKED_DISC:
    case FORMAT_N64_ROM:
        return error_set(error, ERROR_UNSUPPORTED,
                         "this is %s, which is not supported yet; ferry plays GameCube DOL and "
                         "ELF programs",
                         description);
    case FORMAT_ARCHIVE:
        return error_set(error, ERROR_FOREIGN, "this is %s; unpack the program from it first",
                         description);
    default:
        return error_set(error, ERROR_FOREIGN,
                         "the file is %s; ferry plays GameCube DOL and ELF programs", description);
    }
}

/* From what is loaded, so that padding, symbols and debugging information make no difference. */
static uint64_t hash_program(const Executable *executable) {
    uint64_t hash = executable->entry;
    for (size_t i = 0; i < executable->segments.count; i++) {
        const ExecutableSegment *segment = &executable->segments.items[i];
        hash =
            XXH3_64bits_withSeed(segment->bytes.data, segment->bytes.size, hash + segment->address);
    }
    return hash;
}

static bool parse(Bytes file, Executable *executable, ConsoleInfo *info, Error *error) {
    if (!check_format(file, error) || !executable_parse(file, executable, error))
        return false;
    *info = (ConsoleInfo){.console = executable->is_wii ? "wii" : "gamecube",
                          .format = format_name(executable->format),
                          .program_hash = hash_program(executable)};
    snprintf(info->id, sizeof info->id, "%016" PRIx64, info->program_hash);
    return true;
}

bool console_identify(Bytes file, ConsoleInfo *info, Error *error) {
    Executable executable;
    if (!parse(file, &executable, info, error))
        return false;
    executable_free(&executable);
    return true;
}

/* A pipe can be read only once, and file_read reports a file that cannot be opened. */
static bool check_head(const char *path, Error *error) {
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
    if (!stream)
        return true;
    uint8_t head[FORMAT_HEAD_SIZE];
    size_t size = fread(head, 1, sizeof head, stream);
    fclose(stream);
    return check_format((Bytes){head, size}, error) || error_prefix(error, path);
}

bool console_read_file(const char *path, Bytes *file, Error *error) {
    return check_head(path, error) && file_read(path, EXECUTABLE_SIZE_LIMIT, file, error);
}

bool console_open(const char *path, ConsoleGame *game, Error *error) {
    *game = (ConsoleGame){0};
    return console_read_file(path, &game->program, error);
}

void console_close(ConsoleGame *game) {
    file_free(&game->program);
}

static const char *name_address(void *console, uint32_t effective_address) {
    return console_symbol(console, effective_address);
}

Console *console_create(ConsoleGame game, const ConsoleOptions *options, Error *error) {
    Console *console = alloc_zeroed(1, sizeof *console);
    if (parse(game.program, &console->executable, &console->info, error)) {
        if (console->executable.is_wii)
            error_format(error, ERROR_UNSUPPORTED,
                         "this is a Wii program, which is not supported yet; ferry plays GameCube "
                         "programs");
        else
            console->gamecube = gamecube_create(options, error);
    }
    if (!console->gamecube) {
        console_destroy(console);
        return NULL;
    }
    boot_executable(console->gamecube, &console->executable);
    machine_set_namer(console_machine(console), name_address, console);
    return console;
}

void console_destroy(Console *console) {
    if (!console)
        return;
    if (console->gamecube)
        gamecube_destroy(console->gamecube);
    executable_free(&console->executable);
    free(console);
}

const ConsoleInfo *console_info(const Console *console) {
    return &console->info;
}

Machine *console_machine(Console *console) {
    return console->gamecube->machine;
}

const char *console_symbol(const Console *console, uint32_t effective_address) {
    const ExecutableSymbol *symbol =
        executable_function_at(&console->executable, effective_address);
    return symbol ? symbol->name : NULL;
}

void console_set_pad(Console *console, unsigned port, const Pad *pad) {
    controller_set(&console->gamecube->state.si.controllers[port], pad);
}

bool console_rumble(const Console *console, unsigned port) {
    return console->gamecube->state.si.controllers[port].rumbling && !console_finished(console);
}

bool console_run_frame(Console *console, Error *error) {
    return gamecube_run_frame(console->gamecube, error);
}

Frame *console_take_frame(Console *console) {
    Frame *frame = console->gamecube->frame;
    console->gamecube->frame = NULL;
    return frame;
}

double console_retrace_rate(const Console *console) {
    return vi_retrace_rate(console->gamecube);
}

bool console_finished(const Console *console) {
    return console->gamecube->state.pi.reset_requested;
}
