/* A cartridge's header does not say how it saves, so it is given every kind of memory. Each gets a
 * file once the game has changed it. */
#include "base/file.h"
#include "base/log.h"
#include "console/n64/devices.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* Patched games keep their original's code, so the name has the ROM's hash too. */
static bool open_memory(N64 *n64, const char *folder, N64SaveKind kind, Error *error) {
    const N64SaveFormat *format = &n64_save_formats[kind];
    const char *code = n64->rom->code;
    SaveFile *file = &n64->saves[kind];
    char *name =
        alloc_printf("%s%s%016" PRIx64 ".%s", code, *code ? "-" : "", n64->rom->hash, format->name);
    bool opened = save_file_open(file, folder, name, format->size, error);
    free(name);
    if (!opened)
        return false;
    if (file->data && file->size != format->size)
        return error_set(error, ERROR_DAMAGED,
                         "%s: it has %zu bytes, not %zu; put its .bak file in its place, or move "
                         "it away to start anew",
                         file->path, file->size, format->size);
    if (!file->data)
        file->data = n64_save_create(kind);
    file->size = format->size;
    return true;
}

static const char *ending_of(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : path + strlen(path);
}

static bool read_foreign(const char *path, N64Saves *saves, Error *error) {
    Bytes file;
    if (!file_read(path, N64_FOREIGN_SAVE_LIMIT, &file, error))
        return false;
    bool done = n64_save_read_foreign(file, ending_of(path), saves, error);
    file_free(&file);
    return done || error_prefix(error, path);
}

/* Mupen64Plus keeps a game's memories under one name with several endings. */
static bool read_with_siblings(const char *path, N64Saves *saves, Error *error) {
    bool done = read_foreign(path, saves, error);
    for (N64SaveKind kind = 0; done && kind < N64_SAVE_KINDS; kind++) {
        char *sibling = alloc_printf("%.*s%s", (int)(ending_of(path) - path), path,
                                     n64_save_formats[kind].foreign);
        done = access(sibling, F_OK) != 0 || read_foreign(sibling, saves, error);
        free(sibling);
    }
    return done;
}

static bool import(N64 *n64, const char *path, Error *error) {
    N64Saves saves = {0};
    bool done = read_with_siblings(path, &saves, error);
    unsigned added = 0, kept = 0;
    for (N64SaveKind kind = 0; kind < N64_SAVE_KINDS; kind++) {
        SaveFile *file = &n64->saves[kind];
        if (saves.memories[kind] && file->is_stored) {
            kept++;
        } else if (saves.memories[kind] && done) {
            memcpy(file->data, saves.memories[kind], file->size);
            done = save_file_write(file, error);
            added++;
        }
        free(saves.memories[kind]);
    }
    if (done)
        log_notice("%s: memories imported: %u; left out, as ferry has a save of that kind: %u",
                   path, added, kept);
    return done;
}

/* Other emulators fill up the small chip's file with zeros or with ones. */
static bool holds_data(const SaveFile *file, size_t from) {
    return memcmp(file->data + from, file->data + from + 1, file->size - from - 1) != 0;
}

bool n64_saves_attach(N64 *n64, Error *error) {
    const ConsoleOptions *options = &n64->options;
    char *folder = options->saves_folder ? alloc_printf("%s/n64", options->saves_folder) : NULL;
    bool done = true;
    for (N64SaveKind kind = 0; done && kind < N64_SAVE_KINDS; kind++)
        done = open_memory(n64, folder, kind, error);
    free(folder);
    if (!done || (options->import_path && !import(n64, options->import_path, error)))
        return false;
    n64->state.large_eeprom =
        options->n64.eeprom_kilobits
            ? options->n64.eeprom_kilobits * 1024 > 8 * N64_SMALL_EEPROM_SIZE
            : n64->rom->large_eeprom || holds_data(&n64->saves[N64_EEPROM], N64_SMALL_EEPROM_SIZE);
    n64->state.flash.is_fitted =
        holds_data(&n64->saves[N64_FLASH], 0) && !holds_data(&n64->saves[N64_SRAM], 0);
    return true;
}

void n64_save_write(N64 *n64, N64SaveKind kind, uint32_t offset, const uint8_t *bytes,
                    size_t size) {
    SaveFile *file = &n64->saves[kind];
    size = offset < file->size ? MIN(size, file->size - offset) : 0;
    if (size && memcmp(file->data + offset, bytes, size) != 0) {
        memcpy(file->data + offset, bytes, size);
        save_file_changed(file);
    }
}

/* Loading never takes back a save: only a memory that holds none to lose is set. */
void n64_saves_state(N64 *n64, State *state) {
    for (N64SaveKind kind = 0; kind < N64_SAVE_KINDS; kind++) {
        SaveFile *file = &n64->saves[kind];
        const char *name = n64_save_formats[kind].name;
        Bytes then = state_bytes(state, name, (Bytes){file->data, file->size}, file->size);
        state_require(state, name, then.size == file->size);
        if (state_pass(state) == STATE_LOADING && !file->path && !file->was_changed)
            memcpy(file->data, then.data, then.size);
    }
}
