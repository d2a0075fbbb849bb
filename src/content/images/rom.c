/* Nintendo 64 ROMs with DragonFS. The file system starts where it did, since a program may know the
 * address. What follows it moves only if it must, and if libdragon's table of contents names it. */
#include "base/file.h"
#include "content/images/files.h"
#include "content/images/image.h"
#include "formats/archives/dragonfs.h"

enum { CHECKSUM = 0x10, CHECKED_END = N64_ROM_PROGRAM + N64_ROM_PROGRAM_SIZE };
enum { ROM_STEP = 16 << 10, FILE_ALIGNMENT = 256, FILE_SYSTEM_ALIGNMENT = 0x1000 };
enum { TOC_HEADER_SIZE = 16, TOC_SIZE = 1024, TOC_ENTRY_SIZE = 64, TOC_SEARCHED = 1024 };

typedef struct Toc {
    uint8_t *header; /* NULL if the ROM has none. */
    size_t count;
    bool has_sizes; /* The newer kind has one after each offset. */
} Toc;

static Toc find_toc(const ByteBuffer *rom) {
    for (size_t i = 0, at = N64_ROM_PROGRAM; i < TOC_SEARCHED && at + TOC_SIZE <= rom->count;
         i++, at += TOC_HEADER_SIZE) {
        uint8_t *header = rom->items + at;
        Toc toc = {header, load_be16(header + 14), load_be16(header + 12) != 0};
        if (!memcmp(header, "TOC0", 4) && toc.count < TOC_SIZE / TOC_ENTRY_SIZE &&
            load_be16(header + (toc.has_sizes ? 12 : 10)) == TOC_ENTRY_SIZE)
            return toc;
    }
    return (Toc){0};
}

static uint8_t *toc_entry(Toc toc, size_t index) {
    return toc.header + TOC_HEADER_SIZE + index * TOC_ENTRY_SIZE;
}

static void toc_add(Toc toc, size_t offset, const char *name) {
    if (!toc.header || toc.count + 1 >= TOC_SIZE / TOC_ENTRY_SIZE)
        return;
    store_be32(toc_entry(toc, toc.count), offset);
    memcpy(toc_entry(toc, toc.count) + (toc.has_sizes ? 8 : 4), name, strlen(name) + 1);
    store_be16(toc.header + 14, toc.count + 1);
}

void image_start_rom(ByteBuffer *rom, Bytes program) {
    buffer_align(rom, TOC_HEADER_SIZE);
    size_t at = rom->count;
    uint8_t *header = buffer_extend(rom, TOC_SIZE);
    store_be32(header, load_be32("TOC0"));
    store_be32(header + 4, TOC_SIZE);
    store_be32(header + 8, TOC_ENTRY_SIZE);
    buffer_align(rom, FILE_ALIGNMENT);
    toc_add((Toc){.header = rom->items + at}, rom->count, "program.elf");
    buffer_append(rom, program.data, program.size);
}

/* Where the last file ends, or the index that comes after the files. */
static size_t file_system_end(const Image *image, Bytes rom) {
    enum { PATH_BITS = 20 };
    uint64_t start = image->file_system, size = 0;
    array_each(member, &image->files.members) size = MAX(size, member->place + member->bytes.size);
    if (strcmp(image->files.root, "2.0") != 0) {
        Reader mark = reader_at(rom, start + (strcmp(image->files.root, "2.1") ? 252 : 8));
        Reader index = reader_at(rom, start + reader_be32(&mark));
        uint64_t count = reader_be32(&index), paths = reader_be32(&index);
        while (count-- && !index.overrun) {
            uint32_t path = (uint32_t)reader_be64(&index);
            reader_be64(&index);
            size = MAX(size, paths + (path & ((1 << PATH_BITS) - 1)) + (path >> PATH_BITS));
        }
    }
    return MIN(start + size, rom.size);
}

/* What follows the file system, padding left out. It can move if the table names its start. */
static Bytes find_tail(const Image *image, const ByteBuffer *rom, bool *can_move) {
    size_t start = image->file_system ? file_system_end(image, buffer_bytes(rom)) : rom->count;
    size_t end = rom->count, named = rom->count;
    Toc toc = find_toc(rom);
    for (size_t i = 0; image->file_system && i < toc.count; i++)
        if (load_be32(toc_entry(toc, i)) > image->file_system)
            named = MIN(named, load_be32(toc_entry(toc, i)));
    while (start < named && (rom->items[start] == 0 || rom->items[start] == 0xFF))
        start++;
    *can_move = start >= named;
    start = *can_move ? named : start & ~(size_t)7;
    return (Bytes){rom->items + start, end - start};
}

static void update_toc(Toc toc, size_t start, size_t size, size_t shift) {
    for (size_t i = 0; i < toc.count; i++) {
        uint8_t *entry = toc_entry(toc, i);
        if (load_be32(entry) == start && toc.has_sizes)
            store_be32(entry + 4, size);
        if (load_be32(entry) > start)
            store_be32(entry, load_be32(entry) + shift);
    }
}

static bool too_large(uint64_t size, Error *error) {
    return error_set(error, ERROR_UNSUPPORTED,
                     "the ROM would have %.1f MiB, and a cartridge holds 64 MiB",
                     (double)size / 0x1p20);
}

/* libdragon looks at the end of the checked megabyte where there is no table. */
static bool splice(const Image *image, ByteBuffer *rom, Bytes file_system, Error *error) {
    size_t start = image->file_system;
    if (!start)
        start = MAX(round_up(rom->count, FILE_SYSTEM_ALIGNMENT), (size_t)CHECKED_END);
    bool can_move;
    Bytes tail = find_tail(image, rom, &can_move);
    size_t old_end = rom->count - tail.size, end = start + file_system.size;
    size_t shift = end > old_end ? round_up(end - old_end, FILE_ALIGNMENT) : 0;
    size_t size = shift ? round_up(rom->count + shift, ROM_STEP) : rom->count;
    if (size > IMAGE_ROM_LIMIT)
        return too_large(size, error);
    if (shift && !can_move)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the files need %zu bytes more, and data that cannot move follows them",
                         end - old_end);
    if (start < CHECKED_END && image->rom.lockout != N64_CIC_OTHER &&
        image->rom.lockout != N64_CIC_6102)
        return error_set(error, ERROR_UNSUPPORTED, "ferry cannot make the %s's checksum",
                         n64_lockout_name(image->rom.lockout));
    buffer_extend(rom, size - rom->count);
    memmove(rom->items + old_end + shift, rom->items + old_end, tail.size);
    memset(rom->items + start, 0, old_end + shift - start);
    memcpy(rom->items + start, file_system.data, file_system.size);
    if (!image->file_system)
        toc_add(find_toc(rom), start, "content.dfs");
    update_toc(find_toc(rom), start, file_system.size, image->file_system ? shift : 0);
    return true;
}

static bool build_file_system(const Image *image, const Listing *files, Bytes *built,
                              Error *error) {
    uint64_t size = image->file_system;
    array_each(member, &files->members) size += member->bytes.size;
    if (size > IMAGE_ROM_LIMIT)
        return too_large(size, error);
    Listing loaded = {0};
    AssetTarget target = {asset_memory_stream(built), .options.encoding = image->files.root};
    bool done = files_graft(&loaded, files, "", error) && listing_load_all(&loaded, error) &&
                asset_dragonfs.build(&loaded, &target, error);
    listing_close(&loaded);
    return stage_close(target.stream, "the file system", done, error);
}

/* Parsing a ROM mends its checksum. */
static bool write_rom(const Image *image, const Listing *files, FILE *stream, Error *error) {
    ByteBuffer rom = {0};
    Bytes file_system = {0};
    N64Rom mended = {0};
    buffer_append(&rom, image->rom.bytes.data, round_up(image->asset->bytes.size, 4));
    bool done = build_file_system(image, files, &file_system, error) &&
                splice(image, &rom, file_system, error) &&
                n64_rom_parse(buffer_bytes(&rom), &mended, error);
    if (done) {
        memcpy(rom.items + CHECKSUM, mended.bytes.data + CHECKSUM, 8);
        if (strcmp(image->rom.order, "z64") != 0)
            n64_reverse_groups(rom.items, rom.count, strcmp(image->rom.order, "v64") ? 4 : 2);
        asset_put(stream, buffer_bytes(&rom));
    }
    n64_rom_free(&mended);
    file_free(&file_system);
    free(rom.items);
    return done;
}

bool image_open_rom(Image *image, Error *error) {
    image->console = "n64";
    image->write = write_rom;
    if (image->asset->bytes.size > IMAGE_ROM_LIMIT)
        return too_large(image->asset->bytes.size, error);
    if (!n64_rom_parse(image->asset->bytes, &image->rom, error))
        return false;
    const uint8_t *start = dragonfs_find(image->rom.bytes);
    if (!start)
        return true;
    image->file_system = start - image->rom.bytes.data;
    if (!listing_open(image->asset, &image->files, error))
        return false;
    if (image->file_system < N64_ROM_PROGRAM || strcmp(image->files.root, "1.0") == 0)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its DragonFS is of version 1.0, or lies in its boot code");
    return true;
}
