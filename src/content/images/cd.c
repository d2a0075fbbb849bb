/* The PlayStations' ISO images, in plain sectors or raw ones, and the Dreamcast's CDI. */
#include "base/file.h"
#include "content/images/files.h"
#include "content/images/image.h"
#include "content/images/iso.h"
#include "formats/archives/iso9660.h"

enum { RUN_OUT_BLOCKS = 2, VOLUME_SIZE = 80, LARGEST_CONFIGURATION = 1 << 16 };

static IsoVolume volume_of(const Image *image, const Listing *files) {
    return (IsoVolume){files,
                       image->cdi.track.sector_size,
                       .old = image->cdi.track,
                       .holder = image->asset,
                       .plain = &image->plain,
                       .system = "",
                       .label = ""};
}

static bool write_iso(const Image *image, const Listing *files, FILE *stream, Error *error) {
    IsoVolume volume = volume_of(image, files);
    volume.is_ps1 = strcmp(image->console, "ps1") == 0;
    volume.spare_blocks = CD_PREGAP;
    volume.most_blocks = volume.is_ps1 || volume.sector_size != CD_DATA_SIZE
                             ? IMAGE_CD_BLOCKS
                             : DISC_DUAL_LAYER_CAPACITY / CD_DATA_SIZE;
    uint32_t blocks;
    return iso_write(&volume, stream, &blocks, error);
}

bool iso_write_cdi(IsoVolume volume, const Asset *file, const Cdi *cdi, FILE *stream,
                   Error *error) {
    if (cdi->track.first_block >= IMAGE_CD_BLOCKS)
        return error_set(error, ERROR_DAMAGED, "its track starts past the end of a CD");
    volume.sector_size = cdi->track.sector_size;
    volume.first_block = cdi->track.first_block;
    uint32_t old_blocks = cdi->track.bytes.size / volume.sector_size;
    volume.least_blocks = MAX(volume.least_blocks, old_blocks);
    volume.most_blocks =
        MAX(volume.least_blocks, cdi->is_last ? IMAGE_CD_BLOCKS - volume.first_block : 0);
    volume.spare_blocks = RUN_OUT_BLOCKS;
    files_put_part(file, (Bytes){file->bytes.data, cdi->track.bytes.data - file->bytes.data},
                   stream);
    uint32_t blocks;
    if (!iso_write(&volume, stream, &blocks, error))
        return false;
    Bytes footer = cdi_grown_footer(file->bytes, cdi, blocks - old_blocks);
    asset_put(stream, footer);
    file_free(&footer);
    return true;
}

/* Where both sessions have data, the second may only repeat the first's descriptors. */
static bool is_in_first_session(const Image *image) {
    CdTrack track = image->cdi.track;
    bool is_so = track.earlier.size && track.bytes.size / track.sector_size > ISO_FIRST_FREE;
    array_each(member, &image->files.members) is_so &= member->place < track.first_block;
    return is_so;
}

static void repeat_descriptors(const Image *image, Bytes descriptors, FILE *stream) {
    CdTrack track = image->cdi.track;
    Bytes file = image->asset->bytes;
    const uint8_t *gap = track.earlier.data + track.earlier.size;
    const uint8_t *start = track.bytes.data + ISO_SYSTEM_BLOCKS * track.sector_size;
    const uint8_t *rest = track.bytes.data + ISO_FIRST_FREE * track.sector_size;
    files_put_part(image->asset, (Bytes){gap, start - gap}, stream);
    iso_put_sectors(descriptors, track.first_block + ISO_SYSTEM_BLOCKS, track.sector_size, stream);
    files_put_part(image->asset, (Bytes){rest, file.data + file.size - rest}, stream);
}

static bool write_first_session(const Image *image, const Listing *files, FILE *stream,
                                Error *error) {
    Bytes first = image->cdi.track.earlier, file = image->asset->bytes;
    ByteBuffer descriptors = {0};
    IsoVolume volume = volume_of(image, files);
    volume.most_blocks = volume.least_blocks = first.size / volume.sector_size;
    volume.spare_blocks = RUN_OUT_BLOCKS;
    volume.descriptors = &descriptors;
    files_put_part(image->asset, (Bytes){file.data, first.data - file.data}, stream);
    uint32_t blocks;
    bool done = iso_write(&volume, stream, &blocks, error);
    if (done)
        repeat_descriptors(image, buffer_bytes(&descriptors), stream);
    free(descriptors.items);
    return done;
}

/* What does not fit in the first session goes into the last, which can grow. */
static bool write_cdi(const Image *image, const Listing *files, FILE *stream, Error *error) {
    if (is_in_first_session(image) && write_first_session(image, files, stream, error))
        return true;
    fseeko(stream, 0, SEEK_SET);
    return iso_write_cdi(volume_of(image, files), image->asset, &image->cdi, stream, error);
}

/* An author can hide files from Joliet, and the console still sees them. */
static bool add_hidden_files(Image *image, Error *error) {
    Map seen = {0};
    array_each(member, &image->files.members) {
        if (member->bytes.size)
            map_put(&seen, member->place, image);
    }
    const Member *folder = files_find(&image->files, FILES_FOLDER);
    char *content = alloc_printf("%s", folder ? folder->path : "");
    size_t length = strlen(content);
    bool done = true;
    array_each(member, &image->plain.members) {
        bool is_content = length && strncasecmp(member->path, content, length) == 0 &&
                          member->path[length] == '/';
        if (done && member->bytes.size && !is_content && !map_get(&seen, member->place))
            done = listing_add_path(&image->files, member->path, *member, error);
    }
    free(content);
    map_clear(&seen, NULL);
    return done;
}

static bool list_track(Image *image, Error *error) {
    CdTrack track = image->cdi.track;
    if (track.sector_size == CD_SECTOR_SIZE && track.bytes.size > CD_MODE &&
        track.bytes.data[CD_MODE] != 2)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its raw sectors are not in mode 2, as the consoles' are");
    return iso9660_list(track, false, &image->files, error) &&
           iso9660_list(track, true, &image->plain, error) && add_hidden_files(image, error);
}

bool image_open_cdi(Image *image, Error *error) {
    image->console = "dreamcast";
    image->write = write_cdi;
    return cdi_parse(image->asset->bytes, &image->cdi, error) && list_track(image, error);
}

static bool find_playstation(Image *image, Error *error) {
    const Member *member = files_find(&image->plain, "SYSTEM.CNF");
    Asset text = {0};
    if (member && !member->is_folder && member->bytes.size < LARGEST_CONFIGURATION &&
        listing_load(&image->plain, member, &text, error))
        image->console =
            text.bytes.size && memmem(text.bytes.data, text.bytes.size, "BOOT2", 5) ? "ps2" : "ps1";
    else if (files_find(&image->plain, "PSX.EXE"))
        image->console = "ps1";
    asset_close(&text);
    return image->console ||
           error_set(error, ERROR_FOREIGN, "it has no SYSTEM.CNF, and so is no PlayStation's disc");
}

/* Music would have to move with the data, and the cue sheet would no longer find it. */
static bool check_one_track(CdTrack track, Error *error) {
    uint64_t blocks = track.bytes.size / track.sector_size;
    Reader descriptor = reader_at(cd_track_data(track, ISO_SYSTEM_BLOCKS), VOLUME_SIZE);
    return (reader_le32(&descriptor) <= blocks &&
            (track.sector_size == CD_DATA_SIZE ||
             cd_sector_recognise(cd_track_sectors(track, blocks - 1, 1)))) ||
           error_set(error, ERROR_UNSUPPORTED, "it is cut off, or has tracks of CD audio");
}

bool image_open_iso(Image *image, Error *error) {
    image->write = write_iso;
    image->cdi.track = cd_track_of(image->asset->bytes);
    return list_track(image, error) && find_playstation(image, error) &&
           check_one_track(image->cdi.track, error);
}
