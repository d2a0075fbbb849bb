/* ISO 9660, in plain sectors or a CD's raw ones, with Rock Ridge's or Joliet's names if it has
 * them. A PlayStation's movies and sound need their sectors whole, and libraries do not give those.
 */
#include "formats/archives/iso9660.h"

#include "formats/archives/common.h"
#include "formats/charset.h"

enum { DESCRIPTORS = 16, MOST_DESCRIPTORS = 32, PRIMARY = 1, SUPPLEMENTARY = 2, LAST = 255 };
enum { DESCRIPTOR_ESCAPES = 88, DESCRIPTOR_ROOT = 156 };
enum { FOLDER = 2, ASSOCIATED = 4, CONTINUED = 0x80 };
enum { XA_SIZE = 14, XA_FORM2 = 0x1000, XA_INTERLEAVED = 0x2000, XA_AUDIO_TRACK = 0x4000 };

typedef struct Volume {
    CdTrack track;
    bool is_joliet, has_rock_ridge;
    size_t sectors_left; /* Of folders: no sector is in two. */
} Volume;

typedef struct Record {
    uint32_t block, size;
    unsigned flags;
    Bytes name, extra;
} Record;

static bool recognise(Bytes file) {
    Bytes first = cd_track_data(cd_track_of(file), DESCRIPTORS);
    return first.size && memcmp(first.data + 1, "CD001", 5) == 0;
}

/* Numbers are stored in both byte orders. False where a sector's records end. */
static bool next_record(Reader *folder, Record *record) {
    size_t size = reader_u8(folder);
    Reader reader = {.bytes = reader_bytes(folder, size ? size - 1 : 0)};
    unsigned attribute_blocks = reader_u8(&reader);
    record->block = (uint32_t)reader_le64(&reader) + attribute_blocks;
    record->size = (uint32_t)reader_le64(&reader);
    reader_bytes(&reader, 7);
    record->flags = reader_u8(&reader);
    reader_bytes(&reader, 6);
    record->name = reader_bytes(&reader, reader_u8(&reader));
    if (reader.overrun)
        return false;
    reader_bytes(&reader, record->name.size % 2 == 0);
    record->extra = reader_bytes(&reader, reader.bytes.size - reader.position);
    return true;
}

static unsigned xa_attributes(Bytes extra) {
    return extra.size >= XA_SIZE && !memcmp(extra.data + 6, "XA", 2) ? load_be16(extra.data + 4)
                                                                     : 0;
}

/* Rock Ridge's entries may go on in another sector. */
static void append_rock_ridge_name(CdTrack track, Bytes extra, unsigned hops, ByteBuffer *name) {
    Reader reader = reader_at(extra, xa_attributes(extra) ? XA_SIZE : 0);
    while (!reader.overrun) {
        unsigned kind = reader_be16(&reader);
        Reader body = {.bytes = reader_bytes(&reader, (uint8_t)(reader_u8(&reader) - 3))};
        reader_u8(&body);
        if (kind == ('N' << 8 | 'M') && body.bytes.size > 2)
            buffer_append(name, body.bytes.data + 2, body.bytes.size - 2);
        if (kind == ('C' << 8 | 'E') && hops) {
            Bytes more = cd_track_data(track, (uint32_t)reader_le64(&body));
            Reader area = reader_at(more, (uint32_t)reader_le64(&body));
            append_rock_ridge_name(track, reader_bytes(&area, (uint32_t)reader_le64(&body)),
                                   hops - 1, name);
            return;
        }
    }
}

/* The caller frees it. */
static char *name_of(const Volume *volume, const Record *record) {
    ByteBuffer buffer = {0};
    if (volume->has_rock_ridge)
        append_rock_ridge_name(volume->track, record->extra, 2, &buffer);
    bool is_exact = buffer.count;
    if (!is_exact)
        charset_convert("UTF-8", volume->is_joliet ? "UTF-16BE" : "ISO-8859-1", record->name,
                        &buffer);
    buffer_extend(&buffer, 1);
    char *name = (char *)buffer.items, *version = is_exact ? NULL : strrchr(name, ';');
    if (version)
        version[version > name && version[-1] == '.' ? -1 : 0] = 0;
    return name;
}

static bool load(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    (void)error;
    ByteBuffer data = {0};
    for (uint64_t block = member->place; data.count < member->bytes.size; block++)
        buffer_append(&data, cd_track_data(*(const CdTrack *)listing->state, block).data,
                      MIN(member->bytes.size - data.count, (size_t)CD_DATA_SIZE));
    asset_adopt(asset, buffer_bytes(&data));
    return true;
}

static bool place_file(CdTrack track, const Record *record, Member *member, Error *error) {
    if (record->flags & CONTINUED)
        return error_set(error, ERROR_UNSUPPORTED, "it has a file in several extents");
    uint64_t count = round_up(record->size, CD_DATA_SIZE) / CD_DATA_SIZE;
    Bytes sectors = count ? cd_track_sectors(track, record->block, count) : track.bytes;
    if (!listing_slice(sectors, 0, record->size, member, error))
        return false;
    if (count && track.sector_size == CD_SECTOR_SIZE &&
        xa_attributes(record->extra) & (XA_FORM2 | XA_INTERLEAVED))
        member->bytes = sectors;
    else if (track.sector_size != CD_DATA_SIZE)
        member->bytes.data = NULL;
    return true;
}

static bool list_folder(Volume *volume, const Record *folder, Listing *listing, uint32_t parent,
                        Error *error);

static bool list_record(Volume *volume, const Record *record, Listing *listing, uint32_t parent,
                        Error *error) {
    if ((record->name.size == 1 && record->name.data[0] <= 1) || record->flags & ASSOCIATED ||
        xa_attributes(record->extra) & XA_AUDIO_TRACK)
        return true;
    Member member = {.is_folder = record->flags & FOLDER, .place = record->block};
    if (!member.is_folder && !place_file(volume->track, record, &member, error))
        return false;
    char *name = name_of(volume, record);
    uint32_t index = listing_add(listing, parent, name, member, error);
    free(name);
    return index && (!member.is_folder || list_folder(volume, record, listing, index, error));
}

static bool list_folder(Volume *volume, const Record *folder, Listing *listing, uint32_t parent,
                        Error *error) {
    for (uint64_t i = 0; i * CD_DATA_SIZE < folder->size; i++) {
        Reader reader = {.bytes = cd_track_data(volume->track, folder->block + i)};
        if (!reader.bytes.size || !volume->sectors_left--)
            return error_set(error, ERROR_DAMAGED, "a folder lies past its end, or inside itself");
        for (Record record; next_record(&reader, &record);)
            if (!list_record(volume, &record, listing, parent, error))
                return false;
    }
    return true;
}

static bool has_rock_ridge(CdTrack track, const Record *root) {
    Reader reader = {.bytes = cd_track_data(track, root->block)};
    Record self;
    return next_record(&reader, &self) && self.extra.size &&
           memmem(self.extra.data, self.extra.size, "SP\7\1\xBE\xEF", 6);
}

bool iso9660_list(CdTrack track, bool wants_plain, Listing *listing, Error *error) {
    Volume volume = {track, false, false, (track.bytes.size + track.earlier.size) / CD_DATA_SIZE};
    Record root = {0};
    for (uint64_t i = 0; i < MOST_DESCRIPTORS && !(wants_plain && root.size); i++) {
        Bytes descriptor = cd_track_data(track, i + track.first_block + DESCRIPTORS);
        volume.has_rock_ridge = root.size && has_rock_ridge(track, &root);
        if (!descriptor.size || descriptor.data[0] == LAST || volume.has_rock_ridge)
            break;
        bool is_joliet = descriptor.data[0] == SUPPLEMENTARY &&
                         !memcmp(descriptor.data + DESCRIPTOR_ESCAPES, "%/", 2);
        Reader reader = reader_at(descriptor, DESCRIPTOR_ROOT);
        if ((is_joliet || (descriptor.data[0] == PRIMARY && !root.size)) &&
            next_record(&reader, &root))
            volume.is_joliet = is_joliet;
    }
    listing->root = volume.is_joliet || volume.has_rock_ridge ? NULL : alloc_printf("plain");
    listing->state = memcpy(alloc_zeroed(1, sizeof track), &track, sizeof track);
    listing->close = free;
    listing->load = load;
    return root.size ? list_folder(&volume, &root, listing, 0, error)
                     : error_set(error, ERROR_DAMAGED, "it has no root folder");
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    return iso9660_list(cd_track_of(asset->bytes), false, listing, error);
}

const AssetFormat asset_iso9660 = {"iso9660",    "an ISO 9660 image",
                                   ".iso",       .recognise = recognise,
                                   .list = list, .build = common_build_iso9660};
