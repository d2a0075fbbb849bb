#include "starter/starter.h"

#include "base/alloc.h"
#include "base/stage.h"

#include <libgen.h>
#include <string.h>
#include <xxhash.h>

enum { LONGEST_TITLE = 63 };

#define STARTER_FILE(symbol, name)                                                                 \
    extern const char(symbol)[];                                                                   \
    extern const size_t symbol##_size;
#include "files.inc"
#undef STARTER_FILE

static const struct {
    const char *name, *data;
    const size_t *size;
} files[] = {
#define STARTER_FILE(symbol, name) {name, symbol, &symbol##_size},
#include "files.inc"
};

/* Consoles show only ASCII, so any other letter becomes one underscore. */
static void put_title(const char *name, FILE *stream) {
    for (int length = 0; *name && length < LONGEST_TITLE; name++) {
        if (((uint8_t)*name & 0xC0) == 0x80 && length)
            continue;
        if (strchr("\\\"$", *name))
            fputc('\\', stream);
        fputc(*name >= ' ' && *name <= '~' ? *name : '_', stream);
        length++;
    }
}

static void put_filled(const char *text, const char *name, FILE *stream) {
    const char *title = strstr(text, "@TITLE@"), *id = strstr(text, "@ID@");
    const char *between = title + strlen("@TITLE@");
    uint64_t hash = XXH3_64bits(name, strlen(name));
    fprintf(stream, "%.*s", (int)(title - text), text);
    put_title(name, stream);
    fprintf(stream, "%.*sG%c%cE%s", (int)(id - between), between, 'A' + (int)(hash % 26),
            'A' + (int)(hash / 26 % 26), id + strlen("@ID@"));
}

static bool write_files(const Stage *stage, const char *name, Error *error) {
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(files); i++) {
        FILE *stream = stage_open(stage, files[i].name, error);
        if (stream && strcmp(files[i].name, "CMakeLists.txt") == 0)
            put_filled(files[i].data, name, stream);
        else if (stream)
            fwrite(files[i].data, 1, *files[i].size, stream);
        done = stage_close(stream, files[i].name, true, error);
    }
    return done;
}

/* By which the project finds the kit. */
static bool write_own_folder(const Stage *stage, Error *error) {
    char *own = realpath("/proc/self/exe", NULL);
    if (!own)
        return error_from_errno(error, "/proc/self/exe");
    char *slash = strrchr(own, '/');
    *slash = '\n';
    bool done = stage_write(stage, "ferry.path", (Bytes){(uint8_t *)own, slash + 1 - own}, error);
    free(own);
    return done;
}

bool starter_create(const char *folder, Error *error) {
    Stage stage = {0};
    bool done = stage_begin_whole(&stage, folder, error);
    char *whole = realpath(folder, NULL) ?: alloc_printf("%s", folder);
    const char *name = basename(whole);
    done = done && write_files(&stage, *name == '/' ? "Game" : name, error) &&
           write_own_folder(&stage, error) && stage_commit(&stage, false, error);
    free(whole);
    stage_end(&stage);
    return done;
}
