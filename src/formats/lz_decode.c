/* Unpacks through a small window, so that memory does not grow with the file. */
#include "formats/asset.h"
#include "formats/lz.h"

enum {
    PIECE = 1 << 17,
    STRIDE = 16,                        /* Copies go in such steps, and may run over by one. */
    GROUP_IN = 1 + 8 * 3 + STRIDE,      /* The most that eight steps of Yaz0 read, */
    GROUP_OUT = 8 * LZ_LONGEST + STRIDE /* and write. */
};

typedef struct Window {
    const Asset *asset;
    FILE *stream;
    size_t left;          /* Of the whole, from `start` on. */
    uint8_t *start, *end; /* Of what has not been written out. */
    uint8_t bytes[LZ_WINDOW + PIECE + GROUP_OUT];
} Window;

typedef struct Streams {
    Reader *flags, *references, *bytes;
    bool is_mio0;
} Streams;

static size_t still_wanted(const Window *window) {
    return window->left - (window->end - window->start);
}

static void flush(Window *window, const Reader *input) {
    size_t kept = MIN(window->end - window->bytes, LZ_WINDOW);
    fwrite(window->start, 1, window->end - window->start, window->stream);
    window->left = still_wanted(window);
    memmove(window->bytes, window->end - kept, kept);
    window->start = window->end = window->bytes + kept;
    asset_forget(window->asset, (Bytes){input->bytes.data, input->position});
}

static inline void copy_stride(uint8_t *to, const uint8_t *from) {
    uint8_t stride[STRIDE];
    memcpy(stride, from, STRIDE);
    memcpy(to, stride, STRIDE);
}

/* What is nearer than a stride repeats, so each copy doubles the distance that will do. */
static inline void copy_match(uint8_t *to, size_t distance, size_t length) {
    const uint8_t *from = to - distance, *end = to + length;
    if (distance == 1) {
        for (uint8_t byte = *from; to < end; to += STRIDE)
            memset(to, byte, STRIDE);
        return;
    }
    for (; to - from < STRIDE && to < end; to += to - from)
        copy_stride(to, from);
    for (; to < end; to += STRIDE, from += STRIDE)
        copy_stride(to, from);
}

/* Eight steps of any of the formats, with every check. */
static bool unpack_group(Window *window, const Streams *streams) {
    unsigned flags = reader_u8(streams->flags);
    for (unsigned bit = 0x80; bit && still_wanted(window); bit >>= 1) {
        if (flags & bit) {
            *window->end++ = reader_u8(streams->bytes);
            continue;
        }
        size_t reference = reader_be16(streams->references), distance = reference % LZ_WINDOW + 1;
        size_t length = streams->is_mio0  ? (reference >> 12) + 3
                        : reference >> 12 ? (reference >> 12) + 2
                                          : (size_t)reader_u8(streams->bytes) + LZ_LONG;
        if (distance > (size_t)(window->end - window->bytes))
            return false;
        length = MIN(length, still_wanted(window));
        copy_match(window->end, distance, length);
        window->end += length;
    }
    return !streams->flags->overrun && !streams->references->overrun && !streams->bytes->overrun;
}

/* Yaz0 where no check is needed: behind a full window, and short of both ends. Each turn takes a
 * run of bytes whole, found by counting flags, and the reference after it. */
static void unpack_quickly(Window *window, Reader *input) {
    if (window->end - window->bytes < LZ_WINDOW || window->left < GROUP_OUT ||
        input->bytes.size < GROUP_IN)
        return;
    const uint8_t *in = input->bytes.data + input->position;
    const uint8_t *last_in = input->bytes.data + input->bytes.size - GROUP_IN;
    uint8_t *out = window->end, *last_out = window->start + MIN(window->left - GROUP_OUT, PIECE);
    while (in < last_in && out < last_out) {
        /* A set bit for each reference, and one more that ends the group. */
        uint32_t marks = (uint32_t)(uint8_t)~*in++ << 24 | 1 << 23;
        for (;;) {
            unsigned run = __builtin_clz(marks);
            memcpy(out, in, 8);
            in += run, out += run;
            marks = marks << run << 1;
            if (!marks)
                break;
            size_t reference = load_be16(in), distance = reference % LZ_WINDOW + 1;
            size_t length = reference >> 12 ? (reference >> 12) + 2 : (size_t)in[2] + LZ_LONG;
            in += reference >> 12 ? 2 : 3;
            if (__builtin_expect(length <= MIN(distance, STRIDE), 1))
                copy_stride(out, out - distance);
            else
                copy_match(out, distance, length);
            out += length;
        }
    }
    input->position = in - input->bytes.data;
    window->end = out;
}

static bool unpack(const Asset *asset, FILE *stream, Error *error) {
    Reader header = reader_at(asset->bytes, 4), flags = reader_at(asset->bytes, LZ_HEADER_SIZE);
    size_t size = reader_be32(&header);
    Reader references = reader_at(asset->bytes, reader_be32(&header));
    Reader bytes = reader_at(asset->bytes, reader_be32(&header));
    bool is_yaz0 = asset->format == &asset_yaz0;
    Streams streams = {&flags, is_yaz0 ? &flags : &references, is_yaz0 ? &flags : &bytes,
                       asset->format == &asset_mio0};
    if (size > ASSET_SIZE_LIMIT)
        return error_set(error, ERROR_UNSUPPORTED, "it unpacks to more than the limit of 2 GiB");
    Window *window = alloc_zeroed(1, sizeof *window);
    window->asset = asset, window->stream = stream, window->left = size;
    window->start = window->end = window->bytes;
    bool is_sound = !flags.overrun && size / LZ_LONGEST <= asset->bytes.size;
    while (is_sound && window->left) {
        if (is_yaz0)
            unpack_quickly(window, &flags);
        if (window->end >= window->bytes + PIECE || !still_wanted(window))
            flush(window, &flags);
        else
            is_sound = unpack_group(window, &streams);
    }
    free(window);
    return is_sound || error_set(error, ERROR_DAMAGED, "the compressed data is cut off or damaged");
}

const AssetFormat asset_yaz0 = {"yaz0", "compressed with Yaz0", ".szs .yaz0",
                                "Yaz0", .unpack = unpack,       .pack = yaz0_encode};
const AssetFormat asset_yay0 = {"yay0", "compressed with Yay0", ".szp .yay0",
                                "Yay0", .unpack = unpack,       .pack = yay0_encode};
const AssetFormat asset_mio0 = {"mio0", "compressed with MIO0", ".mio0",
                                "MIO0", .unpack = unpack,       .pack = mio0_encode};
