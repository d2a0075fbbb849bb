/* Finds the player and which way is up, from what the game tells or else from the scene's depths.
 */
#include "base/order.h"
#include "vr/diorama.h"

enum { CELLS = FRAME_DEPTHS_WIDTH * FRAME_DEPTHS_HEIGHT };

/* With no ground in sight, the camera is taken to look down as one does on the table. */
static const vec3s usual_up = {{0, 0.882F, 0.471F}};

typedef struct Cells {
    unsigned left, top, right, bottom;
} Cells;

static int compare_floats(const void *a, const void *b) {
    return ORDER(*(const float *)a, *(const float *)b);
}

/* The w that `rank` of the solid cells are nearer than, or 0 if none is solid. */
static float ranked(const FrameDepths *depths, Cells cells, float rank, float *coverage) {
    float solid[CELLS];
    unsigned count = 0;
    for (unsigned y = cells.top; y < cells.bottom; y++)
        for (unsigned x = cells.left; x < cells.right; x++)
            if (isfinite(depths->w[y][x]))
                solid[count++] = depths->w[y][x];
    qsort(solid, count, sizeof *solid, compare_floats);
    *coverage = (float)count / (float)((cells.right - cells.left) * (cells.bottom - cells.top));
    return count ? solid[(unsigned)(rank * (float)(count - 1))] : 0;
}

static vec3s place_of(const FrameDepths *depths, const FrameLens *lens, unsigned x, unsigned y) {
    float w = depths->w[y][x];
    float across = (2 * (float)x + 1) / FRAME_DEPTHS_WIDTH - 1;
    float down = (2 * (float)y + 1) / FRAME_DEPTHS_HEIGHT - 1;
    return (vec3s){{(across - lens->offset[0]) * w / lens->zoom[0],
                    (down - lens->offset[1]) * w / lens->zoom[1], -w}};
}

/* The mean of the slopes in the lower part of the picture that could be ground. Cameras seldom
 * roll, so a sideways tilt is the ground's own. */
static vec3s guess_up(const FrameDepths *depths, const FrameLens *lens) {
    vec3s sum = {0};
    unsigned count = 0;
    for (unsigned y = FRAME_DEPTHS_HEIGHT / 2; y + 1 < FRAME_DEPTHS_HEIGHT; y++)
        for (unsigned x = 0; x + 1 < FRAME_DEPTHS_WIDTH; x++) {
            vec3s here = place_of(depths, lens, x, y);
            vec3s right = glms_vec3_sub(place_of(depths, lens, x + 1, y), here);
            vec3s below = glms_vec3_sub(place_of(depths, lens, x, y + 1), here);
            vec3s normal = glms_vec3_normalize(glms_vec3_cross(below, right));
            if (fabsf(right.z) + fabsf(below.z) < -here.z / 4 && normal.y > 0.3F &&
                normal.z > -0.3F) {
                sum = glms_vec3_add(sum, normal);
                count++;
            }
        }
    return count < CELLS / 8 ? usual_up : glms_vec3_normalize((vec3s){{0, sum.y, sum.z}});
}

/* A scene that is painted from back to front leaves no depths, so some of its vertices stand in for
 * them, by the mean of logarithms. 0 for any other scene. */
static float painted_focus(const FrameShot *shot) {
    enum { SAMPLES = 8 }; /* Of each draw. */
    float sum = 0, count = 0;
    array_each(entry, &shot->draws) {
        const FrameDraw *draw = entry->draw;
        if (!frame_kind_is_solid(entry->kind) || entry->camera != shot->main)
            continue;
        if (draw->material.state.depth_write)
            return 0;
        mat4s matrix = shot->lens.to_camera;
        if (entry->matrix_count)
            matrix = glms_mat4_mul(matrix, shot->matrices.items[entry->first_matrix].now);
        for (uint32_t i = 0; i < draw->vertex_count; i += 1 + (draw->vertex_count - 1) / SAMPLES) {
            float w =
                -frame_point(matrix, frame_position(draw, frame_shot_vertices(shot, entry), i)).z;
            if (w > 0 && isnormal(w)) {
                sum += logf(w);
                count++;
            }
        }
    }
    return count ? expf(sum / count) : 0;
}

/* Players are usually a little below the middle, and in front of what else is there. */
static void study_depths(VrSubject *subject, const FrameShot *shot, const FrameDepths *depths) {
    const Cells all = {0, 0, FRAME_DEPTHS_WIDTH, FRAME_DEPTHS_HEIGHT};
    const Cells middle = {FRAME_DEPTHS_WIDTH * 5 / 12, FRAME_DEPTHS_HEIGHT * 5 / 12,
                          FRAME_DEPTHS_WIDTH * 7 / 12, FRAME_DEPTHS_HEIGHT * 8 / 12};
    float coverage, focus = ranked(depths, shot->split ? all : middle, 0.4F, &coverage);
    subject->nearest = ranked(depths, all, 0.02F, &subject->coverage);
    subject->focus = focus ? focus : ranked(depths, all, 0.4F, &coverage);
    if (!subject->focus)
        subject->focus = painted_focus(shot);
    subject->ground = guess_up(depths, &shot->lens);
    if (!shot->has_pointer)
        return;
    const FrameView *view = &shot->cameras.items[shot->main].view;
    float x = glm_clamp_zo((shot->pointer[0] - view->x) / view->width);
    float y = glm_clamp_zo((shot->pointer[1] - view->y) / view->height);
    subject->pointer_depth = depths->w[MIN((int)(y * FRAME_DEPTHS_HEIGHT), FRAME_DEPTHS_HEIGHT - 1)]
                                      [MIN((int)(x * FRAME_DEPTHS_WIDTH), FRAME_DEPTHS_WIDTH - 1)];
}

static bool is_sound(vec3s vector) {
    return isfinite(glms_vec3_norm2(vector));
}

static bool read_direction(mat4s to_camera, const float *given, vec3s *direction) {
    vec3s read = frame_direction(to_camera, (vec3s){{given[0], given[1], given[2]}});
    if (!(glms_vec3_norm2(read) > 0.5F && is_sound(read)))
        return false;
    *direction = read;
    return true;
}

static bool read_facts(VrSubject *subject, const FrameShot *shot) {
    const FrameFacts *facts = &shot->facts;
    if (!(facts->flags & FRAME_HAS_CAMERA))
        return false;
    mat4s to_camera = vr_world_to_camera(shot);
    vec3s place =
        frame_point(to_camera, (vec3s){{facts->player[0], facts->player[1], facts->player[2]}});
    subject->knows_up =
        facts->flags & FRAME_HAS_UP && read_direction(to_camera, facts->up, &subject->up);
    subject->has_forward = facts->flags & FRAME_HAS_FORWARD &&
                           read_direction(to_camera, facts->forward, &subject->forward);
    if (!(facts->flags & FRAME_HAS_PLAYER) || !is_sound(place))
        return false;
    subject->place = place;
    return true;
}

static bool read_marks(VrSubject *subject, const FrameShot *shot) {
    array_each(entry, &shot->draws) {
        if (entry->kind != FRAME_KIND_PLAYER || !entry->matrix_count ||
            entry->draw->role != FRAME_ROLE_PERSPECTIVE)
            continue;
        vec3s place = frame_point(frame_lens(entry->draw->view.projection).to_camera,
                                  frame_origin(shot->matrices.items[entry->first_matrix].now));
        if (is_sound(place))
            subject->place = place;
        return is_sound(place);
    }
    return false;
}

void vr_subject_follow(VrSubject *subject, const FrameShot *shot, const FrameDepths *depths) {
    if (depths)
        study_depths(subject, shot, depths);
    if (shot->facts.flags & FRAME_HAS_POINTER_DEPTH)
        subject->pointer_depth = shot->facts.pointer_depth;
    /* A lone model that turns is turning, unless it is all round the camera. */
    bool witnessed = shot->witnesses >= FRAME_WITNESSED;
    subject->lost = shot->cut && !(witnessed && shot->facts.flags & FRAME_HAS_CAMERA);
    subject->motion = !subject->lost && (witnessed || subject->coverage > 0.6F)
                          ? shot->motion
                          : glms_mat4_identity();
    subject->zoom = fabsf(shot->lens.zoom[1]);
    subject->airborne = shot->facts.flags & FRAME_AIRBORNE;
    subject->knows_up = subject->has_forward = false;
    subject->named = read_facts(subject, shot) || read_marks(subject, shot);
    if (!subject->knows_up)
        subject->up = subject->ground.y ? subject->ground : usual_up;
    if (!subject->named)
        subject->place = (vec3s){{0, 0, -subject->focus}};
    subject->found = subject->named || subject->focus > 0;
}
