#include "render/replay.h"

#include <math.h>

/* What the batch's buffer takes */

typedef struct ImageList {
    ARRAY(FrameImage *) images;
    Map seen;
    size_t size; /* Of the pixels that have to be uploaded. */
} ImageList;

static void list_image(Renderer *renderer, ImageList *list, FrameImage *image) {
    for (; image && !map_get(&list->seen, image->id); image = image->replacement) {
        map_put(&list->seen, image->id, image);
        array_push(&list->images, image);
        if (!map_get(&renderer->images, image->id))
            list->size += image->size;
    }
}

static void list_piece(Renderer *renderer, ImageList *list, const FramePiece *piece) {
    const Frame *frame = piece->frame;
    for (uint32_t i = 0; i < piece->pass_count; i++) {
        const FramePass *pass = &frame->passes.items[piece->first_pass + i];
        list_image(renderer, list, pass->color);
        list_image(renderer, list, pass->depth);
        const FrameDraw *draws = frame->draws.items + pass->first_draw;
        for (const FrameDraw *draw = draws; draw < draws + pass->draw_count; draw++)
            for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
                list_image(renderer, list, draw->material.textures[slot]);
    }
}

/* An earlier upload of the same frame, or NULL. */
static const RenderUpload *twin_of(const Replay *replay, const RenderUpload *upload) {
    for (const RenderUpload *other = replay->uploads.items; other < upload; other++)
        if (other->piece.frame == upload->piece.frame)
            return other;
    return NULL;
}

/* Gives the upload its places from `at` on, and returns where they end. */
static size_t place_frame(const Replay *replay, RenderUpload *upload, size_t at) {
    const RenderUpload *twin = twin_of(replay, upload);
    if (twin) {
        *upload = (RenderUpload){upload->piece, twin->parameters, twin->earlier, twin->vertices,
                                 twin->indices};
        return at;
    }
    const Frame *frame = upload->piece.frame;
    upload->parameters = (at + FRAME_BLOCK_ALIGN - 1) & -(size_t)FRAME_BLOCK_ALIGN;
    upload->earlier = upload->parameters + (upload->piece.earlier ? frame->parameters.count : 0);
    upload->vertices = upload->earlier + frame->parameters.count + FRAME_BLOCK_SIZE;
    upload->indices = upload->vertices + frame->vertices.count;
    return upload->indices + frame->indices.count * sizeof(uint32_t);
}

static void put(RenderBatch *batch, size_t offset, const void *data, size_t size) {
    if (size)
        memcpy(batch->buffer.bytes + offset, data, size);
}

static void put_frame(RenderBatch *batch, const RenderUpload *upload) {
    const Frame *frame = upload->piece.frame;
    const FramePiece *piece = &upload->piece;
    put(batch, upload->parameters, piece->parameters ?: frame->parameters.items,
        frame->parameters.count);
    put(batch, upload->earlier, piece->earlier, piece->earlier ? frame->parameters.count : 0);
    put(batch, upload->vertices, piece->vertices ?: frame->vertices.items, frame->vertices.count);
    put(batch, upload->indices, frame->indices.items, frame->indices.count * sizeof(uint32_t));
}

static bool make_block_set(Replay *replay, Error *error) {
    VkDescriptorBufferInfo blocks[RENDER_BLOCKS];
    for (unsigned i = 0; i < RENDER_BLOCKS; i++)
        blocks[i] = (VkDescriptorBufferInfo){replay->batch->buffer.buffer, 0, FRAME_BLOCK_SIZE};
    VkWriteDescriptorSet write = {.descriptorCount = RENDER_BLOCKS,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                  .pBufferInfo = blocks};
    return render_set_create(replay->renderer, replay->batch, RENDER_SET_BLOCKS, write,
                             &replay->blocks, error);
}

bool render_replay_begin(Replay *replay, const FramePiece *pieces, size_t count,
                         FrameImage *const others[2], Error *error) {
    Renderer *renderer = replay->renderer;
    ImageList list = {0};
    list_image(renderer, &list, renderer->blank);
    list_image(renderer, &list, others[0]);
    list_image(renderer, &list, others[1]);
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        array_push(&replay->uploads, (RenderUpload){.piece = pieces[i]});
        at = place_frame(replay, &replay->uploads.items[i], at);
        list_piece(renderer, &list, &pieces[i]);
        render_expect(renderer, pieces[i].frame);
    }
    bool done =
        render_batch_begin(renderer, at + list.size + FRAME_BLOCK_SIZE, &replay->batch, error);
    for (size_t i = 0; done && i < list.images.count; i++)
        done = render_image_prepare(renderer, replay->batch, list.images.items[i], &at, error);
    free(list.images.items);
    map_clear(&list.seen, NULL);
    if (!done)
        return false;
    array_each(upload, &replay->uploads) {
        if (!twin_of(replay, upload))
            put_frame(replay->batch, upload);
    }
    return render_image_read(renderer, replay->batch, renderer->blank, RENDER_LANE_MAIN, error) &&
           make_block_set(replay, error);
}

/* One draw */

/* A replacement that came after the batch was begun has to wait for the next. */
static const FrameImage *shown_for(const Replay *replay, const FrameImage *texture) {
    const FrameImage *replacement = replay->job->options ? texture->replacement : NULL;
    return replacement && map_get(&replay->renderer->images, replacement->id) ? replacement
                                                                              : texture;
}

/* An exact shader takes a target to have its own size, even if an enhanced one drew it. */
static const RenderSurface *read_texture(const Replay *replay, const FrameImage *texture,
                                         Error *error) {
    if (replay->job->options || texture->kind == FRAME_IMAGE_PIXELS)
        return render_image_read(replay->renderer, replay->batch, texture, replay->job->lane,
                                 error);
    return render_image_shaped(replay->renderer, replay->batch, texture, replay->job->lane,
                               (RenderShape){texture->width, texture->height, 1}, error);
}

static bool bind_textures(Replay *replay, const FrameMaterial *material, Error *error) {
    Renderer *renderer = replay->renderer;
    VkDescriptorImageInfo images[FRAME_TEXTURES];
    for (unsigned i = 0; i < FRAME_TEXTURES; i++) {
        const FrameImage *texture = material->textures[i];
        if (!texture && i && !material->textures[i - 1]) {
            images[i] = images[i - 1];
            continue;
        }
        const RenderSurface *surface =
            read_texture(replay, texture ? shown_for(replay, texture) : renderer->blank, error);
        bool filters = replay->job->options && texture && texture->kind != FRAME_IMAGE_DEPTH;
        unsigned anisotropy = filters && texture->size ? renderer->quality.anisotropy : 1;
        if (!surface || !render_sampler(renderer, filters ? material->samplers[i] : 0, anisotropy,
                                        &images[i].sampler, error))
            return false;
        images[i].imageView = surface->view;
        images[i].imageLayout = RENDER_AT_REST;
    }
    return render_bind_textures(renderer, replay->batch, images, error);
}

static void bind_blocks(Replay *replay, const RenderUpload *upload, const FrameDraw *draw) {
    uint32_t offsets[RENDER_BLOCKS];
    for (unsigned i = 0; i < FRAME_BLOCKS; i++)
        offsets[i] = upload->parameters + draw->material.blocks[i];
    offsets[FRAME_BLOCKS] = upload->earlier + draw->material.blocks[draw->rigging.matrix_block];
    vkCmdBindDescriptorSets(replay->batch->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                            replay->renderer->pipeline_layout, RENDER_SET_BLOCKS, 1,
                            &replay->blocks, RENDER_BLOCKS, offsets);
}

static RenderConstants constants_for(const Replay *replay, const FrameChange *change,
                                     const VkViewport *port) {
    const FrameCutaway *cut = &replay->job->cutaway;
    RenderConstants constants = {
        .words = {
            {port->x, port->y, 1 / port->width, 1 / port->height},
            {port->x + port->width * (cut->middle[0] + 1) / 2,
             port->y + port->height * (cut->middle[1] + 1) / 2, 2 / (cut->radii[0] * port->width),
             2 / (cut->radii[1] * port->height)},
            {cut->reach, cut->sphere, change->state.blend == FRAME_BLEND_NONE},
            {change->limit[0], change->limit[1], 1 / replay->scale[0], 1 / replay->scale[1]},
        }};
    memcpy(constants.projection, change->view.projection, sizeof constants.projection);
    memcpy(&constants.words[2][3], &(int32_t){change->screen_textures}, sizeof(int32_t));
    if (replay->job->options & RENDER_MOTION)
        memcpy(constants.words, change->earlier, sizeof change->earlier);
    return constants;
}

static int32_t scissor_edge(const Replay *replay, unsigned axis, int32_t edge) {
    float limit = (float)(axis ? replay->shape.height : replay->shape.width);
    float scaled = roundf(((float)edge - replay->origin[axis]) * replay->scale[axis]);
    return (int32_t)fminf(fmaxf(scaled, 0), limit);
}

static void set_view(Replay *replay, const FrameChange *change) {
    VkCommandBuffer commands = replay->batch->commands;
    const FrameView *view = &change->view;
    const float *scale = replay->scale;
    VkViewport viewport = {(view->x - replay->origin[0]) * scale[0],
                           (view->y - replay->origin[1]) * scale[1],
                           view->width * scale[0],
                           view->height * scale[1],
                           view->far_depth,
                           view->near_depth};
    FrameRect box = view->scissor;
    VkOffset2D corner = {scissor_edge(replay, 0, box.x), scissor_edge(replay, 1, box.y)};
    VkExtent2D size = {scissor_edge(replay, 0, box.x + box.width) - corner.x,
                       scissor_edge(replay, 1, box.y + box.height) - corner.y};
    RenderConstants constants = constants_for(replay, change, &viewport);
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){corner, size});
    vkCmdPushConstants(commands, replay->renderer->pipeline_layout, RENDER_BOTH_STAGES, 0,
                       sizeof constants, &constants);
}

static void draw_geometry(Replay *replay, const RenderUpload *upload, const FrameDraw *draw) {
    VkCommandBuffer commands = replay->batch->commands;
    VkBuffer buffer = replay->batch->buffer.buffer;
    if (upload != replay->upload)
        vkCmdBindIndexBuffer(commands, buffer, upload->indices, VK_INDEX_TYPE_UINT32);
    uint32_t stride = MAX(draw->material.shader->layout.stride, 1);
    size_t vertices = upload->vertices + draw->vertex_offset % stride;
    if (vertices != replay->vertices)
        vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &(VkDeviceSize){vertices});
    replay->vertices = vertices;
    vkCmdDrawIndexed(commands, draw->index_count, 1, draw->first_index,
                     (int32_t)(draw->vertex_offset / stride), vertices / sizeof(uint32_t));
}

static bool differ(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

/* For as long as a target is bound to be read, lavapipe finishes each draw before the next. */
static bool feed_back(Replay *replay, bool reads, Error *error) {
    Renderer *renderer = replay->renderer;
    if (reads == (replay->fed_back == replay->color))
        return true;
    replay->fed_back = reads ? replay->color
                             : render_image_read(renderer, replay->batch, renderer->blank,
                                                 RENDER_LANE_MAIN, error);
    return replay->fed_back &&
           render_feedback_bind(renderer, replay->batch, replay->fed_back, error);
}

static bool replay_draw(Replay *replay, const RenderUpload *upload, const FrameDraw *draw,
                        const FrameChange *change, Error *error) {
    const FrameMaterial *last = replay->last ? &replay->last->material : NULL;
    const FrameChange *before = &replay->last_change;
    FrameMaterial material = draw->material;
    material.state = change->state;
    RenderVariant variant = {replay->targets,
                             replay->job->options | (change->cuts_away ? RENDER_CUTS_AWAY : 0)};
    render_feedback_choose(&material.state, &variant);
    if (!feed_back(replay, variant.options & RENDER_READS_TARGET, error) ||
        !render_bind_material(replay->renderer, replay->batch, &material, &variant,
                              &replay->pipeline, error))
        return false;
    if (upload != replay->upload || !last ||
        differ(last->blocks, material.blocks, sizeof material.blocks))
        bind_blocks(replay, upload, draw);
    if ((!last || differ(last->textures, material.textures, sizeof material.textures) ||
         differ(last->samplers, material.samplers, sizeof material.samplers)) &&
        !bind_textures(replay, &material, error))
        return false;
    if (!last ||
        differ(&before->view, &change->view, sizeof *change - offsetof(FrameChange, view)) ||
        before->screen_textures != change->screen_textures ||
        (replay->job->options & RENDER_COVERAGE && before->state.blend != change->state.blend))
        set_view(replay, change);
    draw_geometry(replay, upload, draw);
    replay->upload = upload;
    replay->last = draw;
    replay->last_change = *change;
    return true;
}

/* Passes */

/* Some draws of one pass, with their changes if they have any. */
typedef struct Run {
    const RenderUpload *upload;
    const FramePass *pass;
    const FrameChange *changes;
} Run;

typedef bool RunStep(Replay *replay, const Run *run, Error *error);

static bool each_run(Replay *replay, RunStep *step, Error *error) {
    Run run = {.changes = replay->job->changes};
    array_each(upload, &replay->uploads) {
        run.upload = upload;
        for (uint32_t i = 0; i < upload->piece.pass_count; i++) {
            run.pass = &upload->piece.frame->passes.items[upload->piece.first_pass + i];
            if (!step(replay, &run, error))
                return false;
            if (run.changes)
                run.changes += run.pass->draw_count;
        }
    }
    return true;
}

/* NULL if the draw is left out. */
static const FrameDraw *draw_of(const Run *run, uint32_t i) {
    const FrameDraw *draw = &run->upload->piece.frame->draws.items[run->pass->first_draw + i];
    return draw->index_count && !(run->changes && run->changes[i].skipped) ? draw : NULL;
}

/* Targets that are to be read may have to be resolved or made, which no pass can do. */
static bool ready_textures(Replay *replay, const Run *run, Error *error) {
    for (uint32_t i = 0; i < run->pass->draw_count; i++) {
        const FrameDraw *draw = draw_of(run, i);
        for (unsigned slot = 0; draw && slot < FRAME_TEXTURES; slot++) {
            const FrameImage *texture = draw->material.textures[slot];
            if (texture && texture->kind != FRAME_IMAGE_PIXELS &&
                !read_texture(replay, texture, error))
                return false;
        }
    }
    return true;
}

/* Brings what the lens hides to the near plane, so that nothing behind it is shaded. */
static bool draw_mask(Replay *replay, const FrameView *view, Error *error) {
    const RenderJob *job = replay->job;
    const FrameEye *eye = job->eye;
    const RenderSurface *blank = render_image_read(replay->renderer, replay->batch,
                                                   replay->renderer->blank, job->lane, error);
    VkRect2D area = {.extent = {scissor_edge(replay, 0, job->area.width),
                                scissor_edge(replay, 1, job->area.height)}};
    replay->masked = true;
    replay->pipeline = VK_NULL_HANDLE;
    replay->last = NULL;
    RenderConstants constants = {0};
    for (size_t i = 0; blank && i < job->lens.hidden_count; i++) {
        const float *tangents = &job->lens.hidden[2 * i];
        const vec4 corner = {2 * (tangents[0] - eye->left) / (eye->right - eye->left) - 1,
                             2 * (eye->up - tangents[1]) / (eye->up - eye->down) - 1,
                             view->near_depth, 1};
        memcpy(constants.projection[i % 3], corner, sizeof corner);
        if (i == 2 && !render_tool(replay->renderer, replay->batch, RENDER_TOOL_MASK,
                                   replay->targets, area, blank, &constants, error))
            return false;
        if (i > 2 && i % 3 == 2)
            render_tool_again(replay->renderer, replay->batch, &constants);
    }
    return blank;
}

static bool replay_draws(Replay *replay, const Run *run, Error *error) {
    FrameChange none = {0};
    for (uint32_t i = 0; i < run->pass->draw_count; i++) {
        const FrameDraw *draw = draw_of(run, i);
        if (!draw)
            continue;
        if (!run->changes) {
            none.state = draw->material.state;
            none.view = draw->view;
        } else if (run->changes[i].from_eye && run->changes[i].state.depth_write &&
                   !replay->masked && !draw_mask(replay, &draw->view, error)) {
            return false;
        }
        if (!replay_draw(replay, run->upload, draw, run->changes ? &run->changes[i] : &none, error))
            return false;
    }
    return true;
}

static bool begin_pass(Replay *replay, const RenderSurface *color, const RenderSurface *depth,
                       FrameRect area, Error *error) {
    replay->color = color;
    replay->shape = color->shape;
    replay->scale[0] = (float)color->shape.width / (float)area.width;
    replay->scale[1] = (float)color->shape.height / (float)area.height;
    replay->origin[0] = (float)area.x;
    replay->origin[1] = (float)area.y;
    replay->masked = !depth || !replay->job->lens.hidden_count;
    replay->pipeline = VK_NULL_HANDLE;
    replay->upload = NULL;
    replay->vertices = 0;
    replay->last = NULL;
    RenderSurface target = *color;
    if (replay->targets.foveated) {
        /* The map covers only the part that is shown. */
        target.density = replay->job->lens.density;
        target.shape.width = replay->shape.width = scissor_edge(replay, 0, replay->job->area.width);
        target.shape.height = replay->shape.height =
            scissor_edge(replay, 1, replay->job->area.height);
    }
    return render_pass_begin(replay->renderer, replay->batch, &target, depth, &replay->targets,
                             error);
}

static bool is_foveated(const Replay *replay, const Run *run) {
    for (uint32_t i = 0; run->changes && replay->job->lens.density && i < run->pass->draw_count;
         i++)
        if (run->changes[i].from_eye)
            return true;
    return false;
}

static bool is_move(const Replay *replay, const FramePass *pass, const FrameDraw *draw) {
    return pass->draw_count == 1 && draw->moved.width && !replay->job->options &&
           (!draw->deflickers || replay->renderer->quality.keeps_lines);
}

static bool replay_move(Replay *replay, const FramePass *pass, const FrameDraw *draw,
                        Error *error) {
    const FrameImage *source = draw->material.textures[0];
    RenderLane lane = replay->job->lane;
    const RenderSurface *from =
        render_image_shaped(replay->renderer, replay->batch, source, lane,
                            (RenderShape){source->width, source->height, 1}, error);
    const RenderSurface *to =
        from ? render_image_write(replay->renderer, replay->batch, pass->color, lane,
                                  (RenderShape){pass->color->width, pass->color->height, 1}, error)
             : NULL;
    if (!to)
        return false;
    VkCommandBuffer commands = replay->batch->commands;
    const VkImageAspectFlags color = VK_IMAGE_ASPECT_COLOR_BIT;
    const VkImageLayout read = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                        written = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    VkImageCopy region = {.srcSubresource = {color, 0, 0, 1},
                          .srcOffset = {draw->moved.x, draw->moved.y, 0},
                          .dstSubresource = {color, 0, 0, 1},
                          .extent = {to->shape.width, to->shape.height, 1}};
    render_transition(commands, from->image, color, RENDER_AT_REST, read);
    render_transition(commands, to->image, color, VK_IMAGE_LAYOUT_UNDEFINED, written);
    vkCmdCopyImage(commands, from->image, read, to->image, written, 1, &region);
    render_transition(commands, from->image, color, read, RENDER_AT_REST);
    render_transition(commands, to->image, color, written, RENDER_AT_REST);
    return true;
}

static bool replay_pass(Replay *replay, const Run *run, Error *error) {
    Renderer *renderer = replay->renderer;
    const FramePass *pass = run->pass;
    uint32_t first = 0;
    while (first < pass->draw_count && !draw_of(run, first))
        first++;
    if (first == pass->draw_count)
        return true;
    if (is_move(replay, pass, draw_of(run, first)))
        return replay_move(replay, pass, draw_of(run, first), error);
    RenderShape shape = render_job_shape(renderer, replay->job, pass->color, pass->depth);
    RenderLane lane = replay->job->lane;
    if (pass->depth && draw_of(run, first)->material.state.traits & FRAME_MULTISAMPLED)
        shape.samples = MAX(shape.samples, VK_SAMPLE_COUNT_4_BIT);
    replay->targets = (RenderTargets){
        .foveated = is_foveated(replay, run),
        .reads_color =
            pass->depth && render_feedback_offered(renderer, replay->job->options, shape.samples)};
    if (!ready_textures(replay, run, error))
        return false;
    const RenderSurface *color =
        render_image_write(renderer, replay->batch, pass->color, lane, shape, error);
    const RenderSurface *depth =
        color && pass->depth
            ? render_image_write(renderer, replay->batch, pass->depth, lane, shape, error)
            : NULL;
    if (!color || (pass->depth && !depth) ||
        !begin_pass(replay, color, depth,
                    (FrameRect){0, 0, (int)pass->color->width, (int)pass->color->height}, error) ||
        !replay_draws(replay, run, error))
        return false;
    vkCmdEndRenderPass(replay->batch->commands);
    return true;
}

bool render_replay_passes(Replay *replay, const RenderJob *job, Error *error) {
    replay->job = job;
    return render_foresee(replay->renderer, job->options, job->samples, error) &&
           each_run(replay, replay_pass, error);
}

bool render_replay_into(Replay *replay, const RenderJob *job, const RenderSurface *color,
                        const RenderSurface *depth, FrameRect area, Error *error) {
    replay->job = job;
    replay->targets = (RenderTargets){.clears = true, .external = !color->memory};
    if (!each_run(replay, ready_textures, error) ||
        !begin_pass(replay, color, depth, area, error) || !each_run(replay, replay_draws, error))
        return false;
    vkCmdEndRenderPass(replay->batch->commands);
    return true;
}

bool render_replay_end(Replay *replay, bool done, Error *error) {
    free(replay->uploads.items);
    if (!done || !render_batch_submit(replay->renderer, replay->batch, VK_NULL_HANDLE, error))
        return false;
    render_images_sweep(replay->renderer);
    render_pipelines_sweep(replay->renderer);
    return true;
}
