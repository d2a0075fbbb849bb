#include "port/port.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "console/game.h"
#include "port/library.h"

#include <unistd.h>

typedef struct Opening {
    Port *port;
    const PortRequest *request;
    Manifest manifest;
    const ManifestPart *game; /* NULL without a port. */
    Error *error;
} Opening;

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static char *with_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path + folder_length(path), '.');
    return alloc_printf("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, ending);
}

bool port_recognise(const char *path) {
    return file_is_in(path, MANIFEST_NAME) && !disc_recognise(path);
}

/* The image */

/* A terminal quotes a file that is dropped on it. */
static char *ask_for_image(const char *name) {
    char *line = NULL, *path = NULL;
    size_t size;
    fprintf(stderr, "Where is your copy of %s? Type its path, or drop it here: ", name);
    if (getline(&line, &size, stdin) > 0) {
        for (size_t length = strlen(line); length && strchr(" \r\n", line[length - 1]);)
            line[--length] = 0;
        path = *line ? text_unquoted(line) : NULL;
    }
    free(line);
    return path;
}

static bool find_image(Opening *opening) {
    const PortRequest *request = opening->request;
    Manifest *manifest = &opening->manifest;
    Port *port = opening->port;
    if (!manifest_load(manifest, request->path, opening->error))
        return false;
    port->name = alloc_printf("%s", manifest->name ? manifest->name : basename(manifest->folder));
    port->image =
        request->image ? alloc_printf("%s", request->image) : library_find_image(manifest);
    if (!port->image && request->ask)
        port->image = request->ask(manifest, port->name);
    else if (!port->image && request->may_ask)
        port->image = ask_for_image(port->name);
    if (!port->image)
        return error_set(opening->error, ERROR_USAGE,
                         "%s needs your own copy of its game; name that once, with --image FILE",
                         port->name);
    opening->game = library_check_image(manifest, port->image, opening->error);
    return opening->game;
}

static bool open_game(Opening *opening) {
    const PortRequest *request = opening->request;
    Port *port = opening->port;
    if (request->source) {
        port->name = alloc_printf("%s", request->source->label.title);
        port->image = request->path ? alloc_printf("%s", request->path) : NULL;
        port->game.source = request->source;
        return !port->image || console_add_disc(port->image, &port->game, opening->error);
    }
    if (request->path && port_recognise(request->path))
        return find_image(opening) && console_open(port->image, &port->game, opening->error);
    if (request->image || request->trusts)
        return error_set(opening->error, ERROR_USAGE,
                         "--%s is for a port, a folder with a port.ini",
                         request->image ? "image" : "trust");
    port->name = alloc_printf("%s", request->path ? basename(request->path) : "Demo");
    if (!request->path) {
        port->game.program = bytes_copy(request->program);
        return true;
    }
    port->image = alloc_printf("%s", request->path);
    return console_open(port->image, &port->game, opening->error);
}

/* What is wrong with a program is said when it is loaded. */
static bool identify(const Opening *opening) {
    const PortRequest *request = opening->request;
    GameProgram program = {0};
    Error ignored;
    bool done = !request->identified ||
                !game_open_program(opening->port->game, &program, &ignored) ||
                request->identified(request->context, &program.info, opening->error);
    game_close_program(&program);
    return done;
}

/* Symbols */

static bool load_each(Symbols *symbols, const char *const *paths, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++)
        if (!symbols_load(symbols, paths[i], error))
            return false;
    return true;
}

/* With none named, they are those of the ELF file beside the game, which may be the game. */
static bool load_symbols(const Opening *opening) {
    const PortRequest *request = opening->request;
    const ManifestWords *own = opening->game ? &opening->game->symbols : &(ManifestWords){0};
    Port *port = opening->port;
    if (request->source)
        return symbols_load_own(&port->symbols, opening->error);
    if (own->count || request->symbols.count)
        return load_each(&port->symbols, own->items, own->count, opening->error) &&
               load_each(&port->symbols, request->symbols.items, request->symbols.count,
                         opening->error);
    if (!port->image)
        return symbols_parse(&port->symbols, request->symbol_list, "the demo", opening->error);
    char *elf = with_ending(port->image, ".elf");
    Error absent;
    if (!symbols_load(&port->symbols, elf, &absent))
        log_debug("no symbols: %s", absent.message);
    free(elf);
    return true;
}

bool port_symbol(void *symbols, const char *file, const char *name, uint32_t *address,
                 Error *error) {
    (void)file;
    return symbols_find(symbols, name, address, error);
}

/* The VR profile */

typedef struct ProfileSymbols {
    const char *ini;
    const Symbols *of_game;
    Symbols own;
} ProfileSymbols;

static bool find_for_profile(void *context, const char *file, const char *name, uint32_t *address,
                             Error *error) {
    ProfileSymbols *symbols = context;
    if (*file && !symbols->own.origin) {
        char *path = alloc_printf("%.*s%s", *file == '/' ? 0 : folder_length(symbols->ini),
                                  symbols->ini, file);
        bool loaded = symbols_load(&symbols->own, path, error);
        free(path);
        if (!loaded)
            return false;
    }
    return symbols_find(*file ? &symbols->own : symbols->of_game, name, address, error);
}

char *port_find_profile(const char *game) {
    char *own = with_ending(game, "." MANIFEST_NAME);
    char *shared = alloc_printf("%.*s" MANIFEST_NAME, folder_length(game), game);
    const char *found = !access(own, F_OK) ? own : !access(shared, F_OK) ? shared : NULL;
    char *path = found ? alloc_printf("%s", found) : NULL;
    free(own);
    free(shared);
    return path;
}

static bool load_profile(const Opening *opening) {
    Port *port = opening->port;
    const char *chosen = opening->request->profile;
    port->profile.rules.ignores_marks = chosen && !strcmp(chosen, "none");
    if (port->profile.rules.ignores_marks)
        return true;
    chosen = chosen && *chosen ? chosen : opening->manifest.path;
    bool is_built_in = !port->image || port->game.source;
    char *path = chosen        ? alloc_printf("%s", chosen)
                 : is_built_in ? NULL
                               : port_find_profile(port->image);
    ProfileSymbols symbols = {path ? path : MANIFEST_NAME, .of_game = &port->symbols};
    Bytes text = {0};
    bool done =
        (!path || file_read(path, MANIFEST_SIZE_LIMIT, &text, opening->error)) &&
        vr_profile_parse(&port->profile, path || !is_built_in ? text : opening->request->ini,
                         symbols.ini, find_for_profile, &symbols, opening->error);
    for (size_t i = 0; i < VR_PLACES; i++)
        port->profile.places[i].is_little = port->symbols.are_own;
    file_free(&text);
    symbols_free(&symbols.own);
    free(path);
    return done;
}

/* Patches and mods */

static bool is_on(const Opening *opening, const ManifestPart *part, PartKind kind) {
    if (part->kind != kind)
        return false;
    const ModSwitch *set = mod_switch_find(&opening->request->switches, part->name, NULL);
    return (set ? set->on : !part->is_off) && manifest_part_is_for(part, opening->game);
}

static bool choose_patches(const Opening *opening) {
    array_each(part, &opening->manifest.parts) {
        if (!is_on(opening, part, PART_PATCH))
            continue;
        if (access(part->path, R_OK) != 0)
            return error_from_errno(opening->error, part->path);
        if (opening->request->trusts && !library_choose_patch(part->path, opening->error))
            return false;
        if (opening->request->is_built || library_is_chosen(part->path))
            array_push(&opening->port->patches, alloc_printf("%s", part->path));
        else
            log_notice("%s is left out: a patch can do all that you can on this computer, so add "
                       "--trust once if you trust its author",
                       part->path);
    }
    return true;
}

static bool apply_mods(const Opening *opening) {
    const PortRequest *request = opening->request;
    Port *port = opening->port;
    ARRAY(Mod) mods = {0};
    array_each(part, &opening->manifest.parts) {
        if (is_on(opening, part, PART_MOD))
            array_push(&mods, (Mod){part->name, part->path, part->target, part->switches});
    }
    array_each(path, &request->mods) array_push(&mods, (Mod){.name = *path, .path = *path});
    port->mods = mods_apply(mods.items, mods.count, &request->switches, port->image,
                            request->cannot_wait, &port->game, opening->error);
    free(mods.items);
    return port->mods;
}

static bool add_discs(const Opening *opening) {
    array_each(path, &opening->request->discs) {
        if (!console_add_disc(*path, &opening->port->game, opening->error))
            return false;
    }
    return true;
}

bool port_open(Port *port, const PortRequest *request, Error *error) {
    Opening opening = {port, request, .error = error};
    bool done = open_game(&opening) && identify(&opening) && load_symbols(&opening) &&
                load_profile(&opening) && choose_patches(&opening) && apply_mods(&opening) &&
                add_discs(&opening) &&
                mod_switches_check(&request->switches, "the game, with its mods,", error);
    manifest_free(&opening.manifest);
    return done;
}

void port_close(Port *port) {
    array_each(path, &port->patches) free(*path);
    free((void *)port->patches.items);
    mods_destroy(port->mods);
    vr_profile_release(&port->profile);
    symbols_free(&port->symbols);
    console_close(&port->game);
    free(port->name);
    free(port->image);
}

uint8_t *port_memory(void *machine, uint32_t address, uint32_t size) {
    return mods_ram(machine, address, size);
}
