#include "formats/state_file.h"

#include "base/file.h"
#include "base/state.h"
#include "formats/format.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum {
    AT_VERSION = 8,
    AT_CHECKSUM = 12, /* Of all that follows it. */
    AT_CONSOLE = 20,
    AT_ID = 36,
    AT_PACKED_SIZE = 68,
    AT_SIZE = 72,
    HEADER_SIZE = 76,
    LEVEL = 1, /* The game waits for this. */
};

static const char magic[AT_VERSION] = "FERRYSAV";

static uint64_t checksum(Bytes file) {
    return XXH3_64bits_withSeed(file.data + AT_CONSOLE, file.size - AT_CONSOLE,
                                load_be32(file.data + AT_VERSION));
}

Bytes state_file_pack(const StateFile *state) {
    size_t room = ZSTD_compressBound(state->records.size);
    uint8_t *data = alloc_zeroed(HEADER_SIZE + room, 1);
    size_t size =
        ZSTD_compress(data + HEADER_SIZE, room, state->records.data, state->records.size, LEVEL);
    assert(!ZSTD_isError(size));
    memcpy(data, magic, sizeof magic);
    store_be32(data + AT_VERSION, state->version);
    memcpy(data + AT_CONSOLE, state->console, sizeof state->console);
    memcpy(data + AT_ID, state->id, sizeof state->id);
    store_be32(data + AT_PACKED_SIZE, size);
    store_be32(data + AT_SIZE, state->records.size);
    Bytes file = {data, HEADER_SIZE + size};
    store_be64(data + AT_CHECKSUM, checksum(file));
    return file;
}

static bool check_header(Bytes file, Error *error) {
    if (file.size < sizeof magic || memcmp(file.data, magic, sizeof magic) != 0)
        return error_set(error, ERROR_FOREIGN, "not one of ferry's save states: the file is %s",
                         format_description(format_identify(file)));
    if (file.size < HEADER_SIZE)
        return error_set(error, ERROR_DAMAGED, "the state is cut short in its header");
    uint32_t version = load_be32(file.data + AT_VERSION);
    if (version > STATE_VERSION)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the state has version %u, and this ferry reads up to %d; use a later one",
                         version, STATE_VERSION);
    size_t size = HEADER_SIZE + (size_t)load_be32(file.data + AT_PACKED_SIZE);
    if (file.size != size)
        return error_set(error, ERROR_DAMAGED, "the state is %s: it has %zu bytes, not %zu",
                         file.size < size ? "cut short" : "damaged", file.size, size);
    if (load_be64(file.data + AT_CHECKSUM) != checksum(file))
        return error_set(error, ERROR_DAMAGED, "the state is damaged: its checksum is wrong");
    if (!version || load_be32(file.data + AT_SIZE) > STATE_FILE_LIMIT)
        return error_set(error, ERROR_DAMAGED, "the state is damaged: its header is impossible");
    return true;
}

/* These go into messages. */
static void read_word(char *word, size_t size, const uint8_t *bytes) {
    for (size_t i = 0; i + 1 < size && bytes[i]; i++)
        word[i] = isgraph(bytes[i]) ? (char)bytes[i] : '?';
}

bool state_file_unpack(Bytes file, StateFile *state, Error *error) {
    if (!check_header(file, error))
        return false;
    size_t size = load_be32(file.data + AT_SIZE);
    uint8_t *records = alloc_resize(NULL, size + 1, 1);
    records[size] = 0;
    if (ZSTD_decompress(records, size, file.data + HEADER_SIZE, file.size - HEADER_SIZE) != size) {
        free(records);
        return error_set(error, ERROR_DAMAGED, "the state is damaged: it does not unpack");
    }
    *state = (StateFile){load_be32(file.data + AT_VERSION), .records = {records, size}};
    read_word(state->console, sizeof state->console, file.data + AT_CONSOLE);
    read_word(state->id, sizeof state->id, file.data + AT_ID);
    return true;
}

bool state_file_read(const char *path, StateFile *state, Error *error) {
    Bytes file;
    if (!file_read(path, STATE_FILE_LIMIT, &file, error))
        return false;
    bool done = state_file_unpack(file, state, error) || error_prefix(error, path);
    file_free(&file);
    return done;
}
