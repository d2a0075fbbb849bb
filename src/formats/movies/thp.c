/* THP, the GameCube's and Wii's movie. A frame is a JPEG picture whose scan has no stuffed bytes,
 * and the DSP's ADPCM. */
#include "formats/movies/movie.h"
#include "formats/sound/dsp.h"

#include <math.h>
#include <turbojpeg.h>

enum { VIDEO, AUDIO, VERSION_1_1 = 0x11000 };
enum { ALIGNMENT = 32, SOUND_HEADER_SIZE = 80, DEFAULT_QUALITY = 85 };
enum { JPEG_RESTARTS = 0xFFDD, JPEG_SCAN = 0xFFDA, JPEG_END = 0xFFD9 };

static void walk_header(Layout *layout) {
    layout_fields(layout, "tag =THP; u32 version largest_frame most_samples; f32 rate;"
                          "u32 frames first_size data_size");
    LayoutSlot components = layout_slot(layout, 4);
    layout_fields(layout, "u32 index first_frame last_frame");
    layout_follow(layout, components, 0, 4);
    layout_fields(layout, "u32 components; u8 video_kind sound_kind; fill 14; u32 width height");
    int64_t count = layout_int(layout, "components");
    bool is_late = layout_int(layout, "version") >= VERSION_1_1;
    if (count < 1 || count > 2 || layout_int(layout, "video_kind") != VIDEO ||
        (count == 2 && layout_int(layout, "sound_kind") != AUDIO))
        layout_fail(layout, ERROR_UNSUPPORTED,
                    "its components are not a picture and perhaps sound");
    layout_fields(layout, is_late ? "u32 interlacing" : "");
    layout_fields(layout, count == 2 ? "u32 channel_count sample_rate samples" : "");
    layout_fields(layout, count == 2 && is_late ? "u32 tracks" : "");
}

/* The context is the header's tree. The sound's size is of one track. */
static void walk_frame(Layout *layout) {
    layout_fields(layout, "u32 next_size previous_size picture_size");
    layout_fields(layout,
                  tree_int(layout->style.context, "components") == 2 ? "u32 sound_size" : "");
}

static void walk_sound(Layout *layout) {
    layout_fields(layout, "u32 channel_size count");
    layout_records(layout, "channels", "s16 weights[16]", 2);
    layout_records(layout, "channels", "s16 history[2]", 2);
}

/* All of the file, which only the swap needs at once. */
static void walk(Layout *layout) {
    walk_header(layout);
    layout->style.context = layout->path[0].object;
    int64_t frames = layout_int(layout, "frames"), size = layout_int(layout, "first_size");
    if (layout_int(layout, "index")) {
        layout_seek(layout, layout_int(layout, "index"));
        layout_numbers(layout, "offsets", "u32", frames);
    }
    for (int64_t at = layout_int(layout, "first_frame"); frames-- && !layout->has_failed;) {
        layout_seek(layout, at);
        walk_frame(layout);
        size_t sound = layout->position + layout_int(layout, "picture_size");
        for (int64_t i = 0; layout_int(layout, "sound_size") &&
                            i < MAX(layout_int(layout, "tracks"), 1) && !layout->has_failed;
             i++) {
            layout_seek(layout, sound + i * layout_int(layout, "sound_size"));
            walk_sound(layout);
        }
        at += size;
        size = layout_int(layout, "next_size");
    }
}

/* Where the scan's data starts, or zero. Restart markers cannot be told from data there. */
static size_t find_scan(Bytes picture) {
    Reader reader = reader_at(picture, 2);
    for (unsigned marker = 0; marker != JPEG_SCAN && !reader.overrun;) {
        marker = reader_be16(&reader);
        Reader segment = {.bytes = reader_bytes(&reader, (uint16_t)(reader_be16(&reader) - 2))};
        if (marker == JPEG_RESTARTS && reader_be16(&segment))
            return 0;
    }
    return reader.overrun ? 0 : reader.position;
}

typedef struct Decoder {
    MovieSink *sink;
    LayoutStyle style;
    MovieQueue queue;
    ByteBuffer picture, scratch;
} Decoder;

/* The picture's own end is stuffed too, and is never reached. */
static void stuff(Bytes picture, size_t scan, ByteBuffer *buffer) {
    array_reserve(buffer, 2 * picture.size + 2);
    uint8_t *to = mempcpy(buffer->items, picture.data, scan);
    for (const uint8_t *from = picture.data + scan, *end = picture.data + picture.size;
         from < end;) {
        const uint8_t *found = memchr(from, 0xFF, end - from), *next = found ? found + 1 : end;
        to = mempcpy(to, from, next - from);
        *to++ = 0;
        from = next;
    }
    store_be16(to, JPEG_END);
    buffer->count = to + 2 - buffer->items;
}

static bool decode_with(tjhandle jpeg, const ByteBuffer *picture, const MovieInfo *info,
                        MoviePlanes planes, Error *error) {
    int width = 0, height = 0, sampling = 0, space = 0;
    tjDecompressHeader3(jpeg, picture->items, picture->count, &width, &height, &sampling, &space);
    if (width != (int)info->width || height != (int)info->height || sampling != TJSAMP_420)
        return error_set(error, ERROR_DAMAGED, "its picture is not 4:2:0 at the movie's size");
    return tjDecompressToYUVPlanes(jpeg, picture->items, picture->count, planes.planes, 0,
                                   planes.strides, 0, TJFLAG_LIMITSCANS) == 0 ||
           tjGetErrorCode(jpeg) != TJERR_FATAL ||
           error_set(error, ERROR_DAMAGED, "%s", tjGetErrorStr2(jpeg));
}

static bool decode_picture(ByteBuffer *picture, const MovieInfo *info, const MoviePlanes *planes,
                           Error *error) {
    size_t scan = find_scan(buffer_bytes(picture));
    if (!scan)
        return error_set(error, ERROR_UNSUPPORTED,
                         "its picture is damaged, or has restart markers");
    ByteBuffer stuffed = {0};
    stuff(buffer_bytes(picture), scan, &stuffed);
    tjhandle jpeg = tjInitDecompress();
    bool done = decode_with(jpeg, &stuffed, info, *planes, error);
    tjDestroy(jpeg);
    free(stuffed.items);
    return done;
}

static bool decode_sound(Decoder *decoder, Bytes sound, Error *error) {
    json_t *tree = layout_read(walk_sound, sound, decoder->style, error);
    size_t count = tree_int(tree, "count"), channels = decoder->sink->info.sound.channels;
    bool done = tree && (SOUND_HEADER_SIZE + (channels - 1) * tree_int(tree, "channel_size") +
                                 adpcm_size(ADPCM_DSP, count) <=
                             sound.size ||
                         error_set(error, ERROR_DAMAGED, "its sound is cut off"));
    decoder->sink->info.sound.count += count;
    if (done && decoder->sink->sound) {
        array_reserve(&decoder->scratch, 2 * channels * count);
        for (size_t i = 0; i < channels; i++) {
            Adpcm codec = dsp_codec_of(tree_at(tree, "channels", i));
            adpcm_decode(&codec,
                         sound.data + SOUND_HEADER_SIZE + i * tree_int(tree, "channel_size"),
                         (int16_t *)decoder->scratch.items + i, channels, count);
        }
        fwrite(decoder->scratch.items, 2 * channels, count, decoder->sink->sound);
    }
    json_decref(tree);
    return done;
}

/* Sets the next frame's size. */
static bool decode_frame(Decoder *decoder, Bytes frame, size_t *size, Error *error) {
    json_t *tree = layout_read(walk_frame, frame, decoder->style, error);
    bool has_sound = decoder->sink->info.sound.channels;
    Reader reader = reader_at(frame, has_sound ? 16 : 12);
    Bytes picture = reader_bytes(&reader, tree_int(tree, "picture_size"));
    Bytes sound = reader_bytes(&reader, tree_int(tree, "sound_size"));
    *size = tree_int(tree, "next_size");
    json_decref(tree);
    if (reader.overrun)
        return error_set(error, ERROR_DAMAGED, "it is cut off or damaged");
    buffer_append(&decoder->picture, picture.data, decoder->sink->pictures ? picture.size : 0);
    return !has_sound || decode_sound(decoder, sound, error);
}

static bool decode_frames(const Asset *asset, const json_t *header, MovieSink *sink, Error *error) {
    Decoder decoder = {
        sink, {asset->is_cooked, false, header}, .queue = {sink, .decode = decode_picture}};
    Reader reader = reader_at(asset->bytes, tree_int(header, "first_frame"));
    size_t size = tree_int(header, "first_size");
    bool done = true;
    for (size_t index = 0; done && index < sink->info.frames; index++) {
        Bytes frame = reader_bytes(&reader, size);
        done = (decode_frame(&decoder, frame, &size, error) || movie_blame(index, error)) &&
               (!sink->pictures || movie_queue_add(&decoder.queue, &decoder.picture, error));
        asset_forget(asset, frame);
    }
    free(decoder.picture.items);
    free(decoder.scratch.items);
    return movie_queue_end(&decoder.queue, done, error);
}

static bool read_movie(const Asset *asset, MovieSink *sink, Error *error) {
    json_t *header =
        layout_read(walk_header, asset->bytes, (LayoutStyle){.is_little = asset->is_cooked}, error);
    bool has_sound = tree_int(header, "components") == 2;
    sink->info = (MovieInfo){
        tree_int(header, "width"),
        tree_int(header, "height"),
        tree_int(header, "frames"),
        tree_real(header, "rate"),
        {MIN(tree_int(header, "channel_count"), 2), .rate = tree_int(header, "sample_rate")}};
    bool done = header && movie_check(&sink->info, error) &&
                (!has_sound || clip_check(&sink->info.sound, 0, error)) &&
                decode_frames(asset, header, sink, error);
    json_decref(header);
    return done;
}

typedef struct Encoder {
    const Movie *movie;
    int quality;
    FILE *stream;
    json_t *frames, *header;
    AdpcmTrack tracks[2];
} Encoder;

static bool append_tree(LayoutWalk *part, json_t *tree, const json_t *header, ByteBuffer *frame,
                        Error *error) {
    Bytes bytes;
    bool done = layout_write(part, tree, (LayoutStyle){.context = header}, &bytes, error);
    buffer_append(frame, bytes.data, bytes.size);
    free((void *)bytes.data);
    json_decref(tree);
    return done;
}

static void unstuff(Bytes jpeg, ByteBuffer *picture) {
    size_t scan = find_scan(jpeg);
    buffer_append(picture, jpeg.data, scan);
    for (const uint8_t *from = jpeg.data + scan, *end = jpeg.data + jpeg.size; from < end;) {
        const uint8_t *found = memchr(from, 0xFF, end - from), *next = found ? found + 1 : end;
        buffer_append(picture, from, next - from);
        from = next + (next < end && !*next);
    }
    buffer_align(picture, 4);
}

static bool encode_picture(void *context, size_t index, const MoviePlanes *planes,
                           ByteBuffer *picture, Error *error) {
    (void)index;
    const Encoder *encoder = context;
    const MovieInfo *info = &encoder->movie->info;
    tjhandle jpeg = tjInitCompress();
    uint8_t *data = NULL;
    unsigned long size = 0;
    bool done = tjCompressFromYUVPlanes(jpeg, (const uint8_t **)planes->planes, (int)info->width,
                                        planes->strides, (int)info->height, TJSAMP_420, &data,
                                        &size, encoder->quality, TJFLAG_ACCURATEDCT) == 0 ||
                error_set(error, ERROR_UNSUPPORTED, "%s", tjGetErrorStr2(jpeg));
    if (done)
        unstuff((Bytes){data, size}, picture);
    tjFree(data);
    tjDestroy(jpeg);
    return done;
}

/* Each frame's sound is whole frames of ADPCM. */
static size_t first_sample(const MovieInfo *info, size_t frame) {
    return round_up(llround((double)frame * info->sound.rate / info->rate),
                    adpcm_frame_samples(ADPCM_DSP));
}

static bool append_sound(Encoder *encoder, size_t index, ByteBuffer *body, Error *error) {
    size_t first = first_sample(&encoder->movie->info, index);
    size_t count = first_sample(&encoder->movie->info, index + 1) - first;
    size_t size = adpcm_size(ADPCM_DSP, count);
    json_t *tree = json_pack("{si si s[oo]}", "channel_size", (int)size, "count", (int)count,
                             "channels", dsp_parameters(&encoder->tracks[0], first, 0),
                             dsp_parameters(&encoder->tracks[1], first, 0));
    tree_set_int(encoder->header, "most_samples",
                 MAX(tree_int(encoder->header, "most_samples"), (int64_t)count));
    bool done = append_tree(walk_sound, tree, NULL, body, error);
    for (size_t i = 0; i < 2; i++)
        buffer_append(body, encoder->tracks[i].frames.data + adpcm_size(ADPCM_DSP, first), size);
    return done;
}

static bool put_frame(void *context, size_t index, ByteBuffer *body, Error *error) {
    Encoder *encoder = context;
    bool has_sound = encoder->movie->info.sound.channels;
    size_t picture_size = body->count;
    bool done = !has_sound || append_sound(encoder, index, body, error);
    ByteBuffer whole = {0};
    buffer_extend(&whole, has_sound ? 16 : 12);
    buffer_append(&whole, body->items, body->count);
    buffer_align(&whole, ALIGNMENT);
    asset_put(encoder->stream, buffer_bytes(&whole));
    json_array_append_new(encoder->frames,
                          json_pack("{sI sI sI}", "picture_size", (json_int_t)picture_size,
                                    "sound_size", (json_int_t)(body->count - picture_size), "size",
                                    (json_int_t)whole.count));
    free(whole.items);
    return done;
}

/* Each frame states its neighbours' sizes, round in a ring, so the headers are written last. */
static bool put_headers(json_t *header, const json_t *frames, FILE *stream, Error *error) {
    size_t count = json_array_size(frames);
    int64_t at = tree_int(header, "first_frame"), largest = 0;
    bool done = true;
    for (size_t i = 0; done && i < count; i++) {
        json_t *frame = json_array_get(frames, i);
        tree_set_int(frame, "next_size", tree_int(json_array_get(frames, (i + 1) % count), "size"));
        tree_set_int(frame, "previous_size",
                     tree_int(json_array_get(frames, (i + count - 1) % count), "size"));
        ByteBuffer bytes = {0};
        done = append_tree(walk_frame, json_incref(frame), header, &bytes, error);
        fseeko(stream, at, SEEK_SET);
        asset_put(stream, buffer_bytes(&bytes));
        free(bytes.items);
        tree_set_int(header, "last_frame", at);
        at += tree_int(frame, "size");
        largest = MAX(largest, tree_int(frame, "size"));
    }
    tree_set_int(header, "largest_frame", largest);
    tree_set_int(header, "first_size", tree_int(json_array_get(frames, 0), "size"));
    tree_set_int(header, "data_size", at - tree_int(header, "first_frame"));
    fseeko(stream, 0, SEEK_SET);
    done = done && layout_put(walk_header, json_incref(header), stream, error);
    fseeko(stream, at, SEEK_SET);
    return done;
}

/* In stereo, and cut or filled up to the pictures' length. */
static void encode_tracks(Encoder *encoder) {
    const MovieInfo *info = &encoder->movie->info;
    size_t count = first_sample(info, info->frames);
    int16_t *samples = alloc_zeroed(count, 2 * sizeof *samples);
    for (size_t i = 0; i < 2 * MIN(count, info->sound.count); i++)
        samples[i] = info->sound.samples[info->sound.channels == 2 ? i : i / 2];
    adpcm_tracks(ADPCM_DSP, samples, 2, count, encoder->tracks);
    tree_set_int(encoder->header, "samples", (int64_t)count);
    free(samples);
}

static bool write_movie(const Movie *movie, const AssetTarget *target, Error *error) {
    enum { FIRST_FRAME = 0x60 };
    const MovieInfo *info = &movie->info;
    bool has_sound = info->sound.channels;
    if (info->width % MOVIE_MACROBLOCK || info->height % MOVIE_MACROBLOCK)
        return error_set(error, ERROR_UNSUPPORTED,
                         "THP's width and height must be multiples of 16");
    if (has_sound &&
        (!clip_check_channels(&info->sound, 2, "THP", error) ||
         !clip_check(&(Clip){2, info->sound.rate, .count = first_sample(info, info->frames)},
                     SIZE_MAX, error)))
        return false;
    Encoder encoder = {
        movie, target->options.quality ? (int)target->options.quality : DEFAULT_QUALITY,
        target->stream, json_array(),
        .header = json_pack("{si sf si si si si si si si si si}", "version", VERSION_1_1, "rate",
                            info->rate, "frames", (int)info->frames, "first_frame", FIRST_FRAME,
                            "components", 1 + has_sound, "sound_kind", has_sound ? AUDIO : 0xFF,
                            "width", info->width, "height", info->height, "channel_count", 2,
                            "sample_rate", info->sound.rate, "tracks", 1)};
    if (has_sound)
        encode_tracks(&encoder);
    asset_put(target->stream, (Bytes){(uint8_t[FIRST_FRAME]){0}, FIRST_FRAME});
    bool done = movie_encode(movie, encode_picture, put_frame, &encoder, error) &&
                put_headers(encoder.header, encoder.frames, target->stream, error);
    for (size_t i = 0; i < 2; i++)
        adpcm_track_free(&encoder.tracks[i]);
    json_decref(encoder.frames);
    json_decref(encoder.header);
    return done;
}

const AssetFormat asset_thp = {"thp",
                               "a THP movie",
                               ".thp",
                               "THP",
                               .layout = walk,
                               .cooks = true,
                               .read_movie = read_movie,
                               .write_movie = write_movie};
