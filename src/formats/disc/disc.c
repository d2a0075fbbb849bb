/* Opens an image by its signature, and reads what is outside the volumes. */
#include "base/file.h"
#include "base/text.h"
#include "formats/disc/edit.h"
#include "formats/disc/layout.h"
#include "formats/disc/names.h"
#include "formats/format.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { PARTITION_TABLES = 4, PARTITION_LIMIT = 64 };

static const char *const region_names[] = {"japan", "america", "europe", "any", "korea"};

static const struct {
    char magic[5];
    DiscOpener *open;
} containers[] = {
    {"CISO", disc_ciso_open}, {"\x01\xC0\x0B\xB1", disc_gcz_open},
    {"WBFS", disc_wbfs_open}, {"WIA\1", disc_wia_open},
    {"RVZ\1", disc_rvz_open}, {"WII\1", disc_wdf_open},
};

uint64_t disc_capacity(bool is_wii, uint64_t size) {
    if (!is_wii)
        return DISC_GAMECUBE_CAPACITY;
    return size > DISC_SINGLE_LAYER_CAPACITY ? DISC_DUAL_LAYER_CAPACITY
                                             : DISC_SINGLE_LAYER_CAPACITY;
}

const char *disc_region_name(DiscRegion region) {
    return region_names[region];
}

bool disc_image_read(const DiscImage *image, uint64_t offset, void *to, size_t size, Error *error) {
    size_t held = offset < image->size ? MIN(size, image->size - offset) : 0;
    if (held < size)
        memset((uint8_t *)to + held, 0, size - held);
    return held == 0 || image->read(image->source, offset, to, held, error);
}

static DiscImage plain_image(DiscStore *store) {
    return (DiscImage){
        .container = "iso", .size = store->size, .source = store, .read = disc_store_read};
}

bool disc_read(Disc *disc, uint64_t offset, void *to, size_t size, Error *error) {
    return disc_image_read(&disc->image, offset, to, size, error) ||
           error_prefix(error, disc->path);
}

static bool read_head(DiscStore *store, uint8_t head[FORMAT_HEAD_SIZE], Format *format,
                      Error *error) {
    DiscImage plain = plain_image(store);
    if (!disc_image_read(&plain, 0, head, FORMAT_HEAD_SIZE, error))
        return false;
    *format = format_identify((Bytes){head, MIN(store->size, (size_t)FORMAT_HEAD_SIZE)});
    return true;
}

bool disc_recognise(const char *path) {
    struct stat status;
    if (file_is_folder(path))
        return disc_folder_recognise(path);
    if (stat(path, &status) != 0 || S_ISFIFO(status.st_mode)) /* A pipe can be opened only once. */
        return false;
    DiscStore store;
    Error error;
    uint8_t head[FORMAT_HEAD_SIZE];
    Format format;
    bool read = disc_store_open(&store, path, &error) && read_head(&store, head, &format, &error);
    disc_store_close(&store);
    return read && format_is_disc(format);
}

static bool open_image(Disc *disc, const DiscLabel *label, Error *error) {
    if (file_is_folder(disc->path))
        return disc_folder_open(disc->path, label, &disc->image, error);
    DiscStore *store = &disc->store;
    uint8_t head[FORMAT_HEAD_SIZE];
    Format format;
    if (!disc_store_open(store, disc->path, error) || !read_head(store, head, &format, error))
        return false;
    if (format == FORMAT_WAD)
        return error_set(error, ERROR_UNSUPPORTED, "WAD files are not supported");
    if (!format_is_disc(format))
        return error_set(error, ERROR_FOREIGN, "this is not a disc image: it is %s",
                         format_description(format));
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (memcmp(head, containers[i].magic, 4) == 0)
            return containers[i].open(store, &disc->image, error);
    disc->image = plain_image(store);
    return true;
}

static bool read_partitions(Disc *disc, Error *error) {
    uint8_t tables[PARTITION_TABLES][8], entries[PARTITION_LIMIT][8];
    if (!disc_image_read(&disc->image, WII_PARTITION_TABLES, tables, sizeof tables, error))
        return false;
    for (unsigned table = 0; table < PARTITION_TABLES; table++) {
        uint32_t count = load_be32(tables[table]);
        uint64_t offset = (uint64_t)load_be32(tables[table] + 4) << 2;
        if (count > PARTITION_LIMIT)
            return error_set(error, ERROR_DAMAGED,
                             "the partition table is damaged: it lists %u partitions", count);
        if (!disc_image_read(&disc->image, offset, entries, count * sizeof *entries, error))
            return false;
        for (unsigned i = 0; i < count; i++)
            array_push(&disc->info.partitions, (DiscPartition){(uint64_t)load_be32(entries[i]) << 2,
                                                               load_be32(entries[i] + 4)});
    }
    return true;
}

static void read_names(DiscInfo *info) {
    for (size_t i = 0; i < sizeof info->id - 1; i++)
        info->id[i] =
            (char)(info->header[i] < 0x80 && isalnum(info->header[i]) ? info->header[i] : '_');
    char stored[HEADER_TITLE_SIZE + 1] = {0};
    memcpy(stored, info->header + HEADER_TITLE, HEADER_TITLE_SIZE);
    char *title = disc_text_decode(info->region, stored);
    text_blank_controls(title);
    snprintf(info->title, sizeof info->title, "%s", title);
    free(title);
}

static bool read_info(Disc *disc, Error *error) {
    DiscInfo *info = &disc->info;
    info->container = disc->image.container;
    info->size = disc->image.size;
    if (info->size > DISC_SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "the image is larger than any disc");
    if (!disc_image_read(&disc->image, 0, info->header, sizeof info->header, error))
        return false;
    info->is_wii = load_be32(info->header + HEADER_WII_MAGIC) == DISC_WII_MAGIC;
    if (!info->is_wii && load_be32(info->header + HEADER_GAMECUBE_MAGIC) != DISC_GAMECUBE_MAGIC)
        return error_set(error, ERROR_FOREIGN, "this holds neither a GameCube nor a Wii disc");
    if (memcmp(info->header + HEADER_NKIT, "NKIT", 4) == 0)
        return error_set(error, ERROR_UNSUPPORTED,
                         "NKit images are not supported; restore it to an ISO with NKit");
    uint64_t region_offset = info->is_wii ? WII_REGION : DISC_BI2 + BI2_REGION;
    uint8_t region[4];
    if (info->size < region_offset + sizeof region)
        return error_set(error, ERROR_DAMAGED, "the image is cut off in its header; copy it again");
    if (!disc_image_read(&disc->image, region_offset, region, sizeof region, error))
        return false;
    info->region = load_be32(region) < COUNT_OF(region_names) ? load_be32(region) : DISC_REGION_ANY;
    info->number = info->header[HEADER_NUMBER];
    info->revision = info->header[HEADER_REVISION];
    info->capacity = MAX(disc_capacity(info->is_wii, info->size), info->size);
    read_names(info);
    return !info->is_wii || read_partitions(disc, error);
}

Disc *disc_open(const char *path, Error *error) {
    return disc_open_labelled(path, NULL, error);
}

Disc *disc_open_labelled(const char *path, const DiscLabel *label, Error *error) {
    Disc *disc = alloc_zeroed(1, sizeof *disc);
    disc->path = alloc_printf("%s", path);
    if (open_image(disc, label, error) && read_info(disc, error))
        return disc;
    error_prefix(error, path);
    disc_close(disc);
    return NULL;
}

void disc_close(Disc *disc) {
    if (!disc)
        return;
    if (disc->image.close)
        disc->image.close(disc->image.source);
    disc_changes_free(disc->changes);
    disc_store_close(&disc->store);
    free(disc->info.partitions.items);
    free(disc->path);
    free(disc);
}

const DiscInfo *disc_info(const Disc *disc) {
    return &disc->info;
}
