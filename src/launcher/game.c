#include "launcher/game.h"

#include "base/file.h"
#include "console/game.h"
#include "formats/asset.h"
#include "launcher/banner.h"
#include "port/library.h"
#include "port/port.h"
#include "present/settings.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

enum { BANNER_SIZE_LIMIT = 16 << 20, META_SIZE_LIMIT = 1 << 20 };

extern const char demo_banner[];
extern const size_t demo_banner_size;

/* The files that describe a game. */
typedef enum Companion { OWN_PICTURE, ICON, META, COMPANIONS } Companion;

static const char *ending_of(const char *path) {
    const char *dot = strrchr(basename(path), '.');
    return dot ? dot : path + strlen(path);
}

static bool is_archive_name(const char *name) {
    return !strcasecmp(ending_of(name), ".zip") || !strcasecmp(ending_of(name), ".7z");
}

bool game_is_file_name(const char *name) {
    return library_is_image_name(name) || is_archive_name(name) ||
           !strcasecmp(ending_of(name), ".wad");
}

bool game_is_folder(const char *path) {
    return disc_recognise(path) || file_is_in(path, MANIFEST_NAME);
}

/* Those of a folder lie in it. The Homebrew Channel keeps each program as boot.dol or boot.elf. */
static char *companion_path(const char *path, Companion which) {
    int stem = (int)(ending_of(path) - path), folder = (int)(basename(path) - path);
    const char *name = which == ICON ? "icon.png" : "meta.xml";
    if (which == OWN_PICTURE)
        return alloc_printf("%.*s.png", stem, path);
    return !strncasecmp(path + folder, "boot.", 5) ? alloc_printf("%.*s%s", folder, path, name)
                                                   : alloc_printf("%s/%s", path, name);
}

static uint64_t stamp_file(const char *path, uint64_t seed) {
    struct stat status = {0};
    stat(path, &status);
    const int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return XXH3_64bits_withSeed(facts, sizeof facts, seed);
}

uint64_t game_stamp(const char *path) {
    uint64_t stamp = stamp_file(path, 0);
    for (Companion which = 0; which < COMPANIONS; which++) {
        char *companion = companion_path(path, which);
        stamp = stamp_file(companion, stamp);
        free(companion);
    }
    return stamp | 1;
}

static void set(char **text, const char *value) {
    if (!*value)
        return;
    char *copy = alloc_printf("%s", value);
    free(*text);
    *text = copy;
}

static Game *create(const char *path) {
    Game *game = alloc_zeroed(1, sizeof *game);
    for (size_t i = 0; i < GAME_TEXTS; i++)
        game->texts[i] = alloc_printf("%s", i ? "" : path);
    return game;
}

static void take_info(Game *game, const ConsoleInfo *info) {
    set(&game->console, info->console);
    set(&game->id, info->id);
    game->program_hash = info->program_hash;
}

static void keep_picture(Game *game, Bytes png) {
    char *folder = file_home_path(FILE_HOME_CACHE, "launcher");
    char *path = alloc_printf("%s/%016" PRIx64 ".png", folder, XXH3_64bits(png.data, png.size));
    Error ignored;
    if (!access(path, F_OK) ||
        (file_make_folder(folder, &ignored) && file_write(path, png, &ignored)))
        set(&game->picture, path);
    free(path);
    free(folder);
}

static void take_banner(Game *game, Banner *banner) {
    set(&game->title, banner->title);
    set(&game->maker, banner->maker);
    if (banner->png.size)
        keep_picture(game, banner->png);
    banner_free(banner);
}

static void read_disc(Game *game, const GameProgram *program) {
    const DiscFile *file = disc_find_file(disc_volume_contents(program->volume), "opening.bnr");
    size_t size = file && !file->is_folder ? MIN(file->extent.size, BANNER_SIZE_LIMIT) : 0;
    uint8_t *bytes = alloc_zeroed(size + 1, 1);
    Banner banner = {0};
    Error ignored;
    if (size && disc_volume_read(program->volume, file->extent.offset, bytes, size, &ignored))
        banner_read_disc(&banner, (Bytes){bytes, size}, program->disc->region == DISC_REGION_JAPAN);
    free(bytes);
    set(&game->title, program->disc->title);
    take_banner(game, &banner);
    game->disc_number = program->disc->number + 1U;
    if (game->disc_number > 1) {
        char *title = alloc_printf("%s, disc %u", game->title, game->disc_number);
        set(&game->title, title);
        free(title);
    }
}

static bool read_image(Game *game, const char *path, Error *error) {
    ConsoleGame opened;
    GameProgram program = {0};
    bool done = console_open(path, &opened, error) && game_open_program(opened, &program, error);
    set(&game->image, path);
    if (done)
        take_info(game, &program.info);
    if (done && program.volume)
        read_disc(game, &program);
    game_close_program(&program);
    console_close(&opened);
    return done;
}

static bool read_port(Game *game, Error *error) {
    Manifest manifest = {0};
    bool done = manifest_load(&manifest, game->path, error);
    char *image = done ? library_find_image(&manifest) : NULL;
    game->is_port = true;
    game->lacks_image = !image;
    done = done && (!image || read_image(game, image, error));
    set(&game->title, manifest.name ? manifest.name : basename(game->path));
    free(image);
    manifest_free(&manifest);
    return done;
}

static void read_companions(Game *game) {
    for (Companion which = COMPANIONS; which--;) {
        char *path = companion_path(game->path, which);
        struct stat status;
        bool is_there = !stat(path, &status) && S_ISREG(status.st_mode);
        Banner banner = {0};
        Bytes text = {0};
        Error ignored;
        if (is_there && which != META)
            set(&game->picture, path);
        else if (is_there && file_read(path, META_SIZE_LIMIT, &text, &ignored))
            banner_read_meta(&banner, text);
        take_banner(game, &banner);
        file_free(&text);
        free(path);
    }
}

/* A ROM's header has only twenty capitals, so its file names it better. */
static char *name_by_path(const char *path) {
    const char *name = basename(path);
    if (strncasecmp(name, "boot.", 5) != 0 || name - path < 2)
        return asset_stem(name);
    char *folder = alloc_printf("%.*s", (int)(name - path - 1), path);
    char *title = alloc_printf("%s", basename(folder));
    free(folder);
    return title;
}

Game *game_read(const char *path) {
    Game *game = create(path);
    free(game->title);
    game->title = name_by_path(path);
    uint64_t stamp = game_stamp(path);
    struct stat status;
    Error error = {0};
    bool done = (!stat(path, &status) || error_from_errno(&error, path)) &&
                (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) ||
                 error_set(&error, ERROR_FOREIGN, "it is neither a file nor a folder")) &&
                (port_recognise(path) ? read_port(game, &error) : read_image(game, path, &error));
    size_t length = strlen(path);
    bool has_path = !strncmp(error.message, path, length) && error.message[length] == ':';
    if (done)
        read_companions(game);
    else
        set(&game->problem, error.message + (has_path ? length + 2 : 0));
    /* A folder's files, a key or a permission may change while the stamp does not. */
    if (done ? S_ISREG(status.st_mode) : error.kind != ERROR_SYSTEM && is_archive_name(path))
        game->stamp = stamp;
    return game;
}

Game *game_of_demo(Bytes program) {
    Game *game = create("");
    ConsoleInfo info;
    Error error;
    if (console_identify(program, &info, &error))
        take_info(game, &info);
    else
        set(&game->problem, error.message);
    set(&game->title, "Starhop");
    set(&game->maker, "the demo");
    keep_picture(game, (Bytes){(const uint8_t *)demo_banner, demo_banner_size});
    return game;
}

Game *game_copy(const Game *game) {
    Game *copy = alloc_zeroed(1, sizeof *copy);
    *copy = *game;
    for (size_t i = 0; i < GAME_TEXTS; i++)
        copy->texts[i] = alloc_printf("%s", game->texts[i]);
    return copy;
}

void game_destroy(Game *game) {
    for (size_t i = 0; game && i < GAME_TEXTS; i++)
        free(game->texts[i]);
    free(game);
}

const char *game_settings_id(const Game *game) {
    return *game->path ? game->id : SETTINGS_DEMO_ID;
}

char *game_detail(const Game *game) {
    if (game->lacks_image)
        return alloc_printf("Port · needs your copy of its game");
    const char *console = !strcmp(game->console, "n64")   ? "Nintendo 64"
                          : !strcmp(game->console, "wii") ? "Wii"
                                                          : "GameCube";
    bool has_code = strlen(game->id) <= DISC_ID_LENGTH;
    return alloc_printf("%s%s%s%s%s%s", console, game->is_port ? " port" : "",
                        has_code ? " · " : "", has_code ? game->id : "", *game->maker ? " · " : "",
                        game->maker);
}
