#include "formats/archives/cdi.h"

#include "base/little.h"
#include "formats/archives/iso9660.h"

#define VERSION_2 0x80000004U
/* It gives the footer's size, where the others give its offset. */
#define VERSION_3_5 0x80000006U
#define HAS_CAPACITY 0x80000000U

enum { TRAILER_SIZE = 8, MARK_SIZE = 20, MOST_TRACKS = 99, SESSION_END_SIZE = 13 };

/* Where a track's numbers are, after its heading. */
enum {
    PREGAP = 0x02,
    LENGTH = 0x06,
    MODE = 0x10,
    SESSION = 0x18,
    FIRST_BLOCK = 0x20,
    TOTAL = 0x24,
    SECTOR_KIND = 0x38,
    CONTROL = 0x3C,
    TOTAL_AGAIN = 0x41,
    FIELDS_SIZE = 0x59,
    SOUND_SIZE = 78, /* Of what newer versions add. */
};

static const uint8_t mark[MARK_SIZE] = {0, 0, 1, 0, 0, 0, 255, 255, 255, 255,
                                        0, 0, 1, 0, 0, 0, 255, 255, 255, 255};
static const size_t sector_sizes[] = {CD_DATA_SIZE, CD_MODE2_SIZE, CD_SECTOR_SIZE};

static uint32_t word_at(Bytes bytes, size_t offset) {
    Reader reader = reader_at(bytes, offset);
    return reader_le32(&reader);
}

static unsigned read_count(Reader *reader) {
    unsigned low = reader_u8(reader);
    return low | reader_u8(reader) << 8;
}

/* Each track has one, and so has the disc. It holds the name of the image's file. */
static bool skip_heading(Reader *reader) {
    reader_bytes(reader, reader_le32(reader) ? 8 : 0);
    Bytes found = reader_bytes(reader, MARK_SIZE);
    reader_bytes(reader, 4);
    reader_bytes(reader, reader_u8(reader) + 19);
    reader_bytes(reader, reader_le32(reader) == HAS_CAPACITY ? 8 : 0);
    return !reader->overrun && memcmp(found.data, mark, MARK_SIZE) == 0;
}

static bool read_track(Reader *reader, Reader *tracks, Cdi *cdi) {
    if (!skip_heading(reader))
        return false;
    size_t position = reader->position;
    Bytes fields = reader_bytes(reader, FIELDS_SIZE);
    if (cdi->version != VERSION_2) {
        reader_bytes(reader, 5);
        reader_bytes(reader, reader_le32(reader) == UINT32_MAX ? SOUND_SIZE : 0);
    }
    if (word_at(fields, SECTOR_KIND) >= COUNT_OF(sector_sizes))
        return false;
    uint64_t size = sector_sizes[word_at(fields, SECTOR_KIND)];
    Reader track = reader_at(reader_bytes(tracks, size * word_at(fields, TOTAL)),
                             size * word_at(fields, PREGAP));
    if (!track.bytes.size)
        return false;
    Bytes bytes = {track.bytes.data + track.position, size * word_at(fields, LENGTH)};
    reader_bytes(&track, bytes.size);
    cdi->is_last = word_at(fields, MODE) != 0;
    if (cdi->is_last) {
        bool continues = cdi->track.first_block == 0 && cdi->track.sector_size == size;
        cdi->track = (CdTrack){bytes, size, word_at(fields, FIRST_BLOCK),
                               continues ? cdi->track.bytes : (Bytes){0}};
        cdi->fields = position;
    }
    return !reader->overrun && !tracks->overrun && !track.overrun;
}

static bool recognise(Bytes file) {
    return file.size > TRAILER_SIZE &&
           word_at(file, file.size - TRAILER_SIZE) - VERSION_2 <= VERSION_3_5 - VERSION_2 &&
           word_at(file, file.size - 4) - 1 < file.size;
}

bool cdi_parse(Bytes file, Cdi *cdi, Error *error) {
    if (!recognise(file))
        return error_set(error, ERROR_DAMAGED, "it does not end as a CDI does: it may be cut off");
    *cdi = (Cdi){.version = word_at(file, file.size - TRAILER_SIZE),
                 .footer = word_at(file, file.size - 4)};
    if (cdi->version == VERSION_3_5)
        cdi->footer = file.size - cdi->footer;
    Reader reader = reader_at(file, cdi->footer), tracks = {.bytes = {file.data, cdi->footer}};
    unsigned sessions = read_count(&reader);
    bool is_sound = sessions <= MOST_TRACKS;
    while (is_sound && sessions--) {
        for (unsigned count = read_count(&reader); is_sound && count; count--)
            is_sound = count <= MOST_TRACKS && read_track(&reader, &tracks, cdi);
        reader_bytes(&reader, SESSION_END_SIZE - (cdi->version == VERSION_2));
    }
    if (!is_sound || !cdi->fields)
        return error_set(error, ERROR_DAMAGED, "its table of tracks is damaged, or has no data");
    if (read_count(&reader) == 0 && skip_heading(&reader) &&
        reader.position + 4 + TRAILER_SIZE <= file.size)
        cdi->disc_length = reader.position;
    return true;
}

Bytes cdi_grown_footer(Bytes file, const Cdi *cdi, uint32_t blocks) {
    size_t start = cdi->track.bytes.data + cdi->track.bytes.size - file.data;
    ByteBuffer rest = {0};
    buffer_append(&rest, file.data + start, file.size - start);
    bool repeats = word_at(file, cdi->fields + TOTAL_AGAIN) == word_at(file, cdi->fields + TOTAL);
    const size_t counts[] = {cdi->fields + LENGTH, cdi->fields + TOTAL,
                             repeats ? cdi->fields + TOTAL_AGAIN : 0, cdi->disc_length};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        if (counts[i])
            store_le(rest.items + counts[i] - start, word_at(file, counts[i]) + blocks, 4);
    if (cdi->version != VERSION_3_5)
        store_le(rest.items + rest.count - 4, cdi->footer + blocks * cdi->track.sector_size, 4);
    return buffer_bytes(&rest);
}

/* The numbers with no name are those that DiscJuggler writes for a CD. */
static void put_heading(ByteBuffer *file, unsigned tracks) {
    enum { CAPACITY = 360000 };
    buffer_le(file, 2, tracks, 0, 0);
    buffer_append(file, mark, MARK_SIZE);
    buffer_le(file, 2, 0xAB, 0x210);
    buffer_append(file, "\010disc.cdi", 9);
    buffer_extend(file, 11);
    buffer_le(file, 4, 2, 0, HAS_CAPACITY, CAPACITY, 0x980000);
}

static void put_session(ByteBuffer *file, bool is_data, uint32_t first_block, uint32_t length) {
    put_heading(file, 1);
    const uint32_t numbers[][2] = {{0, 2},
                                   {PREGAP, CD_PREGAP},
                                   {LENGTH, length},
                                   {MODE, is_data ? 2 : 0},
                                   {SESSION, is_data},
                                   {FIRST_BLOCK, first_block},
                                   {TOTAL, CD_PREGAP + length},
                                   {SECTOR_KIND, is_data ? 1 : 2},
                                   {CONTROL, is_data ? 4 : 0},
                                   {TOTAL_AGAIN, CD_PREGAP + length}};
    uint8_t *fields = buffer_extend(file, FIELDS_SIZE + 1);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        store_le(fields + numbers[i][0], numbers[i][1], 4);
    buffer_le(file, 4, UINT32_MAX, UINT32_MAX, 1, 128, 2, 16, 44100);
    buffer_extend(file, 42);
    buffer_le(file, 4, UINT32_MAX, 0, 0, 0);
    buffer_le(file, 4, is_data ? 2 : 0, 0, first_block);
    buffer_extend(file, 1);
}

/* The shortest track that a CD allows, and the place of the session that a burner adds to it. */
Bytes cdi_blank(const char *label) {
    enum { SILENCE = 302, SECOND_SESSION = 11702 };
    ByteBuffer file = {0};
    buffer_extend(&file, (size_t)(CD_PREGAP + SILENCE) * CD_SECTOR_SIZE);
    uint8_t gap[CD_SECTOR_SIZE] = {[CD_SUBHEADER + 2] = CD_FORM2, [CD_SUBHEADER + 6] = CD_FORM2};
    cd_sector_finish(gap, 0);
    for (unsigned i = 0; i < CD_PREGAP; i++)
        buffer_append(&file, gap + CD_SUBHEADER, CD_MODE2_SIZE);
    size_t footer = file.count;
    buffer_le(&file, 2, 2);
    put_session(&file, false, 0, SILENCE);
    put_session(&file, true, SECOND_SESSION, 0);
    put_heading(&file, 0);
    buffer_le(&file, 4, SECOND_SESSION + CD_PREGAP);
    buffer_le(&file, 1, strlen(label));
    buffer_append(&file, label, strlen(label) + 1);
    buffer_le(&file, 4, 1, 1);
    buffer_extend(&file, 29);
    size_t size = file.count + TRAILER_SIZE - footer;
    buffer_le(&file, 4, VERSION_3_5, size);
    return buffer_bytes(&file);
}

static bool list(const Asset *asset, Listing *listing, Error *error) {
    Cdi cdi;
    return cdi_parse(asset->bytes, &cdi, error) && iso9660_list(cdi.track, false, listing, error);
}

const AssetFormat asset_cdi = {"cdi", "a DiscJuggler image", ".cdi", .recognise = recognise,
                               .list = list};
