/* A capture as records. Numbers are little-endian; docs/captures.md gives the order. */
#include "base/buffer.h"
#include "capture/capture.h"
#include "capture/fields.h"

#include <assert.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "numbers are stored as the host has them");

typedef struct Encoder {
    ByteBuffer out;
    const Frame *frame;
    CaptureParts parts;
} Encoder;

static void put_word(Encoder *encoder, uint32_t word) {
    buffer_append(&encoder->out, &word, sizeof word);
}

static void put_sized(Encoder *encoder, const void *data, size_t size) {
    put_word(encoder, size);
    buffer_append(&encoder->out, data, size);
}

static void put_text(Encoder *encoder, const char *text) {
    put_sized(encoder, text, strlen(text));
}

static void put_table(Encoder *encoder, const CaptureField *field) {
    for (; field->name; field++) {
        put_text(encoder, field->name);
        put_word(encoder, field->size);
    }
    put_text(encoder, "");
}

static void put_fields(Encoder *encoder, CaptureTable table, const void *object) {
    for (const CaptureField *field = capture_tables[table]; field->name; field++)
        buffer_append(&encoder->out, (const uint8_t *)object + field->offset, field->size);
}

/* Zero stands for none. */
static void put_part(Encoder *encoder, const void *part) {
    put_word(encoder, part ? capture_number(&encoder->parts, part) + 1 : 0);
}

static void put_image(Encoder *encoder, const FrameImage *image) {
    assert(image->size);
    const uint32_t shape[] = {image->kind, image->width, image->height, image->levels};
    buffer_append(&encoder->out, shape, sizeof shape);
    put_text(encoder, image->name);
    put_sized(encoder, image->pixels, image->size);
}

static void put_draw(Encoder *encoder, const FrameDraw *draw) {
    const Frame *frame = encoder->frame;
    put_part(encoder, draw->material.shader);
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
        put_part(encoder, draw->material.textures[slot]);
    put_fields(encoder, CAPTURE_DRAW, draw);
    put_text(encoder, frame_note(frame, draw));
}

static void put_pass(Encoder *encoder, const FramePass *pass) {
    put_part(encoder, pass->color);
    put_part(encoder, pass->depth);
    put_word(encoder, pass->draw_count);
    for (uint32_t i = 0; i < pass->draw_count; i++)
        put_draw(encoder, &encoder->frame->draws.items[pass->first_draw + i]);
}

static void put_parts(Encoder *encoder) {
    put_word(encoder, encoder->parts.images.count);
    array_each(image, &encoder->parts.images) {
        put_image(encoder, *image);
    }
    put_word(encoder, encoder->parts.shaders.count);
    array_each(shader, &encoder->parts.shaders) {
        put_fields(encoder, CAPTURE_LAYOUT, &(*shader)->layout);
        put_text(encoder, (*shader)->vertex);
        put_text(encoder, (*shader)->fragment);
    }
}

/* The frame comes from splice, so its draws' vertices and indices lie in order with no gaps. */
Bytes capture_encode(const Capture *capture) {
    const Frame *frame = capture->frame;
    Encoder encoder = {.frame = frame, .parts = capture_parts(frame)};
    put_text(&encoder, capture->console);
    put_text(&encoder, capture->id);
    for (CaptureTable table = 0; table < CAPTURE_TABLES; table++)
        put_table(&encoder, capture_tables[table]);
    put_fields(&encoder, CAPTURE_FACTS, &frame->facts);
    put_parts(&encoder);
    put_sized(&encoder, frame->parameters.items, frame->parameters.count);
    put_sized(&encoder, frame->vertices.items, frame->vertices.count);
    put_sized(&encoder, frame->indices.items, frame->indices.count * sizeof(uint32_t));
    put_word(&encoder, frame->passes.count);
    array_each(pass, &frame->passes) {
        put_pass(&encoder, pass);
    }
    put_word(&encoder, frame->matrices.count);
    array_each(matrix, &frame->matrices) {
        buffer_append(&encoder.out, &matrix->key, sizeof matrix->key);
        put_word(&encoder, matrix->offset);
        put_word(&encoder, matrix->draw);
    }
    put_part(&encoder, frame->picture);
    capture_parts_free(&encoder.parts);
    return (Bytes){encoder.out.items, encoder.out.count};
}
