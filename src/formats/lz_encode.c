#include "base/buffer.h"
#include "formats/lz.h"

enum { HASH_BITS = 13, SEARCH_DEPTH = 48 };

typedef enum Kind { YAZ0, YAY0, MIO0 } Kind;

typedef struct Match {
    size_t distance, length;
} Match;

typedef struct Encoder {
    Kind kind;
    Bytes plain;
    /* Chains of the positions at which three bytes hash alike, each plus one. */
    uint32_t latest[1 << HASH_BITS], earlier[LZ_WINDOW];
    size_t remembered;
    ByteBuffer *flags, *references, *bytes; /* All the same one, in Yaz0. */
    size_t steps, flag_at;
} Encoder;

/* NULL too near the end for a match. */
static uint32_t *chain(Encoder *encoder, size_t at) {
    if (at + LZ_SHORTEST > encoder->plain.size)
        return NULL;
    uint32_t three = load_be16(encoder->plain.data + at) << 8 | encoder->plain.data[at + 2];
    return &encoder->latest[three * 0x9E3779B1U >> (32 - HASH_BITS)];
}

static void remember_up_to(Encoder *encoder, size_t end) {
    for (; encoder->remembered < end; encoder->remembered++) {
        uint32_t *latest = chain(encoder, encoder->remembered);
        if (latest) {
            encoder->earlier[encoder->remembered % LZ_WINDOW] = *latest;
            *latest = encoder->remembered + 1;
        }
    }
}

static Match find_match(Encoder *encoder, size_t at) {
    remember_up_to(encoder, at);
    const uint8_t *data = encoder->plain.data;
    const uint32_t *link = chain(encoder, at);
    size_t longest = encoder->kind == MIO0 ? LZ_LONG : LZ_LONGEST;
    size_t limit = MIN(encoder->plain.size - at, longest);
    Match best = {0};
    for (unsigned i = 0; i < SEARCH_DEPTH && link && *link && at - *link < LZ_WINDOW; i++) {
        size_t from = *link - 1, length = 0;
        if (data[from + best.length] == data[at + best.length])
            while (length < limit && data[from + length] == data[at + length])
                length++;
        if (length > best.length)
            best = (Match){at - from, length};
        link = length < limit ? &encoder->earlier[from % LZ_WINDOW] : NULL;
    }
    return best;
}

static void put_flag(Encoder *encoder, bool literal) {
    if (encoder->steps % 8 == 0) {
        encoder->flag_at = encoder->flags->count;
        array_push(encoder->flags, 0);
    }
    encoder->flags->items[encoder->flag_at] |= literal << (7 - encoder->steps++ % 8);
}

static void put_match(Encoder *encoder, Match match) {
    bool is_long = encoder->kind != MIO0 && match.length >= LZ_LONG;
    size_t length = is_long ? 0 : match.length - (encoder->kind == MIO0 ? 3 : 2);
    store_be16(buffer_extend(encoder->references, 2), length << 12 | (match.distance - 1));
    if (is_long)
        array_push(encoder->bytes, match.length - LZ_LONG);
}

/* A match gives way to a longer one that starts a byte later. */
static void put_all(Encoder *encoder) {
    Match match = find_match(encoder, 0);
    for (size_t at = 0; at < encoder->plain.size;) {
        Match next = find_match(encoder, at + 1);
        bool literal = match.length < LZ_SHORTEST || next.length > match.length;
        put_flag(encoder, literal);
        if (literal)
            array_push(encoder->bytes, encoder->plain.data[at]);
        else
            put_match(encoder, match);
        at += literal ? 1 : match.length;
        match = literal ? next : find_match(encoder, at);
    }
}

static Bytes encode(Kind kind, const char *tag, Bytes plain) {
    ByteBuffer packed = {0}, streams[2] = {0};
    buffer_append(&packed, tag, 4);
    store_be32(buffer_extend(&packed, LZ_HEADER_SIZE - 4), plain.size);
    put_all(&(Encoder){.kind = kind,
                       .plain = plain,
                       .flags = &packed,
                       .references = kind == YAZ0 ? &packed : &streams[0],
                       .bytes = kind == YAZ0 ? &packed : &streams[1]});
    if (kind != YAZ0)
        buffer_align(&packed, 4);
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        store_be32(packed.items + 8 + 4 * i, kind == YAZ0 ? 0 : packed.count);
        buffer_append(&packed, streams[i].items, streams[i].count);
        free(streams[i].items);
    }
    return buffer_bytes(&packed);
}

Bytes yaz0_encode(Bytes plain) {
    return encode(YAZ0, "Yaz0", plain);
}

Bytes yay0_encode(Bytes plain) {
    return encode(YAY0, "Yay0", plain);
}

Bytes mio0_encode(Bytes plain) {
    return encode(MIO0, "MIO0", plain);
}
