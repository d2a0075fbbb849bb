#include "player/port.h"

#include "base/file.h"
#include "formats/symbols.h"

#include <unistd.h>

enum { INI_LIMIT = 1 << 20, SYMBOLS_LIMIT = 256 << 20 };

typedef struct Symbols {
    const char *ini, *game;
    Bytes built_in;
    char *path;
    Bytes file;
} Symbols;

static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

static char *with_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path + folder_length(path), '.');
    return alloc_printf("%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path, ending);
}

/* With no file named, they are those of the ELF file beside the game, which may be the game. */
static bool find_symbol(void *context, const char *file, const char *name, uint32_t *address,
                        Error *error) {
    Symbols *symbols = context;
    if (!*file && !symbols->game)
        return symbols_find(symbols->built_in, "the demo", name, address, error);
    if (!symbols->path) {
        symbols->path = *file
                            ? alloc_printf("%.*s%s", *file == '/' ? 0 : folder_length(symbols->ini),
                                           symbols->ini, file)
                            : with_ending(symbols->game, ".elf");
        if (!*file && access(symbols->path, F_OK) != 0)
            return error_set(error, ERROR_DAMAGED,
                             "%s is a symbol, so name an ELF file or a list with symbols = FILE",
                             name);
        if (!file_read(symbols->path, SYMBOLS_LIMIT, &symbols->file, error))
            return false;
    }
    return symbols_find(symbols->file, symbols->path, name, address, error);
}

static char *find_ini(const char *game) {
    char *own = with_ending(game, ".port.ini");
    char *shared = alloc_printf("%.*sport.ini", folder_length(game), game);
    const char *found = !access(own, F_OK) ? own : !access(shared, F_OK) ? shared : NULL;
    char *path = found ? alloc_printf("%s", found) : NULL;
    free(own);
    free(shared);
    return path;
}

bool port_load_profile(VrProfile *profile, const char *chosen, const char *game, PortFiles built_in,
                       Error *error) {
    profile->rules.ignores_marks = !strcmp(chosen, "none");
    if (profile->rules.ignores_marks)
        return true;
    char *path = *chosen ? alloc_printf("%s", chosen) : game ? find_ini(game) : NULL;
    Symbols symbols = {path ? path : "port.ini", game, .built_in = built_in.symbols};
    Bytes text = {0};
    bool done = (!path || file_read(path, INI_LIMIT, &text, error)) &&
                vr_profile_parse(profile, path || game ? text : built_in.ini, symbols.ini,
                                 find_symbol, &symbols, error);
    file_free(&text);
    file_free(&symbols.file);
    free(symbols.path);
    free(path);
    return done;
}

/* Every console's games see RAM at 0x80000000 and its mirrors. */
uint8_t *port_memory(void *machine, uint32_t address, uint32_t size) {
    enum { PHYSICAL = 0x1FFFFFFF };
    return address >> 31 ? machine_ram(machine, address & PHYSICAL, size) : NULL;
}
