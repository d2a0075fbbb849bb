#include "formats/yay0.h"

#include "base/alloc.h"

#include <string.h>

enum { HEADER_SIZE = 16, WINDOW = 4096, HASH_BITS = 12, SEARCH_DEPTH = 32 };

/* A reference states a length below LONG_MATCH in four bits, and another in a byte of its own. */
enum { SHORTEST_MATCH = 3, LONG_MATCH = 18, LONGEST_MATCH = LONG_MATCH + 255 };

typedef struct Match {
    size_t distance, length;
} Match;

typedef struct Encoder {
    Bytes plain;
    /* Chains of the positions at which three bytes hash alike, each plus one. */
    uint32_t latest[1 << HASH_BITS], earlier[WINDOW];
    ARRAY(uint8_t) flags, references, bytes;
    size_t steps;
} Encoder;

/* NULL too near the end for a match. */
static uint32_t *chain(Encoder *encoder, size_t at) {
    if (at + SHORTEST_MATCH > encoder->plain.size)
        return NULL;
    uint32_t three = load_be16(encoder->plain.data + at) << 8 | encoder->plain.data[at + 2];
    return &encoder->latest[three * 0x9E3779B1U >> (32 - HASH_BITS)];
}

static void remember(Encoder *encoder, size_t at) {
    uint32_t *latest = chain(encoder, at);
    if (latest) {
        encoder->earlier[at % WINDOW] = *latest;
        *latest = at + 1;
    }
}

static Match find_match(Encoder *encoder, size_t at) {
    const uint8_t *data = encoder->plain.data;
    const uint32_t *link = chain(encoder, at);
    size_t limit = MIN(encoder->plain.size - at, (size_t)LONGEST_MATCH);
    Match best = {0};
    for (unsigned i = 0; i < SEARCH_DEPTH && link && *link && at - *link < WINDOW; i++) {
        size_t from = *link - 1, length = 0;
        while (length < limit && data[from + length] == data[at + length])
            length++;
        if (length > best.length)
            best = (Match){at - from, length};
        link = length < limit ? &encoder->earlier[from % WINDOW] : NULL;
    }
    return best;
}

static void put_flag(Encoder *encoder, bool literal) {
    if (encoder->steps % 32 == 0)
        for (unsigned i = 0; i < 4; i++)
            array_push(&encoder->flags, 0);
    encoder->flags.items[encoder->steps / 8] |= literal << (7 - encoder->steps % 8);
    encoder->steps++;
}

/* Returns how many bytes it covered. */
static size_t encode_step(Encoder *encoder, size_t at) {
    Match match = find_match(encoder, at);
    put_flag(encoder, match.length < SHORTEST_MATCH);
    if (match.length < SHORTEST_MATCH) {
        array_push(&encoder->bytes, encoder->plain.data[at]);
        return 1;
    }
    size_t reference =
        (match.length < LONG_MATCH ? match.length - 2 : 0) << 12 | (match.distance - 1);
    array_push(&encoder->references, reference >> 8);
    array_push(&encoder->references, reference & 0xFF);
    if (match.length >= LONG_MATCH)
        array_push(&encoder->bytes, match.length - LONG_MATCH);
    return match.length;
}

static void move_stream(uint8_t *to, uint8_t *stream, size_t size) {
    if (stream)
        memcpy(to, stream, size);
    free(stream);
}

Bytes yay0_encode(Bytes plain) {
    Encoder encoder = {.plain = plain};
    for (size_t at = 0; at < plain.size;)
        for (size_t end = at + encode_step(&encoder, at); at < end; at++)
            remember(&encoder, at);
    size_t references = HEADER_SIZE + encoder.flags.count;
    size_t bytes = references + encoder.references.count, size = bytes + encoder.bytes.count;
    uint8_t *packed = alloc_zeroed(size, 1);
    store_be32(packed, 0x59617930); /* "Yay0" */
    store_be32(packed + 4, plain.size);
    store_be32(packed + 8, references);
    store_be32(packed + 12, bytes);
    move_stream(packed + HEADER_SIZE, encoder.flags.items, encoder.flags.count);
    move_stream(packed + references, encoder.references.items, encoder.references.count);
    move_stream(packed + bytes, encoder.bytes.items, encoder.bytes.count);
    return (Bytes){packed, size};
}
