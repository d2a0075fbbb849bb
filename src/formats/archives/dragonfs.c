/* Sectors of 256 bytes. The first is a mark; each folder is a chain of entries, a sector each. */
#include "formats/archives/dragonfs.h"

#include "formats/format.h"
#include "formats/listing.h"
#include "formats/n64_rom.h"

enum { SECTOR = 256, NAME_SIZE = 244, SIZE_MASK = 0x0FFFFFFF, FOLDER = 1 << 28 };

/* Version 1 chains the sectors of a file, too, by a word at the start of each. */
enum { LINK_SIZE = 4, PAYLOAD = SECTOR - LINK_SIZE };

static const char mark[] = "\xFF\xFF\xFF\xFF"
                           "DragonFS ";
enum { MARK_AT = 4, VERSION_AT = MARK_AT + sizeof mark - 1 };

static void walk_entry(Layout *layout) {
    layout_fields(layout, "u32 next kind_and_size");
    layout_data(layout, "name", NAME_SIZE, 1);
    layout_fields(layout, "u32 offset");
}

static bool recognise(Bytes file) {
    return file.size >= SECTOR && memcmp(file.data + MARK_AT, mark, sizeof mark - 1) == 0;
}

/* The code that reads it holds a copy of the mark, but with no entry after it. */
const uint8_t *dragonfs_find(Bytes rom) {
    const uint8_t *found = NULL;
    for (size_t at = 0; at + 2 * SECTOR <= rom.size; at += 2) {
        const uint8_t *entry = rom.data + at + SECTOR;
        if (recognise((Bytes){rom.data + at, SECTOR}) && load_be32(entry) % SECTOR == 0 &&
            load_be32(entry + 4) < 2U * FOLDER && entry[8] && load_be32(entry + SECTOR - 4) &&
            load_be32(entry + SECTOR - 4) % SECTOR == 0)
            found = rom.data + at;
    }
    return found;
}

static bool load_chain(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    const Bytes *image = listing->state;
    uint8_t *data = alloc_zeroed(member->bytes.size, 1);
    Reader reader = reader_at(*image, member->place);
    for (size_t at = 0; at < member->bytes.size; at += PAYLOAD) {
        uint32_t next = reader_be32(&reader);
        Bytes piece = reader_bytes(&reader, MIN(member->bytes.size - at, (size_t)PAYLOAD));
        if (!piece.data) {
            free(data);
            return error_set(error, ERROR_DAMAGED, "a file in it lies past its end");
        }
        memcpy(data + at, piece.data, piece.size);
        reader = reader_at(*image, next);
    }
    asset_adopt(asset, (Bytes){data, member->bytes.size});
    return true;
}

static bool list_folder(Bytes image, uint32_t at, Listing *listing, uint32_t parent, Error *error) {
    bool done = true;
    while (done && at) {
        if (listing->members.count > image.size / SECTOR)
            return error_set(error, ERROR_DAMAGED, "its folders lead round in a circle");
        Reader reader = reader_at(image, at);
        json_t *entry =
            layout_read(walk_entry, reader_bytes(&reader, SECTOR), (LayoutStyle){0}, error);
        size_t size = tree_int(entry, "kind_and_size") & SIZE_MASK;
        Member member = {.is_folder = tree_int(entry, "kind_and_size") & FOLDER,
                         .place = tree_int(entry, "offset")};
        done = entry && (member.is_folder || listing_slice(image, listing->load ? 0 : member.place,
                                                           size, &member, error));
        if (listing->load)
            member.bytes.data = NULL;
        uint32_t index =
            done ? listing_add(listing, parent, tree_text(entry, "name"), member, error) : 0;
        done =
            index && (!member.is_folder || list_folder(image, member.place, listing, index, error));
        at = tree_int(entry, "next");
        json_decref(entry);
    }
    return done;
}

static bool list_image(Bytes image, Listing *listing, Error *error) {
    if (!recognise(image))
        return error_set(error, ERROR_DAMAGED, "it does not start as DragonFS does");
    if (image.data[VERSION_AT] == '1') {
        listing->state = memcpy(alloc_zeroed(1, sizeof image), &image, sizeof image);
        listing->close = free;
        listing->load = load_chain;
    }
    return list_folder(image, image.size > SECTOR ? SECTOR : 0, listing, 0, error);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    return list_image(asset->bytes, listing, error);
}

static bool list_rom(const Asset *asset, Listing *listing, Error *error) {
    N64Rom rom;
    if (!n64_rom_parse(asset->bytes, &rom, error))
        return false;
    const uint8_t *start = dragonfs_find(rom.bytes);
    ByteBuffer image = {0};
    if (start)
        buffer_append(&image, start, rom.bytes.data + rom.bytes.size - start);
    array_push(&listing->blocks, image.items);
    n64_rom_free(&rom);
    if (!image.count)
        return error_set(error, ERROR_FOREIGN, "the ROM has no DragonFS, and so no files to list");
    return list_image(buffer_bytes(&image), listing, error);
}

static bool put_entry(const char *name, uint64_t next, uint32_t kind_and_size, uint64_t offset,
                      FILE *stream, Error *error) {
    uint8_t stored[NAME_SIZE] = {0};
    if (strlen(name) >= NAME_SIZE)
        return error_set(error, ERROR_UNSUPPORTED, "'%s' is longer than DragonFS's %d bytes", name,
                         NAME_SIZE - 1);
    memcpy(stored, name, strlen(name) + 1);
    return layout_put(walk_entry,
                      json_pack("{sI sI so sI}", "next", (json_int_t)next, "kind_and_size",
                                (json_int_t)kind_and_size, "name",
                                tree_data((Bytes){stored, NAME_SIZE}), "offset",
                                (json_int_t)offset),
                      stream, error);
}

/* Of a member with all that is in it. Zero for a folder with no file, which cannot be stored. */
static uint64_t measure(const Listing *listing, uint32_t index) {
    const Member *member = &listing->members.items[index];
    uint64_t size = round_up(member->bytes.size, SECTOR);
    listing_each_in(child, listing, index) size += measure(listing, child);
    return size || !member->is_folder ? SECTOR + size : 0;
}

static bool put_folder(const Listing *listing, uint32_t folder, uint64_t at, FILE *stream,
                       Error *error) {
    uint64_t end = at - SECTOR + measure(listing, folder);
    listing_each_in(index, listing, folder) {
        const Member *member = &listing->members.items[index];
        uint64_t next = at + measure(listing, index);
        if (next == at)
            continue;
        if (!put_entry(member->name, next < end ? next : 0,
                       member->is_folder ? FOLDER : member->bytes.size, at + SECTOR, stream,
                       error) ||
            (member->is_folder && !put_folder(listing, index, at + SECTOR, stream, error)))
            return false;
        asset_put_aligned(stream, member->bytes, SECTOR);
        at = next;
    }
    return true;
}

static bool build(const Listing *listing, const AssetTarget *target, Error *error) {
    uint64_t size = listing->members.count ? measure(listing, 0) : 0;
    if (!size || size > SIZE_MASK)
        return error_set(error, ERROR_UNSUPPORTED,
                         "DragonFS holds at least one file, and at most 256 MiB");
    return put_entry("DragonFS 2.0", 0xDEADBEEF, UINT32_MAX, 0, target->stream, error) &&
           put_folder(listing, 0, SECTOR, target->stream, error);
}

static bool recognise_rom(Bytes file) {
    return format_identify(file) == FORMAT_N64_ROM;
}

const AssetFormat asset_dragonfs = {
    "dragonfs", "a DragonFS image", ".dfs", .recognise = recognise, .list = list, .build = build};
const AssetFormat asset_n64_rom = {"n64-rom", "a Nintendo 64 ROM", .recognise = recognise_rom,
                                   .list = list_rom};
