/* The port in a standalone build: a copy of the author's, or one that is made for a bare game. */
#include "base/file.h"
#include "port/library.h"
#include "standalone/build.h"

#include <dirent.h>
#include <sys/stat.h>

enum { DEEPEST = 32 };

/* Hidden files, builds and games stay behind. */
static bool stays_behind(const Stage *stage, const char *path, const Port *port) {
    ConsoleInfo info;
    Error error;
    return *basename(path) == '.' || package_recognise(path) ||
           file_is_within(path, stage->folder) || file_is_within(path, port->image) ||
           disc_recognise(path) ||
           (library_is_image_name(path) && library_identify(path, &info, &error) &&
            !strcmp(info.console, "n64"));
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool copy_tree(const Stage *stage, const char *from, const char *to, const Port *port,
                      unsigned depth, Error *error) {
    struct stat status;
    if (stat(from, &status))
        return error_from_errno(error, from);
    if (!S_ISDIR(status.st_mode))
        return !S_ISREG(status.st_mode) || standalone_copy(stage, from, to, error);
    if (depth == DEEPEST)
        return error_set(error, ERROR_UNSUPPORTED, "%s is more than %d folders deep", from,
                         DEEPEST);
    struct dirent **entries = NULL;
    int count = scandir(from, &entries, NULL, alphasort);
    bool done = count >= 0 || error_from_errno(error, from);
    for (int i = 0; i < count; i++) {
        char *path = alloc_printf("%s/%s", from, entries[i]->d_name);
        char *name = alloc_printf("%s/%s", to, entries[i]->d_name);
        if (done && !stays_behind(stage, path, port) && strcmp(name, PACKAGE_NATIVE) != 0)
            done = copy_tree(stage, path, name, port, depth + 1, error);
        free(name);
        free(path);
        free(entries[i]);
    }
    free((void *)entries);
    return done;
}

static bool write_symbols(const Stage *stage, const Symbols *symbols, Error *error) {
    static const char name[] = PACKAGE_PORT "/symbols.txt";
    FILE *file = stage_open(stage, name, error);
    array_each(symbol, &symbols->by_name) {
        if (file && !strpbrk(symbol->name, " \t=;#/\"'"))
            fprintf(file, "%s = 0x%08x; // type:%s size:0x%x\n", symbol->name, symbol->address,
                    symbol->kind == SYMBOL_DATA ? "object" : "function", symbol->size);
    }
    return stage_close(file, name, file, error);
}

/* It keeps the game's symbols, and the VR profile that lies beside it. */
static bool write_port(const Stage *stage, const Port *port, const ConsoleInfo *info,
                       Error *error) {
    static const char name[] = PACKAGE_PORT "/" MANIFEST_NAME;
    bool has_symbols = port->symbols.by_name.count;
    char *head = port_describe(port->image, info), *beside = port_find_profile(port->image);
    FILE *file = stage_open(stage, name, error);
    if (file)
        fprintf(file, "%s%s", head, has_symbols ? "symbols = symbols.txt\n" : "");
    bool done = stage_close(file, name, file, error) &&
                (!has_symbols || write_symbols(stage, &port->symbols, error)) &&
                (!beside || standalone_copy(stage, beside, PACKAGE_PROFILE, error));
    free(beside);
    free(head);
    return done;
}

bool standalone_add_port(const Stage *stage, const char *path, const Port *port, Error *error) {
    ConsoleInfo info; /* As it is before any mod. */
    if (!library_identify(port->image, &info, error))
        return false;
    char *program = alloc_printf(PACKAGE_PORT "/program.%s", info.format);
    bool is_program = !port->game.disc_count && strcmp(info.console, "n64") != 0;
    bool done = (port_recognise(path) ? copy_tree(stage, path, PACKAGE_PORT, port, 0, error)
                                      : write_port(stage, port, &info, error)) &&
                (!is_program || standalone_copy(stage, port->image, program, error));
    free(program);
    return done;
}
