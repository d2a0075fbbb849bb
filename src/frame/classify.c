/* Tells scene, sky, HUD and effects apart by the state and order of their draws. */
#include "base/map.h"
#include "frame/shot.h"

enum {
    MOST_CLEARS = 8,
    MOST_MEASURED = 64, /* Vertices. What covers the picture is a few rectangles. */
};

/* The part of the picture's width or height from which on a draw counts as covering it. */
static const float nearly_all = 0.9F;

typedef struct Box {
    float least[2], most[2];
} Box;

static float side(Box box, unsigned axis) {
    return fmaxf(box.most[axis] - box.least[axis], 0);
}

static float size_of(Box box) {
    return side(box, 0) * side(box, 1);
}

static Box overlap(Box a, Box b) {
    return (Box){{fmaxf(a.least[0], b.least[0]), fmaxf(a.least[1], b.least[1])},
                 {fminf(a.most[0], b.most[0]), fminf(a.most[1], b.most[1])}};
}

static Box join(Box a, Box b) {
    return (Box){{fminf(a.least[0], b.least[0]), fminf(a.least[1], b.least[1])},
                 {fmaxf(a.most[0], b.most[0]), fmaxf(a.most[1], b.most[1])}};
}

static const Box nowhere = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static Box box_of(FrameRect r) {
    return (Box){{(float)r.x, (float)r.y}, {(float)(r.x + r.width), (float)(r.y + r.height)}};
}

/* Where a view lets anything be drawn. */
static Box window_of(const FrameView *view) {
    Box viewport = {{view->x, view->y}, {view->x + view->width, view->y + view->height}};
    return overlap(viewport, box_of(view->scissor));
}

/* Where a small, flat draw lies; nowhere for others. */
static Box measure(const FrameShot *shot, const FrameShotDraw *entry) {
    const FrameDraw *draw = entry->draw;
    if (draw->vertex_count > MOST_MEASURED || entry->matrix_count > 1)
        return nowhere;
    const FrameView *view = &draw->view;
    mat4s matrix = frame_matrix_load(view->projection, 4);
    if (entry->matrix_count)
        matrix = glms_mat4_mul(matrix, shot->matrices.items[entry->first_matrix].now);
    Box box = nowhere;
    for (uint32_t i = 0; i < draw->vertex_count; i++) {
        vec3s at = frame_point(matrix, frame_position(draw, frame_shot_vertices(shot, entry), i));
        float x = view->x + (at.x + 1) * view->width / 2;
        float y = view->y + (at.y + 1) * view->height / 2;
        box = join(box, (Box){{x, y}, {x, y}});
    }
    return overlap(box, window_of(view));
}

static bool is_games_own(const FrameDraw *draw) {
    return draw->index_count &&
           (draw->role == FRAME_ROLE_ORTHOGRAPHIC || frame_role_has_depth(draw->role));
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return !memcmp(a, b, size);
}

static unsigned find_camera(FrameShot *shot, const FrameDraw *draw) {
    const FrameView *view = &draw->view;
    unsigned count = shot->cameras.count, region = count;
    for (unsigned i = count; i--;) {
        const FrameCamera *camera = &shot->cameras.items[i];
        if (camera->role != draw->role || !same_bytes(&camera->view.x, &view->x, 4 * sizeof(float)))
            continue;
        if (same_bytes(camera->view.projection, view->projection, sizeof view->projection))
            return i;
        region = i;
    }
    if (count == FRAME_CAMERAS)
        return count - 1;
    FrameCamera camera = {*view, draw->role, region, .drift = GLMS_MAT4_IDENTITY_INIT};
    memcpy(camera.earlier, view->projection, sizeof camera.earlier);
    array_push(&shot->cameras, camera);
    return count;
}

/* Gives the draws that reach the picture a first kind. The others, which are in another target or
 * under a later clear, were drawn to be copied. */
static void find_survivors(FrameShot *shot) {
    Box clears[MOST_CLEARS];
    unsigned count = 0;
    for (size_t i = shot->draws.count; i--;) {
        FrameShotDraw *entry = &shot->draws.items[i];
        const FrameDraw *draw = entry->draw;
        if (!shot->stage && is_games_own(draw))
            shot->stage = entry->pass->color;
        if (entry->pass->color != shot->stage)
            continue;
        if (draw->role == FRAME_ROLE_CLEAR && !draw->material.state.keep_color &&
            count < MOST_CLEARS)
            clears[count++] = measure(shot, entry);
        if (!is_games_own(draw))
            continue;
        Box window = window_of(&draw->view);
        bool erased = false;
        for (unsigned clear = 0; clear < count; clear++)
            erased |= size_of(overlap(window, clears[clear])) > size_of(window) * nearly_all;
        if (!erased)
            entry->kind = frame_role_has_depth(draw->role) ? FRAME_KIND_SCENE : FRAME_KIND_HUD;
    }
}

/* A border that the game leaves at the top and left is taken to be as wide at the other sides. */
static void find_area(FrameShot *shot, const FrameImage *picture) {
    Box used = nowhere;
    array_each(entry, &shot->draws) {
        if (entry->kind != FRAME_KIND_EFFECT)
            used = join(used, window_of(&entry->draw->view));
    }
    uint32_t width = MIN(shot->stage->width, picture->width);
    uint32_t height = MIN(shot->stage->height, picture->height);
    shot->area = (FrameRect){0, 0, (int32_t)width, (int32_t)height};
    float across = used.least[0] + used.most[0], down = used.least[1] + used.most[1];
    if (across > (float)width / 4 && across < (float)width)
        shot->area.width = (int32_t)roundf(across);
    if (down > (float)height / 4 && down < (float)height)
        shot->area.height = (int32_t)roundf(down);
}

/* The scene's camera is the one that draws most, and over the most of the picture. A game may copy
 * its scene away and draw it back, so what does not survive still counts for something. */
static void find_main(FrameShot *shot) {
    Box area = box_of(shot->area);
    float best = 0;
    array_each(entry, &shot->draws) {
        const FrameDraw *draw = entry->draw;
        if (!is_games_own(draw))
            continue;
        entry->camera = find_camera(shot, draw);
        float share = size_of(overlap(window_of(&draw->view), area)) / size_of(area);
        FrameKind marked = entry->marks.kind;
        if (!frame_role_has_depth(draw->role) || share < 1.F / 8 ||
            (marked && !frame_kind_is_solid(marked)) ||
            (entry->kind == FRAME_KIND_EFFECT && share < nearly_all && !marked))
            continue;
        FrameCamera *camera = &shot->cameras.items[entry->camera];
        camera->weight +=
            share * (float)draw->index_count / (entry->kind == FRAME_KIND_SCENE ? 1 : 4);
        if (camera->weight <= best)
            continue;
        best = camera->weight;
        shot->main = entry->camera;
    }
    if (best > 0)
        shot->lens = frame_lens(shot->cameras.items[shot->main].view.projection);
    shot->has_scene = isnormal(shot->lens.zoom[0] * shot->lens.zoom[1]);
}

static bool near_enough(float a, float b) {
    return fabsf(a - b) <= fabsf(b) / 64;
}

/* What is copied away is scene if it is seen as the scene is, like a reflection, and else a shadow
 * map or the like. What is drawn in a window inside the scene's belongs to the HUD. */
static FrameKind judge_deep(FrameShot *shot, const FrameShotDraw *entry) {
    const FrameView *view = &entry->draw->view, *main = &shot->cameras.items[shot->main].view;
    if (entry->camera == shot->main)
        return FRAME_KIND_SCENE;
    if (entry->kind == FRAME_KIND_EFFECT) {
        FrameLens lens = frame_lens(view->projection);
        bool alike = near_enough(lens.zoom[0], shot->lens.zoom[0]) &&
                     near_enough(lens.zoom[1], shot->lens.zoom[1]);
        return alike ? FRAME_KIND_SCENE : FRAME_KIND_EFFECT;
    }
    Box window = window_of(view), scene = window_of(main);
    if (size_of(window) < size_of(scene) / 3)
        return FRAME_KIND_HUD;
    shot->split |= size_of(overlap(window, scene)) < size_of(window) / 2;
    return FRAME_KIND_SCENE;
}

/* Whether its model lies round the camera. The identity is that of vertices in view space. */
static bool surrounds_camera(const FrameShot *shot, const FrameShotDraw *entry) {
    mat4s to_camera = frame_lens(entry->draw->view.projection).to_camera;
    for (uint32_t i = 0; i < entry->matrix_count; i++) {
        mat4s matrix = glms_mat4_mul(to_camera, shot->matrices.items[entry->first_matrix + i].now);
        float scale = glms_vec4_norm(matrix.col[0]);
        if (glms_vec3_norm(frame_origin(matrix)) > scale / 256 ||
            (matrix.m00 == 1 && matrix.m11 == 1))
            return false;
    }
    return entry->matrix_count;
}

/* A sky comes first in its viewport, and has no depths of its own. Where nothing has, it is known
 * by lying round the camera. */
static void find_skies(FrameShot *shot) {
    uint64_t solid = 0, begun = 0;
    array_each(entry, &shot->draws) {
        if (entry->kind == FRAME_KIND_SCENE && entry->draw->material.state.depth_write)
            solid |= 1ULL << shot->cameras.items[entry->camera].region;
    }
    array_each(entry, &shot->draws) {
        const FrameDraw *draw = entry->draw;
        if (entry->kind != FRAME_KIND_SCENE)
            continue;
        uint64_t region = 1ULL << shot->cameras.items[entry->camera].region;
        bool writes = draw->material.state.depth_write;
        bool first = !(begun & region);
        if (first && (writes ? draw->view.near_depth == draw->view.far_depth
                             : solid & region || surrounds_camera(shot, entry)))
            entry->kind = FRAME_KIND_SKY;
        else
            begun |= region;
    }
}

typedef struct Textures {
    bool any, copy, fresh_copy;
} Textures;

static Textures textures_of(const FrameDraw *draw, const Map *written) {
    Textures textures = {0};
    for (unsigned slot = 0; slot < FRAME_TEXTURES; slot++) {
        const FrameImage *texture = draw->material.textures[slot];
        textures.any |= texture != NULL;
        textures.copy |= texture && texture->kind != FRAME_IMAGE_PIXELS;
        textures.fresh_copy |= texture && map_get(written, texture->id);
    }
    return textures;
}

typedef enum Moment { BEFORE_SCENE, WITHIN_SCENE, AFTER_SCENE } Moment;

static FrameKind judge_flat(const FrameShot *shot, FrameShotDraw *entry, Moment moment,
                            const Map *written) {
    Box box = measure(shot, entry), scene = window_of(&shot->cameras.items[shot->main].view);
    bool wide = side(box, 0) >= side(scene, 0) * nearly_all;
    bool covers = wide && side(box, 1) >= side(scene, 1) * nearly_all;
    Textures textures = textures_of(entry->draw, written);
    entry->spans = wide;
    if (textures.fresh_copy ||
        (covers && (textures.copy || entry->draw->material.state.keep_color)))
        return FRAME_KIND_EFFECT;
    if (moment == BEFORE_SCENE)
        return covers && !textures.any ? FRAME_KIND_EFFECT : FRAME_KIND_SKY;
    if (covers && moment == WITHIN_SCENE)
        return FRAME_KIND_EFFECT;
    if (covers && !textures.any && entry->draw->vertex_count <= 6)
        return FRAME_KIND_WIPE;
    /* A plain bar along the top or the bottom. */
    bool bar = wide && !textures.any && entry->draw->material.state.blend == FRAME_BLEND_NONE &&
               (box.least[1] <= scene.least[1] || box.most[1] >= scene.most[1]);
    return bar ? FRAME_KIND_SCREEN_ONLY : FRAME_KIND_HUD;
}

static void judge_flat_draws(FrameShot *shot) {
    const FrameShotDraw *first = NULL, *last = NULL;
    array_each(entry, &shot->draws) {
        if (entry->kind == FRAME_KIND_SCENE || entry->kind == FRAME_KIND_SKY) {
            first = first ? first : entry;
            last = entry;
        }
    }
    Map written = {0};
    array_each(entry, &shot->draws) {
        Moment moment = entry < first ? BEFORE_SCENE : entry < last ? WITHIN_SCENE : AFTER_SCENE;
        if (entry->draw->role == FRAME_ROLE_COPY)
            map_put(&written, entry->pass->color->id, entry);
        else if (entry->draw->role == FRAME_ROLE_ORTHOGRAPHIC && entry->kind == FRAME_KIND_HUD)
            entry->kind = judge_flat(shot, entry, moment, &written);
    }
    map_clear(&written, NULL);
}

static void heed_port(FrameShot *shot, const FrameRules *rules) {
    array_each(entry, &shot->draws) {
        const FrameDraw *draw = entry->draw;
        if (!is_games_own(draw))
            continue;
        FrameKind ruled = rules ? frame_rules_apply(rules, draw) : FRAME_KIND_UNKNOWN;
        if (ruled || (entry->marks.kind && entry->marks.kind < FRAME_KINDS))
            entry->kind = ruled ? ruled : entry->marks.kind;
        uint32_t cut = shot->facts.flags & FRAME_CUT;
        shot->facts = shot->pieces.items[entry->piece].frame->facts;
        shot->facts.flags |= cut;
        Box box = entry->kind == FRAME_KIND_POINTER ? measure(shot, entry) : nowhere;
        if (size_of(box) > 0) {
            shot->has_pointer = true;
            shot->pointer[0] = (box.least[0] + box.most[0]) / 2;
            shot->pointer[1] = (box.least[1] + box.most[1]) / 2;
        }
    }
}

void frame_shot_classify(FrameShot *shot, const FrameImage *picture, const FrameRules *rules) {
    array_each(entry, &shot->draws) {
        if (!rules || !rules->ignores_marks)
            entry->marks = entry->draw->marks;
    }
    find_survivors(shot);
    if (!shot->stage)
        return;
    find_area(shot, picture);
    find_main(shot);
    if (shot->has_scene) {
        array_each(entry, &shot->draws) {
            if (is_games_own(entry->draw) && frame_role_has_depth(entry->draw->role))
                entry->kind = judge_deep(shot, entry);
        }
        find_skies(shot);
        judge_flat_draws(shot);
    }
    heed_port(shot, rules);
}
