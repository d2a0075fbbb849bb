/* VCDIFF (RFC 3284), with what xdelta3 adds: a header of its own, checksums and LZMA. */
#include "formats/delta.h"

#include <libdeflate.h>
#include <lzma.h>

enum { HAS_COMPRESSOR = 1, HAS_CODE_TABLE = 2, HAS_OWN_HEADER = 4 };
enum { FROM_SOURCE = 1, FROM_TARGET = 2, HAS_CHECKSUM = 4 };
enum { DATA, INSTRUCTIONS, ADDRESSES, SECTIONS };
enum { COMPRESSOR_LZMA = 2, WINDOW_LIMIT = 1 << 28, NEAR = 4, SAME = 3, MODES = 2 + NEAR + SAME };

typedef struct Step {
    enum { NOTHING, RUN, ADD, COPY } kind;
    unsigned size, mode; /* A size of 0 follows in the instructions. */
} Step;

typedef struct Decoder {
    Delta *delta;
    unsigned compressor;
    Step table[256][2];
    lzma_stream streams[SECTIONS]; /* Each goes on from window to window. */
    ByteBuffer unpacked[SECTIONS];
} Decoder;

typedef struct Window {
    unsigned flags;
    uint64_t segment_size, segment, start, size;
    Reader sections[SECTIONS];
    uint64_t near[NEAR], same[SAME * 256];
    unsigned copies;
} Window;

static void make_table(Step (*row)[2]) {
    (*row++)[0] = (Step){RUN, 0, 0};
    for (unsigned size = 0; size <= 17; size++)
        (*row++)[0] = (Step){ADD, size, 0};
    for (unsigned mode = 0; mode < MODES; mode++)
        for (unsigned size = 3; size <= 18; size++)
            (*row++)[0] = (Step){COPY, size == 3 ? 0 : size, mode};
    for (unsigned mode = 0; mode < MODES; mode++)
        for (unsigned added = 1; added <= 4; added++)
            for (unsigned size = 4; size <= (mode < 2 + NEAR ? 6U : 4U); size++, row++) {
                (*row)[0] = (Step){ADD, added, 0};
                (*row)[1] = (Step){COPY, size, mode};
            }
    for (unsigned mode = 0; mode < MODES; mode++, row++) {
        (*row)[0] = (Step){COPY, 4, mode};
        (*row)[1] = (Step){ADD, 1, 0};
    }
}

static uint64_t read_number(Reader *reader) {
    uint64_t value = 0;
    for (unsigned i = 0; i < 8; i++) {
        uint8_t byte = reader_u8(reader);
        value = value << 7 | (byte & 0x7F);
        if (!(byte & 0x80))
            return value;
    }
    reader->overrun = true;
    return 0;
}

static bool unpack(Decoder *decoder, unsigned index, Reader *section) {
    if (decoder->compressor != COMPRESSOR_LZMA)
        return error_set(decoder->delta->error, ERROR_UNSUPPORTED,
                         "the patch uses xdelta's DJW or FGK compression; convert it with "
                         "'xdelta3 recode -S lzma OLD NEW'");
    lzma_stream *stream = &decoder->streams[index];
    ByteBuffer *buffer = &decoder->unpacked[index];
    uint64_t size = read_number(section);
    if (section->overrun || size > WINDOW_LIMIT ||
        (!stream->internal && lzma_stream_decoder(stream, WINDOW_LIMIT, 0) != LZMA_OK))
        return delta_damaged(decoder->delta);
    buffer->count = 0;
    stream->next_in = section->bytes.data + section->position;
    stream->avail_in = section->bytes.size - section->position;
    stream->next_out = buffer_extend(buffer, size);
    stream->avail_out = size;
    lzma_ret result = lzma_code(stream, LZMA_RUN);
    *section = reader_at(buffer_bytes(buffer), 0);
    return (result <= LZMA_STREAM_END && !stream->avail_out) || delta_damaged(decoder->delta);
}

static uint64_t read_address(Window *window, unsigned mode, uint64_t here) {
    Reader *reader = &window->sections[ADDRESSES];
    uint64_t address = mode >= 2 + NEAR ? window->same[(mode - 2 - NEAR) * 256 + reader_u8(reader)]
                       : mode >= 2      ? window->near[mode - 2] + read_number(reader)
                       : mode           ? here - read_number(reader)
                                        : read_number(reader);
    window->near[window->copies++ % NEAR] = address;
    window->same[address % COUNT_OF(window->same)] = address;
    return address;
}

/* Addresses count through the segment, and then through the window's own result. */
static bool copy(const Delta *delta, Window *window, unsigned mode, uint64_t size) {
    uint64_t here = window->segment_size + delta_size(delta) - window->start;
    uint64_t address = read_address(window, mode, here);
    if (address >= here || window->sections[ADDRESSES].overrun)
        return delta_damaged(delta);
    uint64_t outer = address < window->segment_size ? MIN(size, window->segment_size - address) : 0;
    if (outer && !(window->flags & FROM_SOURCE ? delta_copy_source : delta_copy_target)(
                     delta, window->segment + address, outer))
        return false;
    return outer == size ||
           delta_copy_target(delta, window->start + address + outer - window->segment_size,
                             size - outer);
}

static bool take_step(const Delta *delta, Window *window, Step step) {
    if (step.kind == NOTHING)
        return true;
    Reader *instructions = &window->sections[INSTRUCTIONS], *data = &window->sections[DATA];
    uint64_t size = step.size ? step.size : read_number(instructions);
    Bytes bytes = reader_bytes(data, step.kind == ADD ? size : step.kind == RUN);
    if (instructions->overrun || data->overrun || !size ||
        size > window->start + window->size - delta_size(delta))
        return delta_damaged(delta);
    if (step.kind == COPY)
        return copy(delta, window, step.mode, size);
    return delta_add(delta, bytes) &&
           (step.kind == ADD || delta_copy_target(delta, delta_size(delta) - 1, size - 1));
}

static bool decode_window(Decoder *decoder) {
    const Delta *delta = decoder->delta;
    Reader *patch = &decoder->delta->patch;
    Window window = {reader_u8(patch), .start = delta_size(delta)};
    if (window.flags & (FROM_SOURCE | FROM_TARGET)) {
        window.segment_size = read_number(patch);
        window.segment = read_number(patch);
    }
    read_number(patch); /* The size of all that follows. */
    window.size = read_number(patch);
    unsigned compressed = reader_u8(patch);
    uint64_t sizes[SECTIONS];
    for (unsigned i = 0; i < SECTIONS; i++)
        sizes[i] = read_number(patch);
    uint32_t checksum = window.flags & HAS_CHECKSUM ? reader_be32(patch) : 0;
    for (unsigned i = 0; i < SECTIONS; i++) {
        window.sections[i] = reader_at(reader_bytes(patch, sizes[i]), 0);
        if (patch->overrun || window.size > WINDOW_LIMIT)
            return delta_damaged(delta);
        if (compressed >> i & 1 && !unpack(decoder, i, &window.sections[i]))
            return false;
    }
    while (delta_size(delta) < window.start + window.size) {
        const Step *steps = decoder->table[reader_u8(&window.sections[INSTRUCTIONS])];
        if (!take_step(delta, &window, steps[0]) || !take_step(delta, &window, steps[1]))
            return false;
    }
    const ByteBuffer *held = &delta->target->held;
    if (window.flags & HAS_CHECKSUM && window.size &&
        libdeflate_adler32(1, held->items + held->count - window.size, window.size) != checksum)
        return delta_mismatch(delta);
    return delta_flush(delta);
}

bool vcdiff_apply(Delta *delta) {
    Reader *patch = &delta->patch;
    Decoder decoder = {.delta = delta};
    make_table(decoder.table);
    unsigned version = reader_u8(patch), flags = reader_u8(patch);
    if (version || flags & HAS_CODE_TABLE)
        return error_set(delta->error, ERROR_UNSUPPORTED,
                         "the patch is a kind of VCDIFF that xdelta3 does not write");
    decoder.compressor = flags & HAS_COMPRESSOR ? reader_u8(patch) : 0;
    if (flags & HAS_OWN_HEADER)
        reader_bytes(patch, read_number(patch));
    bool done = decode_window(&decoder);
    while (done && patch->position < patch->bytes.size)
        done = decode_window(&decoder);
    for (unsigned i = 0; i < SECTIONS; i++) {
        lzma_end(&decoder.streams[i]);
        free(decoder.unpacked[i].items);
    }
    return done;
}
