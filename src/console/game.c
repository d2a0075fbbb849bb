#include "console/game.h"

#include "base/file.h"
#include "base/log.h"
#include "console/playback.h"
#include "formats/archive.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

static bool check_format(Format format, Error *error) {
    const char *description = format_description(format);
    switch (format) {
    case FORMAT_DOL:
    case FORMAT_ELF:
    case FORMAT_N64_ROM: return true;
    case FORMAT_GAMECUBE_DISC:
    case FORMAT_WII_DISC:
    case FORMAT_PACKED_DISC:
    case FORMAT_CAPTURE:
    case FORMAT_FIFO_LOG:
        return error_set(error, ERROR_UNSUPPORTED,
                         "this is %s, which is read in place and so cannot come from a pipe",
                         description);
    case FORMAT_WAD:
        return error_set(
            error, ERROR_UNSUPPORTED,
            "this is %s, which is not supported yet; ferry plays discs, programs and ROMs",
            description);
    case FORMAT_STATE:
        return error_set(error, ERROR_FOREIGN, "this is %s; play its game, with --load-state",
                         description);
    case FORMAT_ARCHIVE:
        return error_set(error, ERROR_FOREIGN, "this is %s; unpack the program from it first",
                         description);
    default:
        return error_set(error, ERROR_FOREIGN,
                         "the file is %s; ferry plays discs, DOL and ELF programs, and N64 ROMs",
                         description);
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

static bool parse_rom(Bytes file, N64Rom *rom, ConsoleInfo *info, Error *error) {
    if (!n64_rom_parse(file, rom, error))
        return false;
    *info = (ConsoleInfo){.console = "n64", .format = rom->order, .program_hash = rom->hash};
    if (rom->code[0])
        snprintf(info->id, sizeof info->id, "%s", rom->code);
    else
        snprintf(info->id, sizeof info->id, "%016" PRIx64, rom->hash);
    return true;
}

static bool parse(Bytes file, GameProgram *program, Error *error) {
    Executable *executable = &program->executable;
    ConsoleInfo *info = &program->info;
    if (format_identify(file) == FORMAT_N64_ROM)
        return parse_rom(file, &program->rom, info, error);
    if (!check_format(format_identify(file), error) || !executable_parse(file, executable, error))
        return false;
    *info = (ConsoleInfo){.console = executable->is_wii ? "wii" : "gamecube",
                          .format = format_name(executable->format),
                          .program_hash = hash_program(executable)};
    snprintf(info->id, sizeof info->id, "%016" PRIx64, info->program_hash);
    return true;
}

bool console_identify(Bytes file, ConsoleInfo *info, Error *error) {
    GameProgram program = {0};
    if (!parse(file, &program, error))
        return false;
    *info = program.info;
    game_close_program(&program);
    return true;
}

static bool unpack(Bytes *file, Error *error) {
    Bytes archive = *file;
    *file = (Bytes){0};
    bool done = archive_unpack_only(archive, FORMAT_N64_ROM, N64_ROM_LIMIT, file, error);
    file_free(&archive);
    return done;
}

/* A pipe shows what it is only once it has been read. file_read reports a file that is absent. */
bool console_read_file(const char *path, Bytes *file, Error *error) {
    Format format = FORMAT_N64_ROM;
    if (format_identify_path(path, &format) && format != FORMAT_ARCHIVE &&
        !check_format(format, error))
        return error_prefix(error, path);
    bool is_program = format == FORMAT_DOL || format == FORMAT_ELF;
    if (!file_read(path, is_program ? EXECUTABLE_SIZE_LIMIT : N64_ROM_LIMIT, file, error))
        return false;
    return format_identify(*file) != FORMAT_ARCHIVE || unpack(file, error) ||
           error_prefix(error, path);
}

bool console_add_disc(const char *path, ConsoleGame *game, Error *error) {
    if (game->disc_count == CONSOLE_MOST_DISCS)
        return error_set(error, ERROR_USAGE, "%s: a game has at most %d discs", path,
                         CONSOLE_MOST_DISCS);
    Disc *disc = disc_open_labelled(path, game->source ? &game->source->label : NULL, error);
    DiscVolume *volume = disc ? disc_open_game(disc, error) : NULL;
    if (!volume) {
        disc_close(disc);
        return false;
    }
    disc_volume_close(volume);
    game->discs[game->disc_count++] = disc;
    return true;
}

bool console_open(const char *path, ConsoleGame *game, Error *error) {
    *game = (ConsoleGame){0};
    if (playback_recognise(path)) {
        game->playback = playback_open(path, error);
        return game->playback;
    }
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    if (is_folder || disc_recognise(path))
        return console_add_disc(path, game, error);
    if (!console_read_file(path, &game->program, error))
        return false;
    game->path = alloc_printf("%s", path);
    return true;
}

void console_close(ConsoleGame *game) {
    file_free(&game->program);
    free(game->path);
    game->path = NULL;
    playback_close(game->playback);
    game->playback = NULL;
    while (game->disc_count)
        disc_close(game->discs[--game->disc_count]);
}

/* The apploader decides what is loaded, so a disc may boot without this. */
static bool describe_dol(GameProgram *program, Error *error) {
    DiscExtent dol = disc_volume_contents(program->volume)->dol;
    if (!dol.size || dol.size > EXECUTABLE_SIZE_LIMIT)
        return true;
    uint8_t *bytes = alloc_zeroed(dol.size, 1);
    program->dol = (Bytes){bytes, dol.size};
    if (!disc_volume_read(program->volume, dol.offset, bytes, dol.size, error))
        return false;
    Error flaw;
    if (!executable_parse(program->dol, &program->executable, &flaw)) {
        log_notice("the disc's main program looks wrong, but is tried: %s", flaw.message);
        program->executable = (Executable){0};
    }
    return true;
}

/* By its id, so that its saves outlast each build. */
static bool describe_source(const ConsoleSource *source, GameProgram *program) {
    ConsoleInfo *info = &program->info;
    *info = (ConsoleInfo){.console = source->label.is_wii ? "wii" : "gamecube",
                          .format = "source",
                          .program_hash = XXH3_64bits(source->label.id, DISC_ID_LENGTH)};
    snprintf(info->id, sizeof info->id, "%s", source->label.id);
    program->executable.is_wii = source->label.is_wii;
    return true;
}

bool game_open_program(ConsoleGame game, GameProgram *program, Error *error) {
    *program = (GameProgram){0};
    if (game.playback) {
        program->info = game.playback->info;
        return true;
    }
    if (game.source && !game.disc_count)
        return describe_source(game.source, program);
    if (game.source && game.source->label.is_wii != disc_info(game.discs[0])->is_wii)
        return error_set(error, ERROR_FOREIGN, "this disc is for the %s, and %s is for the %s",
                         game.source->label.is_wii ? "GameCube" : "Wii", game.source->label.title,
                         game.source->label.is_wii ? "Wii" : "GameCube");
    if (game.program.data || !game.disc_count)
        return parse(game.program, program, error);
    const DiscInfo *disc = program->disc = disc_info(game.discs[0]);
    program->volume = disc_open_game(game.discs[0], error);
    if (!program->volume || !describe_dol(program, error))
        return false;
    program->info = (ConsoleInfo){
        .console = disc->is_wii ? "wii" : "gamecube",
        .format = disc->container,
        .program_hash = program->executable.entry ? hash_program(&program->executable)
                                                  : XXH3_64bits(disc->header, sizeof disc->header)};
    snprintf(program->info.id, sizeof program->info.id, "%s", disc->id);
    program->executable.is_wii = disc->is_wii;
    return true;
}

void game_close_program(GameProgram *program) {
    executable_free(&program->executable);
    disc_volume_close(program->volume);
    file_free(&program->dol);
    n64_rom_free(&program->rom);
}
