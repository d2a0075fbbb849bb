#include "frame/look.h"

typedef struct Looker {
    const FrameShot *shot;
    const FrameLook *look;
    float width;       /* Of the picture, in pixels. */
    float inset, fill; /* The border beside the scene, and the stretch that does away with it. */
    unsigned camera;   /* The one for which the rest was worked out, and as a sky or not. */
    bool sky;
    float projection[4][4], earlier[4][4];
} Looker;

/* From the eye's space to clip space, with the depth of `lens`. */
static mat4s eye_matrix(const FrameEye *eye, const FrameLens *lens) {
    float width = eye->right - eye->left, height = eye->up - eye->down;
    FrameLens seen = {glms_mat4_mul(eye->from_camera, lens->to_camera),
                      {2 / width, -2 / height},
                      {-(eye->right + eye->left) / width, (eye->up + eye->down) / height},
                      {lens->depth[0], lens->depth[1]}};
    /* Fog goes by depth, so the game's depths are kept unless they would hide what is close. */
    float near = lens->depth[1] / (1 - lens->depth[0]), by_far = -lens->depth[0] / lens->depth[1];
    if (eye->near > 0 && near > eye->near) {
        seen.depth[1] = eye->near / (1 - eye->near * by_far);
        seen.depth[0] = -seen.depth[1] * by_far;
    }
    return frame_lens_matrix(&seen);
}

static void add_row(float *row, const float *other, float times) {
    for (unsigned i = 0; i < 4; i++)
        row[i] += times * other[i];
}

/* Moves the viewport and the scissor box: x becomes `to` + (x - `from`) * `scale`. */
static void map_across(FrameView *view, float from, float scale, float to) {
    FrameRect *box = &view->scissor;
    int32_t left = (int32_t)roundf(to + ((float)box->x - from) * scale);
    box->width = (int32_t)roundf(to + ((float)(box->x + box->width) - from) * scale) - left;
    box->x = left;
    view->x = to + (view->x - from) * scale;
    view->width *= scale;
}

static bool is_flat_on_top(FrameKind kind) {
    return kind == FRAME_KIND_HUD || kind == FRAME_KIND_POINTER || kind == FRAME_KIND_SCREEN_ONLY;
}

static bool is_deep(const FrameShotDraw *entry) {
    return frame_role_has_depth(entry->draw->role) &&
           (frame_kind_is_solid(entry->kind) || entry->kind == FRAME_KIND_SKY);
}

static bool reads_targets(const FrameDraw *draw) {
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++)
        if (draw->material.textures[slot] &&
            draw->material.textures[slot]->kind != FRAME_IMAGE_PIXELS)
            return true;
    return false;
}

/* The whole picture is stretched when it is shown. The scene makes up for that by seeing further,
 * and the HUD by drawing narrower, unless it reaches from edge to edge. */
static void widen(const Looker *looker, const FrameShotDraw *entry, FrameChange *change) {
    float squeeze = 1 / (1 + looker->look->widening), middle = looker->width / 2;
    FrameView *view = &change->view;
    bool staged = entry->pass->color == looker->shot->stage;
    if (is_deep(entry)) {
        for (unsigned i = 0; i < 4; i++)
            view->projection[0][i] *= squeeze / (staged ? looker->fill : 1);
        change->screen_textures = entry->draw->rigging.screen_textures;
    }
    if (!staged || (entry->kind == FRAME_KIND_EFFECT && reads_targets(entry->draw)))
        return;
    uint32_t tag = entry->marks.tag;
    float fixed = tag == FRAME_TAG_LEFT ? 0 : tag == FRAME_TAG_RIGHT ? looker->width : middle;
    if (is_flat_on_top(entry->kind) && (fixed != middle || !entry->spans) &&
        tag != FRAME_TAG_STRETCHED)
        map_across(view, fixed, squeeze, fixed);
    else
        map_across(view, looker->inset, looker->fill, 0);
    if (tag == FRAME_TAG_UNCLIPPED) {
        view->scissor.x = 0;
        view->scissor.width = (int32_t)looker->width;
    }
}

/* The scene is sheared, as if the camera had stepped aside. What is flat moves as a whole. */
static void shear(const Looker *looker, const FrameShotDraw *entry, FrameChange *change) {
    const FrameStereo *stereo = &looker->look->stereo;
    FrameView *view = &change->view;
    if (is_deep(entry)) {
        bool staged = entry->pass->color == looker->shot->stage && looker->shot->split;
        float shift = stereo->shift * (staged ? looker->width / view->width : 1);
        add_row(view->projection[0], view->projection[3], shift);
        change->screen_textures = entry->draw->rigging.screen_textures;
        if (entry->kind == FRAME_KIND_SKY)
            return;
        view->projection[0][3] -= shift * stereo->convergence;
        change->limit[0] = -shift * (1 + stereo->most);
        change->limit[1] = stereo->convergence / (1 + stereo->most);
    } else if (is_flat_on_top(entry->kind) || entry->kind == FRAME_KIND_SKY) {
        float shift = entry->kind == FRAME_KIND_SKY       ? stereo->shift
                      : entry->kind == FRAME_KIND_POINTER ? stereo->pointer_shift
                                                          : stereo->hud_shift;
        float middle = looker->width / 2;
        map_across(view, middle, entry->spans ? 1 + fabsf(shift) : 1, middle * (1 + shift));
    }
}

static void project_for_eye(float out[4][4], FrameEye eye, const float projection[4][4], bool sky) {
    FrameLens lens = frame_lens(projection);
    if (sky)
        eye.from_camera.col[3] = (vec4s){{0, 0, 0, 1}};
    frame_matrix_store(out, 4, eye_matrix(&eye, &lens));
}

static void move_to_eye(Looker *looker, const FrameShotDraw *entry, FrameChange *change) {
    const FrameShot *shot = looker->shot;
    const FrameLook *look = looker->look;
    FrameView *view = &change->view;
    bool sky = entry->kind == FRAME_KIND_SKY;
    if (entry->camera != looker->camera || sky != looker->sky ||
        entry->camera == FRAME_CAMERAS - 1) {
        project_for_eye(looker->projection, look->eye, view->projection, sky);
        if (look->kind == FRAME_LOOK_WORLD_SOLIDS)
            project_for_eye(
                looker->earlier, shot->cut ? look->eye : look->earlier,
                shot->cut ? view->projection : shot->cameras.items[entry->camera].earlier, sky);
        looker->camera = entry->camera;
        looker->sky = sky;
    }
    memcpy(view->projection, looker->projection, sizeof view->projection);
    memcpy(change->earlier, looker->earlier, 2 * sizeof(vec4));
    memcpy(change->earlier[2], looker->earlier[3], sizeof(vec4));
    if (shot->cameras.items[entry->camera].region == shot->cameras.items[shot->main].region)
        view->x = view->y = 0, view->width = (float)shot->area.width,
        view->height = (float)shot->area.height;
    view->scissor = (FrameRect){(int32_t)view->x, (int32_t)view->y, (int32_t)view->width,
                                (int32_t)view->height};
    change->screen_textures = entry->draw->rigging.screen_textures;
    change->from_eye = true;
    change->cuts_away = look->cutaway.sphere > 0 && entry->kind == FRAME_KIND_SCENE;
}

/* What covers the game's scene is to cover the eye's. */
static void cover_area(const FrameShot *shot, FrameView *view) {
    FrameRect from = view->scissor, to = shot->area;
    if (from.width < to.width * 7 / 8 || from.width > to.width || from.height < to.height / 2 ||
        from.height > to.height)
        return;
    float down = (float)to.height / (float)from.height;
    map_across(view, (float)from.x, (float)to.width / (float)from.width, 0);
    view->y = (view->y - (float)from.y) * down;
    view->height *= down;
    view->scissor = to;
}

static void look_at_world(Looker *looker, const FrameShotDraw *entry, FrameChange *change) {
    const FrameShot *shot = looker->shot;
    if (is_deep(entry))
        move_to_eye(looker, entry, change);
    else if (is_flat_on_top(entry->kind) || (entry->kind == FRAME_KIND_SKY && !entry->spans) ||
             entry->draw->role == FRAME_ROLE_SCAN_OUT)
        change->skipped = true;
    else if (entry->pass->color == shot->stage && !reads_targets(entry->draw))
        cover_area(shot, &change->view);
}

/* The layer's depth starts as zeros, which must be far. */
static void reverse_depth(FrameChange *change) {
    static const uint8_t reversed[] = {
        [FRAME_COMPARE_LESS] = FRAME_COMPARE_GREATER,
        [FRAME_COMPARE_LESS_EQUAL] = FRAME_COMPARE_GREATER_EQUAL,
        [FRAME_COMPARE_GREATER] = FRAME_COMPARE_LESS,
        [FRAME_COMPARE_GREATER_EQUAL] = FRAME_COMPARE_LESS_EQUAL,
        [FRAME_COMPARE_NEVER] = FRAME_COMPARE_NEVER,
        [FRAME_COMPARE_EQUAL] = FRAME_COMPARE_EQUAL,
        [FRAME_COMPARE_NOT_EQUAL] = FRAME_COMPARE_NOT_EQUAL,
    };
    if (change->view.far_depth <= change->view.near_depth)
        return;
    change->view.far_depth = 1 - change->view.far_depth;
    change->view.near_depth = 1 - change->view.near_depth;
    change->state.depth_compare = reversed[change->state.depth_compare];
}

/* Alpha gathers how much of what is behind has been covered. A wipe covers the whole view in the
 * eyes' pictures, so here it only takes away from the HUD under it. */
static void look_at_hud(const FrameShotDraw *entry, FrameChange *change) {
    FrameState *state = &change->state;
    bool blends = state->blend == FRAME_BLEND_ADD;
    bool covers = blends && state->target_factor == FRAME_FACTOR_INVERSE_SOURCE_ALPHA;
    change->skipped =
        state->keep_color || (entry->kind != FRAME_KIND_HUD && entry->kind != FRAME_KIND_WIPE);
    reverse_depth(change);
    state->keep_alpha = !covers && state->blend != FRAME_BLEND_NONE;
    state->source_alpha_factor = FRAME_FACTOR_ONE;
    state->target_alpha_factor = state->target_factor;
    if (entry->kind == FRAME_KIND_WIPE) {
        change->skipped |= state->keep_alpha;
        FrameFactor left = covers ? FRAME_FACTOR_INVERSE_SOURCE_ALPHA : FRAME_FACTOR_ZERO;
        *state = (FrameState){
            .blend = FRAME_BLEND_ADD, .target_factor = left, .target_alpha_factor = left};
    }
}

static void look_at_solids(Looker *looker, const FrameShotDraw *entry, FrameChange *change) {
    const FrameShot *shot = looker->shot;
    change->skipped =
        !is_deep(entry) || entry->kind == FRAME_KIND_SKY || !change->state.depth_write ||
        entry->pass->color != shot->stage ||
        shot->cameras.items[entry->camera].region != shot->cameras.items[shot->main].region;
    if (change->skipped)
        return;
    if (looker->look->kind == FRAME_LOOK_WORLD_SOLIDS)
        move_to_eye(looker, entry, change);
    memcpy(change->view.projection[2], (vec4){0, 0, 0, looker->look->near}, sizeof(vec4));
    change->view.far_depth = 0;
    change->view.near_depth = 1;
    change->state =
        (FrameState){change->state.cull, FRAME_COMPARE_GREATER_EQUAL, .depth_write = true};
    change->cuts_away = false;
}

static void mix_projection(const FrameShot *shot, const FrameShotDraw *entry, float phase,
                           FrameView *view) {
    if (phase == 1 || shot->cut || entry->kind == FRAME_KIND_EFFECT ||
        entry->camera == FRAME_CAMERAS - 1)
        return;
    const FrameCamera *camera = &shot->cameras.items[entry->camera];
    for (unsigned row = 0; row < 4; row++)
        for (unsigned i = 0; i < 4; i++)
            view->projection[row][i] +=
                (1 - phase) * (camera->earlier[row][i] - view->projection[row][i]);
}

/* Games keep a few pixels from the edges, which a TV hid. Wider bars are meant to be seen. */
static void find_inset(Looker *looker) {
    const FrameView *scene = &looker->shot->cameras.items[looker->shot->main].view;
    float inset = fmaxf((float)scene->scissor.x, scene->x);
    if (inset > 0 && inset <= looker->width / 16) {
        looker->inset = inset;
        looker->fill = looker->width / (looker->width - 2 * inset);
    }
}

void frame_look(const FrameShot *shot, const FrameLook *look, float phase, FrameChange *changes) {
    Looker looker = {shot, look, (float)shot->area.width, .fill = 1, .camera = FRAME_CAMERAS};
    if (shot->has_scene)
        find_inset(&looker);
    array_each(entry, &shot->draws) {
        FrameChange *change = changes++;
        *change = (FrameChange){.state = entry->draw->material.state, .view = entry->draw->view};
        mix_projection(shot, entry, phase, &change->view);
        if (look->kind == FRAME_LOOK_WORLD) {
            look_at_world(&looker, entry, change);
        } else if (look->kind == FRAME_LOOK_HUD) {
            look_at_hud(entry, change);
        } else if (look->kind != FRAME_LOOK_SCREEN) {
            look_at_solids(&looker, entry, change);
        } else if (shot->has_scene) {
            change->screen_textures = phase != 1 ? entry->draw->rigging.screen_textures : 0;
            if (look->widening)
                widen(&looker, entry, change);
            if (look->stereo.shift)
                shear(&looker, entry, change);
        }
    }
}
