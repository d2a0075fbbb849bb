#include "capture/splice.h"

#include "frame/images.h"

#include <string.h>

typedef struct Splice {
    Frame *frame;
    Map *targets;
    const Frame *source; /* Of the last draw, */
    uint32_t parameters; /* where its parameters went, */
    size_t next_matrix;  /* and the first of its matrices that has not been passed. */
} Splice;

#define APPEND(array, data, length)                                                                \
    (array_reserve(array, length),                                                                 \
     (length) ? memcpy((array)->items + (array)->count, data, (length) * sizeof *(array)->items)   \
              : 0,                                                                                 \
     (array)->count += (length))

void splice_list(SpliceDraws *draws, const Frame *frame) {
    array_each(pass, &frame->passes) {
        for (uint32_t i = 0; i < pass->draw_count; i++)
            array_push(draws, (SpliceDraw){frame, pass, &frame->draws.items[pass->first_draw + i]});
    }
}

static FrameImage *stand_in(Map *targets, FrameImage *image) {
    if (!image || image->kind == FRAME_IMAGE_PIXELS)
        return image;
    FrameImage *other = map_get(targets, image->id);
    if (!other) {
        other = image->size ? frame_target_with_pixels(image->kind, image->width, image->height)
                            : frame_image_create(image->kind, image->width, image->height, 1);
        memcpy(other->pixels, image->pixels, image->size);
        map_put(targets, image->id, other);
    }
    return other;
}

static void release(void *image) {
    frame_image_release(image);
}

void splice_targets_clear(Map *targets) {
    map_clear(targets, release);
}

static void enter_source(Splice *splice, const Frame *source) {
    splice->source = source;
    splice->parameters = splice->frame->parameters.count;
    splice->next_matrix = 0;
    APPEND(&splice->frame->parameters, source->parameters.items, source->parameters.count);
    if (source->facts.flags)
        splice->frame->facts = source->facts;
}

static void enter_pass(Splice *splice, const FramePass *source) {
    Frame *frame = splice->frame;
    FramePass pass = {stand_in(splice->targets, source->color),
                      stand_in(splice->targets, source->depth), frame->draws.count, 0};
    const FramePass *last = frame->passes.count ? &frame->passes.items[frame->passes.count - 1] : 0;
    if (!last || last->color != pass.color || last->depth != pass.depth) {
        frame_image_retain(pass.color);
        frame_image_retain(pass.depth);
        array_push(&frame->passes, pass);
    }
    frame->passes.items[frame->passes.count - 1].draw_count++;
}

static void add_matrices(Splice *splice, size_t draw) {
    for (; splice->next_matrix < splice->source->matrices.count; splice->next_matrix++) {
        FrameMatrix matrix = splice->source->matrices.items[splice->next_matrix];
        if (matrix.draw > draw)
            break;
        bool is_its = matrix.draw == draw;
        matrix.offset += splice->parameters;
        matrix.draw = splice->frame->draws.count;
        if (is_its)
            array_push(&splice->frame->matrices, matrix);
    }
}

static void add_draw(Splice *splice, const FrameDraw *from) {
    Frame *frame = splice->frame;
    const Frame *source = splice->source;
    FrameDraw draw = *from;
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
        draw.material.textures[slot] = stand_in(splice->targets, from->material.textures[slot]);
    for (unsigned slot = 0; slot < FRAME_BLOCKS; slot++)
        draw.material.blocks[slot] += splice->parameters;
    frame_material_retain(&draw.material);
    draw.vertex_offset = frame->vertices.count;
    draw.first_index = frame->indices.count;
    APPEND(&frame->vertices, source->vertices.items + from->vertex_offset,
           (size_t)draw.vertex_count * draw.material.shader->layout.stride);
    APPEND(&frame->indices, source->indices.items + from->first_index, draw.index_count);
    draw.note = frame_add_note(frame, frame_note(source, from));
    add_matrices(splice, from - source->draws.items);
    array_push(&frame->draws, draw);
}

Frame *splice(const SpliceDraw *draws, size_t count, Map *targets, FrameImage *picture) {
    Splice splice = {alloc_zeroed(1, sizeof(Frame)), .targets = targets};
    for (size_t i = 0; i < count; i++) {
        if (draws[i].frame != splice.source)
            enter_source(&splice, draws[i].frame);
        enter_pass(&splice, draws[i].pass);
        add_draw(&splice, draws[i].draw);
    }
    splice.frame->picture = frame_image_retain(stand_in(targets, picture));
    return splice.frame;
}

static bool visit_image(FrameImage *image, SpliceVisitor *visit, void *context) {
    return !image || image->kind == FRAME_IMAGE_PIXELS || visit(context, image);
}

bool splice_each_target(const Frame *frame, SpliceVisitor *visit, void *context) {
    array_each(pass, &frame->passes) {
        if (!visit_image(pass->color, visit, context) || !visit_image(pass->depth, visit, context))
            return false;
    }
    array_each(draw, &frame->draws) {
        for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
            if (!visit_image(draw->material.textures[slot], visit, context))
                return false;
    }
    return visit_image(frame->picture, visit, context);
}
