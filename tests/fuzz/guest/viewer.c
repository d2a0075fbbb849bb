/* What becomes of a guest's frames: each is checked and studied, and may be drawn. */
#include "frame/look.h"
#include "frame/skip.h"
#include "fuzz/guest/guest.h"
#include "present/theatre.h"
#include "render/hosted.h"
#include "render/reader.h"
#include "render/shaders.h"

#include <assert.h>
#include <stdio.h>

enum { LARGEST_IMAGE = 4096, LARGEST_VIEWPORT = 4096, EYE_SIZE = 160 };

static struct {
    FrameReel reel;
    FrameReader *reader;
    Renderer *renderer;
    Theatre *theatre;
    Settings settings;
    Error error;
} viewer;

static void require(bool done) {
    if (done)
        return;
    fprintf(stderr, "%s\n", viewer.error.message);
    abort();
}

/* What frame.h promises a renderer */

static void check_image(const FrameImage *image) {
    assert(!image || (image->width - 1 < LARGEST_IMAGE && image->height - 1 < LARGEST_IMAGE));
}

static void check_view(const FrameView *view, const FrameImage *target) {
    FrameRect box = view->scissor;
    assert(box.x >= 0 && box.width > 0 && box.x + box.width <= (int32_t)target->width);
    assert(box.y >= 0 && box.height > 0 && box.y + box.height <= (int32_t)target->height);
    assert(view->width > 0 && fabsf(view->x) + view->width <= 2 * LARGEST_VIEWPORT);
    assert(view->height > 0 && fabsf(view->y) + view->height <= 2 * LARGEST_VIEWPORT);
    assert(view->far_depth >= 0 && view->far_depth <= 1);
    assert(view->near_depth >= 0 && view->near_depth <= 1);
}

static void check_draw(const Frame *frame, const FramePass *pass, const FrameDraw *draw) {
    const FrameMaterial *material = &draw->material;
    check_view(&draw->view, pass->color);
    assert(draw->vertex_offset + (size_t)draw->vertex_count * material->shader->layout.stride <=
           frame->vertices.count);
    for (uint32_t i = 0; i < draw->index_count; i++)
        assert(frame->indices.items[draw->first_index + i] < draw->vertex_count);
    for (unsigned i = 0; i < FRAME_BLOCKS; i++)
        assert(material->blocks[i] <= frame->parameters.count);
    for (const FrameImage *const *texture = (const FrameImage *const *)material->textures;
         texture < (const FrameImage *const *)material->textures + FRAME_TEXTURES; texture++) {
        check_image(*texture);
        assert(!*texture || (*texture != pass->color && *texture != pass->depth));
    }
    guest_tally.draws += draw->index_count && draw->role <= FRAME_ROLE_ORTHOGRAPHIC;
}

static void check_frame(const Frame *frame) {
    check_image(frame->picture);
    array_each(pass, &frame->passes) {
        check_image(pass->color);
        assert(!pass->depth || (pass->depth->width == pass->color->width &&
                                pass->depth->height == pass->color->height));
        for (uint32_t i = 0; i < pass->draw_count; i++)
            check_draw(frame, pass, &frame->draws.items[pass->first_draw + i]);
    }
}

/* All that other views and moments do with no GPU. */
static void study(Frame *frame) {
    Frame *fewer;
    frame_skip(&frame, 1, FRAME_SKIP_DRAWS, &fewer);
    frame_destroy(fewer);
    if (frame_reel_add(&viewer.reel, frame) != FRAME_NEWS_SHOT)
        return;
    const FrameShot *shot = viewer.reel.shot;
    FrameChange *changes = alloc_zeroed(shot->draws.count, sizeof *changes);
    FrameEye eye = {GLMS_MAT4_IDENTITY_INIT, -1, 1, 1, -1, 0.1F};
    FrameLook look = {.widening = 1.F / 3, .stereo = {0.02F, 4, 1, 0.01F, 0.01F}, eye, eye};
    for (; look.kind <= (shot->has_scene ? FRAME_LOOK_WORLD_SOLIDS : 0); look.kind++)
        frame_look(shot, &look, 0.5F, changes);
    free(changes);
    FramePose pose = {0};
    frame_pose(&pose, shot, 0.5F, &eye.from_camera, true);
    frame_pose_release(&pose);
    guest_tally.scenes += shot->has_scene;
}

/* Drawing */

static void draw_flat(const Frame *frame) {
    RenderPicture picture;
    require(render_replay(viewer.renderer, frame, &viewer.error));
    render_set_moment(viewer.renderer, 0.5F);
    require(render_read_picture(viewer.renderer, &picture, &viewer.error));
    free(picture.pixels);
}

static void draw_eyes(const Frame *frame) {
    const VkExtent2D size = {EYE_SIZE, EYE_SIZE};
    const VrEye eye = {{.turn.w = 1}, {-1, 1, 1, -1}};
    bool fresh = false;
    require(theatre_add_frame(viewer.theatre, frame, &fresh, &viewer.error));
    theatre_plan(viewer.theatre, &(VrInput){{eye, eye}, .seconds = 1});
    require(theatre_draw(viewer.theatre, size, size, NULL, &viewer.error));
}

static void start_drawing(void) {
    static const RenderQuality qualities[] = {
        {0},
        {.scale = 0.75F, .samples = 4, .anisotropy = 4},
        {.widening = 1.F / 3, .interpolates = true},
    };
    viewer.reader = render_reader_create();
    viewer.renderer = render_create(NULL, &viewer.error);
    require(viewer.renderer);
    render_set_shaders(viewer.renderer, one_in(8) ? RENDER_SHADERS_GENERAL : RENDER_SHADERS_WAIT);
    unsigned way = below(COUNT_OF(qualities) + VR_LIFE_SIZE + 1);
    if (way < COUNT_OF(qualities)) {
        render_set_quality(viewer.renderer, &qualities[way]);
        return;
    }
    settings_reset(&viewer.settings);
    viewer.settings.vr.presentation = way - COUNT_OF(qualities);
    viewer.theatre = theatre_create(viewer.renderer, &viewer.settings, NULL);
}

/* In Vulkan's place, a reader whose pictures are of one grey, and whose depths are near a half. */

static bool replay_nothing(void *context, const Frame *frame, Error *error) {
    (void)context, (void)error;
    check_frame(frame);
    return true;
}

static bool count_draws(void *context, const Frame *frame, uint64_t *pixels, Error *error) {
    *pixels += frame->draws.count;
    return replay_nothing(context, frame, error);
}

static bool read_grey(void *context, FrameImage *target, uint8_t *pixels, Error *error) {
    (void)context, (void)error;
    check_image(target);
    memset(pixels, 0x3F, (size_t)4 * target->width * target->height);
    return true;
}

const FrameReader *viewer_start(bool draws) {
    static const FrameReader grey = {replay_nothing, count_draws, read_grey, NULL};
    viewer.reel.deforms = true;
    if (draws)
        start_drawing();
    return draws ? viewer.reader : &grey;
}

void viewer_show(Frame *frame) {
    if (!frame)
        return;
    check_frame(frame);
    study(frame);
    if (viewer.renderer)
        (viewer.theatre ? draw_eyes : draw_flat)(frame);
    frame_destroy(frame);
}

void viewer_stop(void) {
    frame_reel_clear(&viewer.reel);
    if (viewer.theatre)
        theatre_destroy(viewer.theatre);
    render_destroy(viewer.renderer);
    render_reader_destroy(viewer.reader);
    memset(&viewer, 0, sizeof viewer);
}
