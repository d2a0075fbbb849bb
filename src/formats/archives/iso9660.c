/* ISO 9660, in plain sectors or a CD's raw ones, with Rock Ridge's or Joliet's names if it has
 * them. A PlayStation's movies and sound need their sectors whole, and libraries do not give those.
 */
#include "formats/archives/common.h"
#include "formats/cd_sector.h"
#include "formats/charset.h"
#include "formats/listing.h"

enum { DESCRIPTORS = 16, MOST_DESCRIPTORS = 32, PRIMARY = 1, SUPPLEMENTARY = 2, LAST = 255 };
enum { DESCRIPTOR_ESCAPES = 88, DESCRIPTOR_ROOT = 156 };
enum { FOLDER = 2, ASSOCIATED = 4, CONTINUED = 0x80 };
enum { XA_SIZE = 14, XA_FORM2 = 0x1000, XA_INTERLEAVED = 0x2000, XA_AUDIO_TRACK = 0x4000 };

typedef struct Volume {
    Bytes image;
    bool is_joliet;
    size_t sectors_left; /* Of folders: no sector is in two. */
} Volume;

typedef struct Record {
    uint32_t block, size;
    unsigned flags;
    Bytes name, extra;
} Record;

/* Empty past the end. */
static Bytes sector(Bytes image, uint64_t block) {
    bool is_raw = cd_sector_recognise(image);
    Reader reader = reader_at(image, block * (is_raw ? CD_SECTOR_SIZE : CD_DATA_SIZE));
    if (is_raw) {
        reader_bytes(&reader, CD_MODE);
        reader_bytes(&reader, reader_u8(&reader) == 2 ? CD_MODE2_DATA - CD_SUBHEADER : 0);
    }
    return reader_bytes(&reader, CD_DATA_SIZE);
}

static bool recognise(Bytes file) {
    Bytes first = sector(file, DESCRIPTORS);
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
static void append_rock_ridge_name(Bytes image, Bytes extra, unsigned hops, ByteBuffer *name) {
    Reader reader = reader_at(extra, xa_attributes(extra) ? XA_SIZE : 0);
    while (!reader.overrun) {
        unsigned kind = reader_be16(&reader);
        Reader body = {.bytes = reader_bytes(&reader, (uint8_t)(reader_u8(&reader) - 3))};
        reader_u8(&body);
        if (kind == ('N' << 8 | 'M') && body.bytes.size > 2)
            buffer_append(name, body.bytes.data + 2, body.bytes.size - 2);
        if (kind == ('C' << 8 | 'E') && hops) {
            Bytes more = sector(image, (uint32_t)reader_le64(&body));
            Reader area = reader_at(more, (uint32_t)reader_le64(&body));
            append_rock_ridge_name(image, reader_bytes(&area, (uint32_t)reader_le64(&body)),
                                   hops - 1, name);
            return;
        }
    }
}

/* The caller frees it. */
static char *name_of(const Volume *volume, const Record *record) {
    ByteBuffer buffer = {0};
    append_rock_ridge_name(volume->image, record->extra, 2, &buffer);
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
        buffer_append(&data, sector(listing->asset->bytes, block).data,
                      MIN(member->bytes.size - data.count, (size_t)CD_DATA_SIZE));
    asset_adopt(asset, buffer_bytes(&data));
    return true;
}

static bool place_file(Bytes image, const Record *record, Member *member, Error *error) {
    if (record->flags & CONTINUED)
        return error_set(error, ERROR_UNSUPPORTED, "it has a file in several extents");
    if (!cd_sector_recognise(image))
        return listing_slice(image, member->place * CD_DATA_SIZE, record->size, member, error);
    uint64_t count = round_up(record->size, CD_DATA_SIZE) / CD_DATA_SIZE;
    if (!listing_slice(image, member->place * CD_SECTOR_SIZE, count * CD_SECTOR_SIZE, member,
                       error))
        return false;
    if (!(xa_attributes(record->extra) & (XA_FORM2 | XA_INTERLEAVED)))
        member->bytes = (Bytes){NULL, record->size};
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
    if (!member.is_folder && !place_file(volume->image, record, &member, error))
        return false;
    char *name = name_of(volume, record);
    uint32_t index = listing_add(listing, parent, name, member, error);
    free(name);
    return index && (!member.is_folder || list_folder(volume, record, listing, index, error));
}

static bool list_folder(Volume *volume, const Record *folder, Listing *listing, uint32_t parent,
                        Error *error) {
    for (uint64_t i = 0; i * CD_DATA_SIZE < folder->size; i++) {
        Reader reader = {.bytes = sector(volume->image, folder->block + i)};
        if (!reader.bytes.size || !volume->sectors_left--)
            return error_set(error, ERROR_DAMAGED, "a folder lies past its end, or inside itself");
        for (Record record; next_record(&reader, &record);)
            if (!list_record(volume, &record, listing, parent, error))
                return false;
    }
    return true;
}

static bool has_rock_ridge(Bytes image, const Record *root) {
    Reader reader = {.bytes = sector(image, root->block)};
    Record self;
    return next_record(&reader, &self) && self.extra.size &&
           memmem(self.extra.data, self.extra.size, "SP\7\1\xBE\xEF", 6);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    Volume volume = {asset->bytes, false, asset->bytes.size / CD_DATA_SIZE};
    Record root = {0};
    for (unsigned i = 0; i < MOST_DESCRIPTORS; i++) {
        Bytes descriptor = sector(asset->bytes, DESCRIPTORS + i);
        if (!descriptor.size || descriptor.data[0] == LAST || has_rock_ridge(asset->bytes, &root))
            break;
        bool is_joliet = descriptor.data[0] == SUPPLEMENTARY &&
                         !memcmp(descriptor.data + DESCRIPTOR_ESCAPES, "%/", 2);
        Reader reader = reader_at(descriptor, DESCRIPTOR_ROOT);
        if ((is_joliet || (descriptor.data[0] == PRIMARY && !root.size)) &&
            next_record(&reader, &root))
            volume.is_joliet = is_joliet;
    }
    listing->load = load;
    return root.size ? list_folder(&volume, &root, listing, 0, error)
                     : error_set(error, ERROR_DAMAGED, "it has no root folder");
}

const AssetFormat asset_iso9660 = {"iso9660",    "an ISO 9660 image",
                                   ".iso",       .recognise = recognise,
                                   .list = list, .build = common_build_iso9660};
