/* Finds the system files and the file table of a volume, and checks that all of them are there. */
#include "formats/disc/edit.h"
#include "formats/disc/fst.h"
#include "formats/disc/layout.h"
#include "formats/disc/partition.h"
#include "formats/dol.h"

#include <inttypes.h>

struct DiscVolume {
    const Disc *disc;
    DiscImage plain;
    DiscContents contents;
    uint8_t *table;
};

bool disc_volume_read(DiscVolume *volume, uint64_t offset, void *to, size_t size, Error *error) {
    return disc_image_read(&volume->plain, offset, to, size, error) ||
           error_prefix(error, volume->disc->path);
}

uint64_t disc_volume_block_end(const DiscVolume *volume, uint64_t offset) {
    const DiscImage *plain = &volume->plain;
    return plain->block_end ? plain->block_end(plain->source, offset) : offset + 1;
}

static bool holds(const DiscVolume *volume, DiscExtent extent, const char *what, Error *error) {
    uint64_t end = extent.offset + extent.size;
    if (extent.size == 0 || end <= volume->plain.size)
        return true;
    if (end >
        MAX(volume->disc->info.capacity, DISC_DUAL_LAYER_CAPACITY * volume->disc->info.is_wii))
        return error_set(error, ERROR_DAMAGED, "the image is damaged: %s lies outside the disc",
                         what);
    return error_set(error, ERROR_DAMAGED,
                     "the image is cut off: %s ends %" PRIu64 " bytes past its end; copy it again",
                     what, end - volume->plain.size);
}

static bool find_programs(DiscVolume *volume, Error *error) {
    DiscContents *contents = &volume->contents;
    uint8_t head[DOL_HEADER_SIZE];
    if (!disc_image_read(&volume->plain, DISC_APPLOADER, head, DISC_APPLOADER_HEADER_SIZE, error))
        return false;
    contents->apploader = (DiscExtent){DISC_APPLOADER, disc_apploader_size(head)};
    if (!holds(volume, contents->apploader, "the apploader", error))
        return false;
    if (contents->dol.offset == 0)
        return true;
    if (!disc_image_read(&volume->plain, contents->dol.offset, head, sizeof head, error))
        return false;
    contents->dol.size = dol_file_size((Bytes){head, sizeof head});
    return holds(volume, contents->dol, "the program", error);
}

static bool read_table(DiscVolume *volume, Error *error) {
    DiscContents *contents = &volume->contents;
    DiscExtent fst = contents->fst;
    if (fst.size > FST_SIZE_LIMIT)
        return error_set(error, ERROR_DAMAGED,
                         "the header is damaged: it gives the file table %" PRIu64 " bytes",
                         fst.size);
    volume->table = alloc_zeroed(fst.size + 1, 1);
    if (!holds(volume, fst, "the file table", error) ||
        !disc_image_read(&volume->plain, fst.offset, volume->table, fst.size, error) ||
        !disc_fst_parse((Bytes){volume->table, fst.size}, volume->disc->info.is_wii, contents,
                        error))
        return false;
    DiscExtent last = {0};
    array_each(file, &contents->files) {
        if (file->extent.size && file->extent.offset + file->extent.size > last.offset + last.size)
            last = file->extent;
    }
    return holds(volume, last, "the last file", error);
}

static bool read_contents(DiscVolume *volume, Error *error) {
    DiscContents *contents = &volume->contents;
    if (!holds(volume, (DiscExtent){0, DISC_APPLOADER}, "the header", error) ||
        !disc_image_read(&volume->plain, 0, contents->header, DISC_HEADER_SIZE, error))
        return false;
    disc_fst_locate(contents, volume->disc->info.is_wii);
    return find_programs(volume, error) && read_table(volume, error);
}

static DiscVolume *open_volume(const Disc *disc, uint64_t partition, Error *error) {
    DiscVolume *volume = alloc_zeroed(1, sizeof *volume);
    const DiscImage *image = &disc->image;
    volume->disc = disc;
    volume->plain = *image;
    volume->plain.close = NULL;
    bool opened = !disc->info.is_wii ||
                  disc_partition_open(disc, partition, &volume->plain, &volume->contents, error);
    if (opened && disc->info.is_wii)
        disc_changes_show(disc->changes, partition, &volume->plain);
    if (opened && read_contents(volume, error))
        return volume;
    error_prefix(error, disc->path);
    disc_volume_close(volume);
    return NULL;
}

DiscVolume *disc_open_partition(Disc *disc, uint64_t offset, Error *error) {
    array_each(partition, &disc->info.partitions) {
        if (partition->offset == offset)
            return open_volume(disc, offset, error);
    }
    error_format(error, ERROR_GUEST, "%s: no partition starts at 0x%" PRIx64, disc->path, offset);
    return NULL;
}

DiscVolume *disc_open_game(Disc *disc, Error *error) {
    if (!disc->info.is_wii)
        return open_volume(disc, 0, error);
    array_each(partition, &disc->info.partitions) {
        if (partition->type == DISC_PARTITION_GAME)
            return open_volume(disc, partition->offset, error);
    }
    error_format(error, ERROR_DAMAGED, "%s: the disc has no game partition", disc->path);
    return NULL;
}

void disc_volume_close(DiscVolume *volume) {
    if (!volume)
        return;
    if (volume->plain.close)
        volume->plain.close(volume->plain.source);
    free(volume->contents.files.items);
    free(volume->table);
    free(volume);
}

const DiscContents *disc_volume_contents(const DiscVolume *volume) {
    return &volume->contents;
}
