/* Reads the records that encode.c writes, and checks all that a renderer would rely on. */
#include "capture/capture.h"
#include "capture/fields.h"
#include "frame/images.h"

#include <ctype.h>
#include <math.h>

enum {
    LARGEST_TARGET = 2048,
    LARGEST_TEXTURE = 4096, /* Every Vulkan driver takes this. */
    MOST_FIELDS = 256,
    MOST_IMAGES = 1 << 14,
    MOST_SHADERS = 4096,
    MOST_DRAWS = 1 << 18,
    LONGEST_TEXT = 256 << 10,
    LARGEST_VERTEX = 2048,
    MATRIX_SIZE = 3 * 4 * sizeof(float),
    LIGHT_SIZE = 2 * 3 * sizeof(float),
};

typedef struct Decoder {
    Reader reader;
    Frame *frame;
    ARRAY(CaptureField) tables[CAPTURE_TABLES];
    CaptureParts parts;       /* They hold a reference each. */
    size_t vertices, indices; /* What the draws so far have taken. */
    const char *fault;        /* The first thing that was wrong, */
    const char *place;        /* in this kind of record */
    size_t number;            /* of this number. */
} Decoder;

/* Whether all is well so far. Once it is not, every count reads as zero. */
static bool require(Decoder *decoder, bool holds, const char *what) {
    if (!decoder->fault && (decoder->reader.overrun || !holds))
        decoder->fault = decoder->reader.overrun ? "its length" : what;
    return !decoder->fault;
}

static bool enter(Decoder *decoder, const char *place, size_t number) {
    if (!decoder->fault)
        decoder->place = place, decoder->number = number;
    return !decoder->fault;
}

static uint32_t take_number(Decoder *decoder, size_t most, const char *what) {
    uint32_t number = reader_le32(&decoder->reader);
    return require(decoder, number <= most, what) ? number : 0;
}

static Bytes take_sized(Decoder *decoder, size_t most, const char *what) {
    Bytes bytes = reader_bytes(&decoder->reader, take_number(decoder, most, what));
    require(decoder, true, what);
    return bytes;
}

/* Names go into paths, and other text to the terminal. */
static int is_name(int character) {
    return isalnum(character) || character == '_' || character == '-';
}

static int is_text(int character) {
    return isprint(character) || character == '\n';
}

/* The caller frees it. */
static char *take_text(Decoder *decoder, size_t most, int (*allowed)(int), const char *what) {
    Bytes bytes = take_sized(decoder, most, what);
    char *text = alloc_zeroed(bytes.size + 1, 1);
    for (size_t i = 0; i < bytes.size && require(decoder, allowed(bytes.data[i]), what); i++)
        text[i] = (char)bytes.data[i];
    return text;
}

static void take_name(Decoder *decoder, char *name, size_t size, const char *what) {
    char *text = take_text(decoder, size - 1, is_name, what);
    memcpy(name, text, strlen(text) + 1);
    free(text);
}

static bool is_within(const CaptureField *field, Bytes bytes) {
    for (Reader reader = {.bytes = bytes}; field->most && reader.position < bytes.size;) {
        union {
            uint32_t word;
            float real;
        } value = {field->kind == CAPTURE_BYTES ? reader_u8(&reader) : reader_le32(&reader)};
        if (field->kind == CAPTURE_FLOATS ? !(fabsf(value.real) <= (float)field->most)
                                          : value.word > field->most)
            return false;
    }
    return true;
}

/* Keeps our own fields, in the file's order and with its sizes. */
static void take_table(Decoder *decoder, CaptureTable table) {
    for (Bytes name; (name = take_sized(decoder, LONGEST_TEXT, "a field's name")).size;) {
        const CaptureField *known = capture_tables[table];
        while (known->name &&
               (strlen(known->name) != name.size || memcmp(known->name, name.data, name.size) != 0))
            known++;
        CaptureField field = *known;
        field.size = take_number(decoder, known->size, "a field");
        if (!require(decoder,
                     field.size && (field.kind == CAPTURE_BYTES || field.size % 4 == 0) &&
                         decoder->tables[table].count < MOST_FIELDS,
                     "a field"))
            return;
        array_push(&decoder->tables[table], field);
    }
}

static void take_fields(Decoder *decoder, CaptureTable table, void *object) {
    array_each(field, &decoder->tables[table]) {
        Bytes bytes = reader_bytes(&decoder->reader, field->size);
        if (require(decoder, is_within(field, bytes), field->name))
            memcpy((uint8_t *)object + field->offset, bytes.data, field->size);
    }
}

/* Images and shaders */

static void take_image(Decoder *decoder) {
    FrameImageKind kind = take_number(decoder, FRAME_IMAGE_DEPTH, "its kind");
    bool is_target = kind != FRAME_IMAGE_PIXELS;
    uint32_t width =
        take_number(decoder, is_target ? LARGEST_TARGET : LARGEST_TEXTURE, "its width");
    uint32_t height =
        take_number(decoder, is_target ? LARGEST_TARGET : LARGEST_TEXTURE, "its height");
    uint32_t levels =
        take_number(decoder, is_target ? 1 : frame_most_levels(width, height), "its levels");
    char name[FRAME_NAME_SIZE] = "";
    take_name(decoder, name, is_target ? 1 : sizeof name, "its name");
    Bytes pixels = take_sized(decoder, SIZE_MAX, "its pixels");
    if (!require(decoder, width && height && levels, "its size") ||
        !require(decoder, pixels.size == frame_levels_size(width, height, levels), "its pixels") ||
        !require(decoder,
                 kind != FRAME_IMAGE_DEPTH ||
                     is_within(&(CaptureField){.kind = CAPTURE_FLOATS, .most = 1}, pixels),
                 "a depth"))
        return;
    FrameImage *image = frame_image_create(FRAME_IMAGE_PIXELS, width, height, levels);
    image->kind = kind;
    memcpy(image->name, name, sizeof name);
    memcpy(image->pixels, pixels.data, pixels.size);
    array_push(&decoder->parts.images, image);
}

static bool is_sound_layout(const FrameLayout *layout) {
    for (unsigned i = 0; i < FRAME_ATTRIBUTES; i++) {
        unsigned format = layout->attributes[i].format, offset = layout->attributes[i].offset;
        if (format > FRAME_FORMAT_BYTE4 || offset % 4)
            return false;
        FrameLayout alone = {0};
        frame_layout_add(&alone, i, format);
        if (offset + alone.stride > layout->stride)
            return false;
    }
    unsigned position = layout->attributes[0].format;
    return layout->stride % 4 == 0 && layout->stride <= LARGEST_VERTEX &&
           (position == FRAME_FORMAT_FLOAT3 || position == FRAME_FORMAT_FLOAT4);
}

static void take_shader(Decoder *decoder) {
    FrameLayout layout = {0};
    take_fields(decoder, CAPTURE_LAYOUT, &layout);
    char *vertex = take_text(decoder, LONGEST_TEXT, is_text, "its vertex stage");
    char *fragment = take_text(decoder, LONGEST_TEXT, is_text, "its fragment stage");
    if (require(decoder, is_sound_layout(&layout), "its vertex layout"))
        array_push(&decoder->parts.shaders, frame_shader_create(&layout, vertex, fragment));
    free(vertex);
    free(fragment);
}

static FrameImage *take_image_number(Decoder *decoder, const char *what) {
    uint32_t number = take_number(decoder, decoder->parts.images.count, what);
    return number ? decoder->parts.images.items[number - 1] : NULL;
}

/* Draws */

static bool is_sound_view(const FrameView *view, const FrameImage *target) {
    FrameRect box = view->scissor;
    return view->width > 0 && view->height > 0 &&
           fmaxf(view->x + view->width, view->y + view->height) <= CAPTURE_FARTHEST &&
           view->far_depth >= 0 && view->near_depth >= 0 && box.width && box.height &&
           box.x + box.width <= (int32_t)target->width &&
           box.y + box.height <= (int32_t)target->height;
}

static bool has_sound_blocks(const Frame *frame, const FrameDraw *draw) {
    for (unsigned slot = 0; slot < FRAME_BLOCKS; slot++)
        if (draw->material.blocks[slot] % FRAME_BLOCK_ALIGN ||
            draw->material.blocks[slot] > frame->parameters.count)
            return false;
    const FrameRigging *rigging = &draw->rigging;
    if (!rigging->lights)
        return true;
    size_t last = 31 - __builtin_clz(rigging->lights);
    size_t end = rigging->light_offset + last * rigging->light_stride + LIGHT_SIZE;
    return (rigging->light_offset | rigging->light_stride) % sizeof(float) == 0 &&
           draw->material.blocks[rigging->light_block] + end <= frame->parameters.count;
}

static bool claim_geometry(Decoder *decoder, FrameDraw *draw) {
    const Frame *frame = decoder->frame;
    draw->vertex_offset = decoder->vertices;
    draw->first_index = decoder->indices;
    decoder->vertices += (size_t)draw->vertex_count * draw->material.shader->layout.stride;
    decoder->indices += draw->index_count;
    if (decoder->vertices > frame->vertices.count || decoder->indices > frame->indices.count)
        return false;
    for (size_t i = draw->first_index; i < decoder->indices; i++)
        if (frame->indices.items[i] >= draw->vertex_count)
            return false;
    return draw->index_count % 3 == 0;
}

static void take_draw(Decoder *decoder, FramePass *pass) {
    Frame *frame = decoder->frame;
    FrameDraw draw = {0};
    uint32_t shader = take_number(decoder, decoder->parts.shaders.count, "its shader");
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
        FrameImage *texture = draw.material.textures[slot] =
            take_image_number(decoder, "a texture");
        require(decoder, !texture || (texture != pass->color && texture != pass->depth),
                "a texture");
    }
    take_fields(decoder, CAPTURE_DRAW, &draw);
    char *note = take_text(decoder, LONGEST_TEXT, is_text, "its note");
    draw.note = frame_add_note(frame, note);
    free(note);
    if (!require(decoder, shader, "its shader") || !shader)
        return;
    draw.material.shader = decoder->parts.shaders.items[shader - 1];
    if (require(decoder, is_sound_view(&draw.view, pass->color), "its viewport or scissor") &&
        require(decoder, has_sound_blocks(frame, &draw), "its parameters") &&
        require(decoder, claim_geometry(decoder, &draw), "its triangles")) {
        frame_material_retain(&draw.material);
        array_push(&frame->draws, draw);
        pass->draw_count++;
    }
}

static void take_pass(Decoder *decoder) {
    Frame *frame = decoder->frame;
    FrameImage *color = take_image_number(decoder, "its target");
    FrameImage *depth = take_image_number(decoder, "its depth");
    uint32_t count = take_number(decoder, MOST_DRAWS - frame->draws.count, "its number of draws");
    if (!require(decoder, color && color->kind == FRAME_IMAGE_COLOR, "its target") || !color ||
        !require(decoder,
                 !depth || (depth->kind == FRAME_IMAGE_DEPTH && depth->width == color->width &&
                            depth->height == color->height),
                 "its depth") ||
        !require(decoder, count, "its number of draws"))
        return;
    FramePass pass = {frame_image_retain(color), frame_image_retain(depth), frame->draws.count, 0};
    while (count-- && enter(decoder, "draw", frame->draws.count))
        take_draw(decoder, &pass);
    array_push(&frame->passes, pass);
}

static void take_matrix(Decoder *decoder) {
    Frame *frame = decoder->frame;
    FrameMatrix matrix = {.key = reader_le64(&decoder->reader)};
    matrix.offset = reader_le32(&decoder->reader);
    matrix.draw = reader_le32(&decoder->reader);
    uint32_t least =
        frame->matrices.count ? frame->matrices.items[frame->matrices.count - 1].draw : 0;
    if (!require(decoder, matrix.draw >= least && matrix.draw < frame->draws.count, "its draw"))
        return;
    const FrameDraw *draw = &frame->draws.items[matrix.draw];
    size_t block = draw->material.blocks[draw->rigging.matrix_block];
    if (require(decoder,
                matrix.offset % 16 == 0 && matrix.offset >= block &&
                    (size_t)matrix.offset + MATRIX_SIZE <=
                        MIN(frame->parameters.count, block + FRAME_BLOCK_SIZE),
                "its place"))
        array_push(&frame->matrices, matrix);
}

/* The whole */

static void take_list(Decoder *decoder, const char *place, size_t most, void (*take)(Decoder *)) {
    enter(decoder, place, SIZE_MAX);
    uint32_t count = take_number(decoder, most, "their number");
    for (uint32_t i = 0; i < count && enter(decoder, place, i); i++)
        take(decoder);
}

/* Returns the items of an array, whose size is a multiple of `unit`. */
static void *take_array(Decoder *decoder, size_t unit, size_t *size, const char *what) {
    Bytes bytes = take_sized(decoder, SIZE_MAX, what);
    *size = require(decoder, bytes.size % unit == 0, what) ? bytes.size : 0;
    void *items = alloc_zeroed(*size + 1, 1);
    return *size ? memcpy(items, bytes.data, *size) : items;
}

static void take_frame(Decoder *decoder) {
    Frame *frame = decoder->frame;
    take_fields(decoder, CAPTURE_FACTS, &frame->facts);
    take_list(decoder, "image", MOST_IMAGES, take_image);
    take_list(decoder, "shader", MOST_SHADERS, take_shader);
    enter(decoder, "geometry", SIZE_MAX);
    frame->parameters.items =
        take_array(decoder, FRAME_BLOCK_ALIGN, &frame->parameters.count, "its parameters");
    frame->vertices.items = take_array(decoder, 4, &frame->vertices.count, "its vertices");
    frame->indices.items = take_array(decoder, 4, &frame->indices.count, "its indices");
    frame->indices.count /= sizeof(uint32_t);
    take_list(decoder, "pass", MOST_DRAWS, take_pass);
    take_list(decoder, "matrix", SIZE_MAX, take_matrix);
    enter(decoder, "end", SIZE_MAX);
    frame->picture = frame_image_retain(take_image_number(decoder, "its picture"));
    require(decoder, !frame->picture || frame->picture->kind == FRAME_IMAGE_COLOR, "its picture");
    require(decoder, decoder->reader.position == decoder->reader.bytes.size, "its length");
}

bool capture_decode(Bytes records, Capture *capture, Error *error) {
    Decoder decoder = {
        {.bytes = records}, alloc_zeroed(1, sizeof(Frame)), .place = "header", .number = SIZE_MAX};
    take_name(&decoder, capture->console, sizeof capture->console, "its console");
    take_name(&decoder, capture->id, sizeof capture->id, "its id");
    for (CaptureTable table = 0; table < CAPTURE_TABLES; table++)
        take_table(&decoder, table);
    take_frame(&decoder);
    for (CaptureTable table = 0; table < CAPTURE_TABLES; table++)
        free(decoder.tables[table].items);
    array_each(image, &decoder.parts.images) {
        frame_image_release(*image);
    }
    array_each(shader, &decoder.parts.shaders) {
        frame_shader_release(*shader);
    }
    capture_parts_free(&decoder.parts);
    capture->frame = decoder.fault ? NULL : decoder.frame;
    if (!decoder.fault)
        return true;
    frame_destroy(decoder.frame);
    if (decoder.number == SIZE_MAX)
        return error_set(error, ERROR_DAMAGED,
                         "the capture is damaged in its %s records: %s is impossible",
                         decoder.place, decoder.fault);
    return error_set(error, ERROR_DAMAGED, "the capture is damaged at %s %zu: %s is impossible",
                     decoder.place, decoder.number, decoder.fault);
}
