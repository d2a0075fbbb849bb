#include "frame/frame.h"

#include "frame/images.h"

#include <string.h>
#include <xxhash.h>

FrameImage *frame_image_create(FrameImageKind kind, uint32_t width, uint32_t height,
                               uint32_t levels) {
    static atomic_uint_fast64_t last_id;
    size_t size = kind == FRAME_IMAGE_PIXELS ? frame_levels_size(width, height, levels) : 0;
    FrameImage *image = alloc_resize(NULL, 1, sizeof *image + size);
    *image = (FrameImage){1, ++last_id, kind, width, height, levels, .size = size};
    return image;
}

FrameImage *frame_image_retain(FrameImage *image) {
    if (image)
        image->references++;
    return image;
}

void frame_image_release(FrameImage *image) {
    while (image && --image->references == 0) {
        FrameImage *replacement = image->replacement;
        free(image);
        image = replacement;
    }
}

uint8_t frame_layout_add(FrameLayout *layout, unsigned location, FrameFormat format) {
    static const uint8_t sizes[] = {
        [FRAME_FORMAT_FLOAT2] = 8,
        [FRAME_FORMAT_FLOAT3] = 12,
        [FRAME_FORMAT_FLOAT4] = 16,
        [FRAME_FORMAT_BYTE4] = 4,
    };
    layout->attributes[location].format = format;
    layout->attributes[location].offset = layout->stride;
    layout->stride += sizes[format];
    return layout->attributes[location].offset;
}

FrameShader *frame_shader_create(const FrameLayout *layout, const char *vertex,
                                 const char *fragment) {
    uint64_t hash = XXH3_64bits(layout, sizeof *layout);
    hash = XXH3_64bits_withSeed(vertex, strlen(vertex), hash);
    hash = XXH3_64bits_withSeed(fragment, strlen(fragment), hash);
    FrameShader *shader = alloc_zeroed(1, sizeof *shader);
    *shader = (FrameShader){1, hash, *layout, .vertex = alloc_printf("%s", vertex),
                            .fragment = alloc_printf("%s", fragment)};
    return shader;
}

FrameShader *frame_shader_retain(FrameShader *shader) {
    shader->references++;
    return shader;
}

void frame_shader_release(FrameShader *shader) {
    if (!shader || --shader->references)
        return;
    frame_shader_release(shader->general);
    free(shader->vertex);
    free(shader->fragment);
    free(shader);
}

void frame_material_retain(const FrameMaterial *material) {
    frame_shader_retain(material->shader);
    for (unsigned i = 0; i < FRAME_TEXTURES; i++)
        frame_image_retain(material->textures[i]);
}

void frame_material_release(const FrameMaterial *material) {
    frame_shader_release(material->shader);
    for (unsigned i = 0; i < FRAME_TEXTURES; i++)
        frame_image_release(material->textures[i]);
}

Frame *frame_retain(const Frame *frame) {
    Frame *kept = (Frame *)frame;
    kept->keepers++;
    return kept;
}

/* Megabytes of fresh memory for each frame would cost more in page faults than filling them does.
 */
enum { SMALL_SPARE = 32 << 20, LARGEST_SPARE = 128 << 20 };
static Frame *_Atomic spares[4];

Frame *frame_create(void) {
    for (unsigned i = 0; i < COUNT_OF(spares); i++) {
        Frame *spare = atomic_exchange(&spares[i], NULL);
        if (spare)
            return spare;
    }
    return alloc_zeroed(1, sizeof(Frame));
}

static void recycle(Frame *frame) {
    *frame = (Frame){
        .vertices = frame->vertices, .indices = frame->indices, .parameters = frame->parameters};
    size_t size = frame->vertices.capacity + frame->indices.capacity * sizeof(uint32_t) +
                  frame->parameters.capacity;
    bool fits = size <= MIN(MAX(8 * frame->vertices.count, SMALL_SPARE), LARGEST_SPARE);
    frame->vertices.count = frame->indices.count = frame->parameters.count = 0;
    for (unsigned i = 0; frame && fits && i < COUNT_OF(spares); i++)
        frame = atomic_exchange(&spares[i], frame);
    if (!frame)
        return;
    free(frame->vertices.items);
    free(frame->indices.items);
    free(frame->parameters.items);
    free(frame);
}

void frame_destroy(Frame *frame) {
    if (!frame || frame->keepers--)
        return;
    if (frame->lender) {
        frame_destroy(frame->lender);
        free(frame->passes.items);
        free(frame->draws.items);
        free(frame);
        return;
    }
    array_each(pass, &frame->passes) {
        frame_image_release(pass->color);
        frame_image_release(pass->depth);
    }
    array_each(draw, &frame->draws) {
        frame_material_release(&draw->material);
    }
    frame_image_release(frame->picture);
    free(frame->passes.items);
    free(frame->draws.items);
    array_each(shader, &frame->expected) {
        frame_shader_release(*shader);
    }
    free((void *)frame->expected.items);
    free(frame->matrices.items);
    free(frame->notes.items);
    recycle(frame);
}

static atomic_int note_wishes;

void frame_want_notes(bool wanted) {
    note_wishes += wanted ? 1 : -1;
}

bool frame_notes_wanted(void) {
    return atomic_load_explicit(&note_wishes, memory_order_relaxed);
}

/* Each note has a zero byte before it and after it. */
uint32_t frame_add_note(Frame *frame, const char *text) {
    size_t size = strlen(text) + 1;
    if (size == 1)
        return 0;
    if (!frame->notes.count)
        array_push(&frame->notes, 0);
    size_t end = frame->notes.count;
    if (end > size && !frame->notes.items[end - size - 1] &&
        !memcmp(frame->notes.items + end - size, text, size))
        return end - size;
    array_reserve(&frame->notes, size);
    memcpy(frame->notes.items + end, text, size);
    frame->notes.count += size;
    return end;
}
