/* STR and XA, the PlayStation's streams: a CD's sectors of pictures and of sound, interleaved. A
 * file has them raw, with only their subheaders, or as plain data, which loses the sound. */
#include "formats/cd_sector.h"
#include "formats/listing.h"
#include "formats/movies/mdec.h"
#include "formats/sound/adpcm.h"

#include <math.h>

enum { RIFF_HEADER_SIZE = 44, SUBHEADER_SIZE = 8, CHANNELS = 32, SECTORS_SEARCHED = 64 };
enum { CHUNK_HEADER_SIZE = 32, CHUNK_SIZE = CD_DATA_SIZE - CHUNK_HEADER_SIZE, DOUBLE_SPEED = 150 };

/* A sector of sound has groups of units, which are frames with their bytes interleaved. */
enum { GROUPS = 18, GROUP_SIZE = 128, UNITS = 8, UNIT_SAMPLES = 28, UNIT_DATA = 16 };
enum { SECTOR_SAMPLES = GROUPS * UNITS * UNIT_SAMPLES, FULL_RATE = 37800 };
enum { STEREO = 1, HALF_RATE = 4, EIGHT_BITS = 16 };

static const uint8_t video_mark[] = {0x60, 0x01, 0x01, 0x80};

typedef struct Sectors {
    Bytes bytes;
    size_t size, count;
} Sectors;

typedef struct Sector {
    unsigned channel, coding;
    bool is_sound, is_picture;
    const uint8_t *data;
} Sector;

static Sectors sectors_of(Bytes file) {
    if (file.size >= RIFF_HEADER_SIZE && memcmp(file.data + 8, "CDXA", 4) == 0)
        file = (Bytes){file.data + RIFF_HEADER_SIZE, file.size - RIFF_HEADER_SIZE};
    size_t size = CD_SECTOR_SIZE;
    if (file.size >= CD_DATA_SIZE && !cd_sector_recognise(file))
        size =
            memcmp(file.data, file.data + 4, 4) == 0 ? CD_SECTOR_SIZE - CD_SUBHEADER : CD_DATA_SIZE;
    return (Sectors){file, size, file.size / size};
}

static Sector sector_at(const Sectors *sectors, size_t index) {
    const uint8_t *at = sectors->bytes.data + index * sectors->size;
    Sector sector = {.data = at};
    if (sectors->size != CD_DATA_SIZE) {
        at += sectors->size == CD_SECTOR_SIZE ? CD_SUBHEADER : 0;
        sector =
            (Sector){at[1] % CHANNELS, at[3],
                     (at[2] & (CD_AUDIO | CD_VIDEO | CD_DATA | CD_FORM2)) == (CD_AUDIO | CD_FORM2),
                     .data = at + SUBHEADER_SIZE};
    }
    sector.is_picture = !sector.is_sound && memcmp(sector.data, video_mark, sizeof video_mark) == 0;
    return sector;
}

static bool recognise_str(Bytes file) {
    Sectors sectors = sectors_of(file);
    for (size_t i = 0; i < MIN(sectors.count, (size_t)SECTORS_SEARCHED); i++) {
        Sector sector = sector_at(&sectors, i);
        if (sector.is_picture || (!i && !sector.is_sound && !cd_sector_recognise(sectors.bytes)))
            return sector.is_picture;
    }
    return false;
}

/* A group states its units' headers twice. */
static bool recognise_xa(Bytes file) {
    Sectors sectors = sectors_of(file);
    Sector first = sectors.count ? sector_at(&sectors, 0) : (Sector){0};
    return first.is_sound && !memcmp(first.data, first.data + 4, 4) && !recognise_str(file);
}

static void walk_chunk(Layout *layout) {
    layout->style.is_little = true;
    layout_fields(layout, "u32 =0x80010160; u16 chunk chunks; u32 frame size; u16 width height");
    layout_data(layout, "start", 8, 1);
    layout_fields(layout, "pad 4");
}

static void decode_sound(const uint8_t *data, Adpcm codecs[2], size_t channels, FILE *stream) {
    int16_t samples[SECTOR_SAMPLES];
    for (size_t unit = 0; unit < (size_t)GROUPS * UNITS; unit++) {
        const uint8_t *group = data + unit / UNITS * GROUP_SIZE;
        uint8_t frame[16] = {group[4 + unit % UNITS] & 0x3F};
        for (size_t i = 0; i < UNIT_SAMPLES; i++)
            frame[2 + i / 2] |= (group[UNIT_DATA + 4 * i + unit % UNITS / 2] >> unit % 2 * 4 & 15)
                                << i % 2 * 4;
        adpcm_decode(&codecs[unit % channels], frame,
                     samples + unit / channels * channels * UNIT_SAMPLES + unit % channels,
                     channels, UNIT_SAMPLES);
    }
    fwrite(samples, sizeof samples, 1, stream);
}

/* The first of each kind of sector chooses its channel. */
typedef struct Track {
    size_t count, first, last; /* Of frames' starts, or of sectors of sound. */
    unsigned channel;
} Track;

typedef struct Decoder {
    MovieSink *sink;
    Track pictures, sound;
    Adpcm codecs[2];
    MovieQueue queue;
    ByteBuffer frame;
    size_t chunks_left;
} Decoder;

static void count_in(Track *track, const Sector *sector, size_t index) {
    *track = (Track){track->count + 1, track->count ? track->first : index, index, sector->channel};
}

static bool take_sound(Decoder *decoder, const Sector *sector, size_t index, Error *error) {
    Clip *clip = &decoder->sink->info.sound;
    if (decoder->sound.count && sector->channel != decoder->sound.channel)
        return true;
    if (sector->coding & EIGHT_BITS)
        return error_set(error, ERROR_UNSUPPORTED, "its sound has 8 bits a sample, and not 4");
    if (!decoder->sound.count)
        *clip = (Clip){sector->coding & STEREO ? 2 : 1,
                       .rate = sector->coding & HALF_RATE ? FULL_RATE / 2 : FULL_RATE};
    count_in(&decoder->sound, sector, index);
    clip->count += SECTOR_SAMPLES / clip->channels;
    if (decoder->sink->sound)
        decode_sound(sector->data, decoder->codecs, clip->channels, decoder->sink->sound);
    return true;
}

static bool start_picture(Decoder *decoder, const Sector *sector, size_t index, Error *error) {
    json_t *header =
        layout_read(walk_chunk, (Bytes){sector->data, CHUNK_HEADER_SIZE}, (LayoutStyle){0}, error);
    MovieInfo *info = &decoder->sink->info;
    uint32_t width = tree_int(header, "width"), height = tree_int(header, "height");
    decoder->chunks_left = tree_int(header, "chunk") ? 0 : tree_int(header, "chunks");
    decoder->frame.count = 0;
    json_decref(header);
    if (!decoder->chunks_left)
        return true;
    if (!decoder->pictures.count) {
        info->width = width, info->height = height;
        if (!movie_check(info, error))
            return false;
    }
    count_in(&decoder->pictures, sector, index);
    return (width == info->width && height == info->height) ||
           error_set(error, ERROR_UNSUPPORTED, "its pictures change size at frame %zu",
                     info->frames);
}

/* A frame whose start or end is missing, as where a file was cut from a longer one, is left out. */
static bool take_picture(Decoder *decoder, const Sector *sector, size_t index, Error *error) {
    if (decoder->pictures.count && sector->channel != decoder->pictures.channel)
        return true;
    bool is_first = !load_be16(sector->data + sizeof video_mark);
    if (is_first && !start_picture(decoder, sector, index, error))
        return false;
    if (!decoder->chunks_left)
        return true;
    if (decoder->sink->pictures)
        buffer_append(&decoder->frame, sector->data + CHUNK_HEADER_SIZE, CHUNK_SIZE);
    if (--decoder->chunks_left)
        return true;
    decoder->sink->info.frames++;
    return !decoder->sink->pictures || movie_queue_add(&decoder->queue, &decoder->frame, error);
}

static double spacing(const Track *track) {
    return (double)(track->last - track->first) / (double)(track->count - 1);
}

/* No file states it. The sound tells how fast the drive turns; without any, it is at double speed.
 */
static double frame_rate(const Decoder *decoder) {
    const Clip *clip = &decoder->sink->info.sound;
    double speed = decoder->sound.count > 1
                       ? spacing(&decoder->sound) * clip->rate * clip->channels / SECTOR_SAMPLES
                       : DOUBLE_SPEED;
    double rate = decoder->pictures.count > 1 ? speed / spacing(&decoder->pictures) : 15;
    double doubt = rate * 1.5 / (double)(decoder->pictures.last - decoder->pictures.first + 1);
    return fmin(fmax(fabs(rate - round(rate)) <= doubt ? round(rate) : rate, 0.1), 1000);
}

static bool read_movie(const Asset *asset, MovieSink *sink, Error *error) {
    Sectors sectors = sectors_of(asset->bytes);
    Decoder decoder = {sink, .codecs = {adpcm_start(ADPCM_XA), adpcm_start(ADPCM_XA)},
                       .queue = {sink, .decode = mdec_decode}};
    sink->info = (MovieInfo){.rate = 1};
    bool done = true;
    for (size_t i = 0; done && i < sectors.count; i++) {
        Sector sector = sector_at(&sectors, i);
        done = sector.is_sound ? take_sound(&decoder, &sector, i, error)
                               : !sector.is_picture || take_picture(&decoder, &sector, i, error);
        asset_forget(asset, (Bytes){sectors.bytes.data + i * sectors.size, sectors.size});
    }
    sink->info.rate = frame_rate(&decoder);
    free(decoder.frame.items);
    return movie_queue_end(&decoder.queue, done, error);
}

static bool read_xa(const Asset *asset, Clip *clip, Error *error) {
    Asset movie = *asset;
    movie.format = &asset_str;
    return movie_read_sound(&movie, clip, error);
}

static bool load_channel(const Listing *listing, const Member *member, Asset *asset, Error *error) {
    (void)error;
    Sectors sectors = sectors_of(listing->asset->bytes);
    ByteBuffer part = {0};
    for (size_t i = 0; i < sectors.count; i++)
        if (sector_at(&sectors, i).is_sound && sector_at(&sectors, i).channel == member->place)
            buffer_append(&part, sectors.bytes.data + i * sectors.size, sectors.size);
    asset_adopt(asset, buffer_bytes(&part));
    return true;
}

/* Several sounds are often interleaved in one file. With only one, there is nothing to list. */
static bool list_channels(const Asset *asset, Listing *listing, Error *error) {
    Sectors sectors = sectors_of(asset->bytes);
    size_t sizes[CHANNELS] = {0}, total = 0;
    for (size_t i = 0; i < sectors.count; i++) {
        Sector sector = sector_at(&sectors, i);
        sizes[sector.channel] += sector.is_sound ? sectors.size : 0;
        total += sector.is_sound ? sectors.size : 0;
    }
    listing->load = load_channel;
    bool done = true;
    for (unsigned channel = 0; done && channel < CHANNELS; channel++) {
        char name[16];
        snprintf(name, sizeof name, "%u.xa", channel);
        if (sizes[channel] && sizes[channel] < total)
            done = listing_add(listing, 0, name,
                               (Member){.bytes.size = sizes[channel], .place = channel}, error);
    }
    return done;
}

typedef struct Encoder {
    FILE *stream;
    const MovieInfo *info; /* Of a movie. */
    uint32_t block;
    Clip sound;
    size_t samples_done, interval; /* A sector of sound comes once in so many, if at all. */
    Adpcm codecs[2];
} Encoder;

static void put_sector(Encoder *encoder, uint8_t *sector, unsigned kind, unsigned coding) {
    const uint8_t subheader[] = {1, 0, kind | CD_REAL_TIME, coding};
    memcpy(mempcpy(sector + CD_SUBHEADER, subheader, 4), subheader, 4);
    cd_sector_finish(sector, encoder->block++);
    fwrite(sector, CD_SECTOR_SIZE, 1, encoder->stream);
}

static void put_sound(Encoder *encoder, unsigned end) {
    uint8_t sector[CD_SECTOR_SIZE] = {0}, frame[16];
    int16_t samples[SECTOR_SAMPLES] = {0};
    size_t channels = encoder->sound.channels, total = encoder->sound.count * channels;
    for (size_t i = 0; i < SECTOR_SAMPLES && encoder->samples_done < total; i++)
        samples[i] = encoder->sound.samples[encoder->samples_done++];
    for (size_t unit = 0; unit < (size_t)GROUPS * UNITS; unit++) {
        uint8_t *group = sector + CD_MODE2_DATA + unit / UNITS * GROUP_SIZE;
        adpcm_encode(&encoder->codecs[unit % channels],
                     samples + unit / channels * channels * UNIT_SAMPLES + unit % channels,
                     channels, UNIT_SAMPLES, frame);
        group[4 + unit % UNITS] = group[unit % UNITS < 4 ? unit % UNITS : 8 + unit % UNITS] =
            *frame;
        for (size_t i = 0; i < UNIT_SAMPLES; i++)
            group[UNIT_DATA + 4 * i + unit % UNITS / 2] |= (frame[2 + i / 2] >> i % 2 * 4 & 15)
                                                           << unit % 2 * 4;
    }
    put_sector(encoder, sector, CD_AUDIO | CD_FORM2 | (encoder->samples_done == total ? end : 0),
               (channels == 2 ? STEREO : 0) | (encoder->sound.rate == FULL_RATE ? 0 : HALF_RATE));
}

/* The drive has two rates, and sound at any other is resampled to the higher. */
static bool start_sound(Encoder *encoder, const Clip *clip, Error *error) {
    encoder->codecs[0] = encoder->codecs[1] = adpcm_start(ADPCM_XA);
    uint32_t rate = clip->rate == FULL_RATE / 2 ? clip->rate : FULL_RATE;
    encoder->interval = DOUBLE_SPEED * SECTOR_SAMPLES / rate / clip->channels;
    return clip_check_channels(clip, 2, "XA", error) &&
           clip_resample(clip, rate, &encoder->sound, error);
}

static bool write_xa(const Clip *clip, const AssetTarget *target, Error *error) {
    Encoder encoder = {.stream = target->stream};
    bool done = start_sound(&encoder, clip, error);
    while (done && encoder.samples_done < encoder.sound.count * clip->channels)
        put_sound(&encoder, CD_END);
    free(encoder.sound.samples);
    return done;
}

static bool is_for_sound(const Encoder *encoder, size_t block) {
    return encoder->interval && block % encoder->interval == 0;
}

static size_t first_block(const Encoder *encoder, size_t frame) {
    return llround((double)frame * DOUBLE_SPEED / encoder->info->rate);
}

static size_t count_chunks(const Encoder *encoder, size_t frame) {
    size_t chunks = 0, end = first_block(encoder, frame + 1);
    for (size_t block = first_block(encoder, frame); block < end; block++)
        chunks += !is_for_sound(encoder, block);
    return chunks;
}

static bool encode_picture(void *context, size_t index, const MoviePlanes *planes,
                           ByteBuffer *picture, Error *error) {
    const Encoder *encoder = context;
    return mdec_encode(encoder->info, planes, count_chunks(encoder, index) * CHUNK_SIZE, picture,
                       error);
}

/* Fills a frame's sectors with its picture, and the sound that is due. */
static bool put_frame(void *context, size_t index, ByteBuffer *data, Error *error) {
    Encoder *encoder = context;
    const MovieInfo *info = encoder->info;
    size_t chunks = count_chunks(encoder, index), end = first_block(encoder, index + 1);
    bool done = true;
    json_t *header = json_pack("{si si si si si so}", "chunks", (int)chunks, "frame",
                               (int)index + 1, "size", (int)data->count, "width", info->width,
                               "height", info->height, "start", tree_data((Bytes){data->items, 8}));
    buffer_extend(data, chunks * CHUNK_SIZE);
    for (size_t chunk = 0; done && encoder->block < end;) {
        if (is_for_sound(encoder, encoder->block)) {
            put_sound(encoder, 0);
            continue;
        }
        uint8_t sector[CD_SECTOR_SIZE] = {0};
        Bytes bytes;
        tree_set_int(header, "chunk", (int64_t)chunk);
        done = layout_write(walk_chunk, header, (LayoutStyle){0}, &bytes, error);
        if (done)
            memcpy(mempcpy(sector + CD_MODE2_DATA, bytes.data, bytes.size),
                   data->items + chunk++ * CHUNK_SIZE, CHUNK_SIZE);
        free((void *)bytes.data);
        put_sector(encoder, sector,
                   CD_DATA | (index + 1 == info->frames && chunk == chunks ? CD_END : 0), 0);
    }
    json_decref(header);
    return done;
}

static bool write_movie(const Movie *movie, const AssetTarget *target, Error *error) {
    const MovieInfo *info = &movie->info;
    Encoder encoder = {target->stream, .info = info};
    bool done = (!info->sound.channels || start_sound(&encoder, &info->sound, error)) &&
                movie_encode(movie, encode_picture, put_frame, &encoder, error);
    free(encoder.sound.samples);
    return done;
}

const AssetFormat asset_str = {"str",
                               "an STR movie",
                               ".str",
                               .recognise = recognise_str,
                               .list = list_channels,
                               .read_movie = read_movie,
                               .write_movie = write_movie};
const AssetFormat asset_xa = {"xa",
                              "an XA sound",
                              ".xa",
                              .recognise = recognise_xa,
                              .list = list_channels,
                              .read_sound = read_xa,
                              .write_sound = write_xa};
