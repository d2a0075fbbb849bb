/* GameCube discs, and Wii discs with no encryption. All that is kept stays where it was. */
#include "content/images/files.h"
#include "content/images/image.h"
#include "content/images/space.h"
#include "formats/disc/fst.h"
#include "formats/disc/layout.h"
#include "formats/disc/names.h"

#include <unistd.h>

enum { FILE_ALIGNMENT = 32 };

typedef struct Table {
    const Image *image;
    const Listing *files;
    uint64_t *offsets;      /* Of each member. */
    ARRAY(DiscFile) listed; /* It owns their names. */
    ByteBuffer entries;
} Table;

static bool add_entry(Table *table, uint32_t index, uint32_t parent, Error *error) {
    const Member *member = &table->files->members.items[index];
    uint32_t own = table->listed.count;
    char *name = disc_text_encode(table->image->region, member->name);
    array_push(
        &table->listed,
        (DiscFile){name, parent, member->is_folder, {table->offsets[index], member->bytes.size}});
    if (!name || strlen(name) > FST_NAME_LIMIT || member->bytes.size > UINT32_MAX)
        return error_set(error, ERROR_UNSUPPORTED,
                         "%s: the disc cannot hold that name, or a file of 4 GiB", member->path);
    listing_each_in(child, table->files, index) {
        if (!add_entry(table, child, own, error))
            return false;
    }
    return true;
}

static bool make_table(Table *table, Error *error) {
    bool done = add_entry(table, 0, 0, error);
    if (done) {
        free(table->entries.items);
        table->entries =
            disc_fst_build(table->listed.items, table->listed.count, table->image->is_wii);
    }
    while (table->listed.count)
        free((char *)table->listed.items[--table->listed.count].name);
    return done && (table->entries.count <= FST_SIZE_LIMIT ||
                    error_set(error, ERROR_UNSUPPORTED, "there are too many files for a disc"));
}

/* Returns the table's offset. Streamed sound must start on a sector, and any large file may be. */
static uint64_t lay_out(Table *table, Space *space) {
    const Image *image = table->image;
    const Member *members = table->files->members.items;
    space_pin(space, 0, image->apploader.offset + image->apploader.size);
    space_pin(space, image->dol.offset, image->dol.size);
    for (size_t i = 0; i < table->files->members.count; i++)
        if (members[i].flags & FILES_KEPT)
            space_pin(space, table->offsets[i] = members[i].place, members[i].bytes.size);
    space_find_gaps(space, SECTOR_SIZE);
    uint64_t offset = space_take(space, table->entries.count, FILE_ALIGNMENT);
    for (size_t i = 0; i < table->files->members.count; i++) {
        size_t size = members[i].bytes.size;
        if (!(members[i].flags & FILES_KEPT) && !members[i].is_folder)
            table->offsets[i] =
                space_take(space, size, size >= SECTOR_SIZE ? SECTOR_SIZE : FILE_ALIGNMENT);
    }
    return offset;
}

static void put_at(FILE *stream, uint64_t offset, Bytes bytes) {
    fseeko(stream, (off_t)offset, SEEK_SET);
    asset_put(stream, bytes);
}

static void copy_extent(const Asset *asset, uint64_t offset, uint64_t size, FILE *stream) {
    Reader reader = reader_at(asset->bytes, offset);
    fseeko(stream, (off_t)offset, SEEK_SET);
    files_put_part(asset, reader_bytes(&reader, size), stream);
}

static void put_headers(const Image *image, DiscExtent table, uint64_t volume_size, FILE *stream) {
    unsigned shift = disc_shift(image->is_wii);
    Reader old = reader_at(image->asset->bytes, image->volume + HEADER_FST_LARGEST_SIZE);
    uint32_t largest = reader_be32(&old);
    uint8_t words[12];
    store_be32(words, table.offset >> shift);
    store_be32(words + 4, table.size >> shift);
    store_be32(words + 8, MAX(largest, table.size >> shift));
    put_at(stream, image->volume + HEADER_FST, (Bytes){words, sizeof words});
    store_be32(words, volume_size >> shift);
    if (image->is_wii)
        put_at(stream, image->partition + PARTITION_DATA_SIZE, (Bytes){words, 4});
}

static bool put_disc(const Table *table, const Space *space, uint64_t table_offset, FILE *stream,
                     Error *error) {
    const Image *image = table->image;
    uint64_t capacity = image->is_wii ? DISC_DUAL_LAYER_CAPACITY : DISC_GAMECUBE_CAPACITY;
    uint64_t size = round_up(image->volume + space->end, SECTOR_SIZE);
    if (size > capacity)
        return error_set(error, ERROR_UNSUPPORTED,
                         "the files would take %.1f MiB, and the disc holds %.1f",
                         (double)size / 0x1p20, (double)capacity / 0x1p20);
    copy_extent(image->asset, 0, image->volume, stream);
    array_each(kept, &space->pinned)
        copy_extent(image->asset, image->volume + kept->offset, kept->size, stream);
    put_headers(image, (DiscExtent){table_offset, table->entries.count}, size - image->volume,
                stream);
    put_at(stream, image->volume + table_offset, buffer_bytes(&table->entries));
    for (size_t i = 0; i < table->files->members.count; i++) {
        const Member *member = &table->files->members.items[i];
        if (member->is_folder || member->flags & FILES_KEPT)
            continue;
        fseeko(stream, (off_t)(image->volume + table->offsets[i]), SEEK_SET);
        if (!files_put(table->files, member, stream, error))
            return false;
    }
    size = image->asset->bytes.size == capacity ? capacity : size;
    return (fflush(stream) == 0 && ftruncate(fileno(stream), (off_t)size) == 0) ||
           error_from_errno(error, "the new image");
}

static bool write_disc(const Image *image, const Listing *files, FILE *stream, Error *error) {
    Table table = {image, files, .offsets = alloc_zeroed(files->members.count, sizeof(uint64_t))};
    Space space = {0};
    bool done = make_table(&table, error);
    uint64_t offset = done ? lay_out(&table, &space) : 0;
    done = done && make_table(&table, error) && put_disc(&table, &space, offset, stream, error);
    space_free(&space);
    free(table.offsets);
    free(table.entries.items);
    free(table.listed.items);
    return done;
}

/* The table's entries keep their indices. */
static bool list_files(Image *image, const DiscContents *contents, Error *error) {
    image->partition = contents->partition_offset;
    image->apploader = contents->apploader;
    image->dol = contents->dol;
    Reader reader = reader_at(image->asset->bytes, image->partition + PARTITION_DATA);
    image->volume = image->is_wii ? image->partition + ((uint64_t)reader_be32(&reader) << 2) : 0;
    bool done = true;
    for (size_t i = 1; done && i < contents->files.count; i++) {
        const DiscFile *file = &contents->files.items[i];
        Member member = {.is_folder = file->is_folder, .place = file->extent.offset};
        char *name = disc_text_decode(image->region, file->name);
        done = listing_slice(image->asset->bytes, image->volume + member.place, file->extent.size,
                             &member, error) &&
               listing_add(&image->files, file->parent, name, member, error);
        free(name);
    }
    return done;
}

static bool check_kind(const DiscInfo *info, Error *error) {
    if (strcmp(info->container, "iso") != 0)
        return error_set(error, ERROR_UNSUPPORTED,
                         "it is packed as %s; make it a plain ISO with dolphin-tool or wit first",
                         info->container);
    if (info->is_wii && (!info->header[HEADER_NO_HASHES] || !info->header[HEADER_NO_ENCRYPTION] ||
                         info->partitions.count != 1))
        return error_set(error, ERROR_UNSUPPORTED,
                         "it is a signed Wii disc, which ferry cannot sign again; "
                         "'ferry extract' makes a folder that can be changed and played");
    return true;
}

bool image_open_disc(Image *image, Error *error) {
    Disc *disc = disc_open(image->asset->path, error);
    DiscVolume *volume =
        disc && check_kind(disc_info(disc), error) ? disc_open_game(disc, error) : NULL;
    if (volume) {
        image->is_wii = disc_info(disc)->is_wii;
        image->region = disc_info(disc)->region;
        image->console = image->is_wii ? "wii" : "gamecube";
        image->write = write_disc;
    }
    bool done = volume && list_files(image, disc_volume_contents(volume), error);
    disc_volume_close(volume);
    disc_close(disc);
    return done;
}
