#include "base/file.h"
#include "formats/format.h"
#include "formats/states/internal.h"

#include <nettle/sha2.h>
#include <stdio.h>

static const SnapshotReader *const readers[] = {
    &snapshot_ferry, &snapshot_mednafen, &snapshot_mupen, &snapshot_redux, &snapshot_dolphin};

static const SnapshotReader *find_reader(Bytes head) {
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        if (readers[i]->recognise(head))
            return readers[i];
    return NULL;
}

bool snapshot_recognise(const char *path) {
    Format format;
    FILE *stream = format_identify_path(path, &format) ? fopen(path, "re") : NULL;
    if (!stream)
        return false;
    uint8_t start[4096], inside[FORMAT_HEAD_SIZE];
    Bytes head = {start, fread(start, 1, sizeof start, stream)};
    fclose(stream);
    return format == FORMAT_STATE ||
           (format == FORMAT_UNKNOWN && (snapshot_is_retroarch(head) ||
                                         find_reader(snapshot_peek(head, inside, sizeof inside))));
}

/* For the readers */

uint64_t snapshot_number(Bytes bytes, size_t offset, unsigned width) {
    Reader reader = reader_at(bytes, offset);
    return bytes_number(reader_bytes(&reader, width), true);
}

void snapshot_set_text(char *text, size_t size, Bytes from) {
    size_t length = 0;
    for (; length + 1 < size && length < from.size && from.data[length]; length++)
        text[length] =
            from.data[length] >= ' ' && from.data[length] < 0x7F ? (char)from.data[length] : '?';
    text[length] = 0;
}

uint8_t *snapshot_room(uint64_t size, size_t packed, unsigned ratio, Error *error) {
    if (size && size <= SNAPSHOT_LIMIT && size / ratio <= packed)
        return alloc_resize(NULL, size, 1);
    snapshot_damaged(error, "it is cut short, or gives a wrong size");
    return NULL;
}

void snapshot_keep(Snapshot *snapshot, uint8_t *unpacked) {
    free(snapshot->unpacked);
    snapshot->unpacked = unpacked;
}

void snapshot_add_register(Snapshot *snapshot, const char *name, uint64_t value) {
    SnapshotRegister added = {.value = value};
    snprintf(added.name, sizeof added.name, "%s", name);
    array_push(&snapshot->registers, added);
}

void snapshot_add_general(Snapshot *snapshot, Bytes numbers, unsigned width) {
    for (unsigned i = 0; i < 32 && (i + 1) * width <= numbers.size; i++) {
        char name[8];
        snprintf(name, sizeof name, "r%u", i);
        snapshot_add_register(snapshot, name, snapshot_number(numbers, i * width, width));
    }
}

void snapshot_map_page(Snapshot *snapshot, uint32_t address, uint32_t size, uint32_t physical) {
    bool is_direct = address >> 30 == 2;
    if (!is_direct && !((address | size | physical) & 3) && physical < snapshot->ram.size)
        array_push(&snapshot->banks, (SnapshotBank){address,
                                                    {snapshot->ram.data + physical,
                                                     MIN(size, snapshot->ram.size - physical)}});
}

/* Opening */

/* Where each console's programs find its memories. */
static void add_banks(Snapshot *snapshot) {
    static const struct {
        uint32_t windows[3], mirrors, scratchpad[3];
        unsigned count;
    } maps[] = {
        [SNAPSHOT_PS1] = {{0x80000000, 0xA0000000, 0}, 4, {0x1F800000, 0x9F800000, 0x1F800000}, 3},
        [SNAPSHOT_N64] = {{0x80000000, 0xA0000000}, 1, {0x84000000, 0xA4000000}, 2},
        [SNAPSHOT_GAMECUBE] = {{0x80000000, 0xC0000000}, 1, {0xE0000000, 0xE0000000}, 2},
        [SNAPSHOT_WII] = {{0x80000000, 0xC0000000}, 1, {0xE0000000, 0xE0000000}, 2},
    };
    enum { SECOND_BANK = 0x10000000 };
    __auto_type map = &maps[snapshot->console];
    for (unsigned i = 0; i < map->count; i++) {
        for (unsigned mirror = 0; mirror < map->mirrors; mirror++)
            array_push(
                &snapshot->banks,
                (SnapshotBank){map->windows[i] + mirror * snapshot->ram.size, snapshot->ram});
        array_push(&snapshot->banks, (SnapshotBank){map->windows[i] + SECOND_BANK, snapshot->ram2});
        array_push(&snapshot->banks, (SnapshotBank){map->scratchpad[i], snapshot->scratchpad});
    }
}

bool snapshot_parse(Bytes file, Snapshot *snapshot, Error *error) {
    *snapshot = (Snapshot){0};
    if (!snapshot_unwrap(&file, snapshot, error))
        return false;
    const SnapshotReader *reader = find_reader(file);
    if (!reader)
        return error_set(error, ERROR_FOREIGN,
                         "%s save state of Mednafen, PCSX-Redux, Mupen64Plus, Dolphin or ferry",
                         snapshot->is_wrapped ? "a state of RetroArch's that holds no" : "not a");
    snapshot->emulator = reader->emulator;
    if (!reader->parse(file, snapshot, error))
        return false;
    add_banks(snapshot);
    return true;
}

bool snapshot_open(const char *path, Snapshot *snapshot, Error *error) {
    Bytes file;
    *snapshot = (Snapshot){0};
    if (!file_read(path, SNAPSHOT_LIMIT, &file, error))
        return false;
    bool done = snapshot_parse(file, snapshot, error) || error_prefix(error, path);
    snapshot->file = file;
    return done;
}

void snapshot_close(Snapshot *snapshot) {
    free(snapshot->banks.items);
    free(snapshot->registers.items);
    free(snapshot->unpacked);
    file_free(&snapshot->file);
    *snapshot = (Snapshot){0};
}

void snapshot_fingerprint(Bytes file, char text[SNAPSHOT_FINGERPRINT_SIZE]) {
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, file.size, file.data);
    sha256_digest(&hash, sizeof digest, digest);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(text + 2 * i, 3, "%02x", digest[i]);
}

const char *snapshot_console_name(SnapshotConsole console) {
    return (const char *[]){"ps1", "n64", "gamecube", "wii"}[console];
}

/* Memory */

static void copy_out(const Snapshot *snapshot, Bytes memory, size_t at, size_t size, uint8_t *to) {
    if (snapshot->swaps_words)
        for (size_t i = 0; i < size; i++)
            to[i] = memory.data[(at + i) ^ 3];
    else if (size)
        memcpy(to, memory.data + at, size);
}

static const SnapshotBank *find_bank(const Snapshot *snapshot, uint32_t address) {
    array_each(bank, &snapshot->banks) {
        if (address - bank->address < bank->bytes.size)
            return bank;
    }
    return NULL;
}

bool snapshot_read(const Snapshot *snapshot, uint32_t address, size_t size, uint8_t *bytes) {
    while (size) {
        const SnapshotBank *bank = find_bank(snapshot, address);
        if (!bank)
            return false;
        size_t at = address - bank->address, part = MIN(size, bank->bytes.size - at);
        copy_out(snapshot, bank->bytes, at, part, bytes);
        address += part, bytes += part, size -= part;
    }
    return true;
}

Bytes snapshot_copy(const Snapshot *snapshot, Bytes memory) {
    uint8_t *copy = alloc_zeroed(memory.size + 1, 1);
    copy_out(snapshot, memory, 0, memory.size, copy);
    return (Bytes){copy, memory.size};
}
