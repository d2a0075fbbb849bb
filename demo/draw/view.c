#include "draw/view.h"

#include "draw/material.h"
#include "game/warren.h"

/* From so far away, the picture holds just the Warren's rows. */
#define WARREN_DISTANCE KIT_FIXED(WARREN_VIEW_ROWS / 2.0 / VIEW_SLOPE)

View viewer;
Ray view_of_headset;

static KitVec row(int index) {
    const KitFixed *at = viewer.camera.view.at[index];
    return (KitVec){at[0], at[1], at[2]};
}

static KitFixed jolt(const Game *game, EventKind kind) {
    KitFixed since = game_since(game, kind);
    return kit_mul(smooth(KIT_FIXED(0.35), 0, since), kit_sin(kit_mul(since, RADIANS(60)))) / 4;
}

void view_follow(const Game *game) {
    const Camera *camera = &game->camera;
    KitFixed shake = game_in_warren(game) ? 0 : jolt(game, EVENT_HURT) + jolt(game, EVENT_ARRIVE);
    viewer.eye = camera->eye;
    viewer.eye.z += game_in_warren(game) ? WARREN_DISTANCE : 0;
    /* The view widens with the speed of a flight. */
    KitFixed flight = game_since(game, EVENT_LAUNCH);
    KitFixed widening =
        kit_mul(smooth(0, KIT_FIXED(0.4), flight), smooth(FLIGHT_SECONDS, KIT_ONE, flight));
    viewer.sky = RICH ? KIT_FIXED(600) : KIT_FIXED(120);
    viewer.camera = (KitCamera){
        kit_matrix_look(viewer.eye, kit_vec_step(camera->target, camera->up, shake), camera->up),
        FIELD_OF_VIEW + kit_mul(KIT_DEGREES(9), widening), KIT_ONE, viewer.sky / 3 * 5};
    viewer.right = row(0);
    viewer.up = row(1);
    viewer.forward = vec_reverse(row(2));
    viewer.culler =
        view_of_headset.given ? view_of_headset : (Ray){false, viewer.eye, viewer.forward};
}

void view_scene(void) {
    kit_set_camera(&viewer.camera);
    material_set_lights(&viewer.camera.view, false);
}

void view_screen(void) {
    static const KitMatrix upside_down = {
        {{KIT_ONE, 0, 0, 0}, {0, -KIT_ONE, 0, 0}, {0, 0, KIT_ONE, 0}}};
    kit_set_camera(NULL);
    material_set_lights(&upside_down, true);
    viewer.screen = kit_matrix_place((KitVec){0}, KIT_ONE * KIT_WIDTH / SCREEN_WIDTH);
}

/* A cone holds all that a wide screen or a headset shows. Lengths are quartered, to be squared. */
static bool is_in_cone(KitVec offset, KitFixed radius) {
    KitFixed slope = viewer.culler.given ? KIT_FIXED(3) : KIT_FIXED(1.05);
    offset = (KitVec){offset.x / 4, offset.y / 4, offset.z / 4};
    KitFixed ahead = kit_vec_dot(offset, viewer.culler.way),
             reach = kit_mul(ahead, slope) + kit_mul(radius / 4, slope + KIT_FIXED(0.45));
    return reach > 0 && kit_vec_dot(offset, offset) - square(ahead) < square(reach);
}

bool view_sees(KitVec centre, KitFixed radius) {
    KitVec offset = kit_vec_sub(centre, viewer.culler.from);
#ifdef KIT_GX
    bool may_be_wide = true;
#else
    bool may_be_wide = false;
#endif
    if (may_be_wide)
        return is_in_cone(offset, radius);
    KitFixed ahead = kit_vec_dot(offset, viewer.forward),
             slope = viewer.camera.field > FIELD_OF_VIEW ? KIT_FIXED(0.62) : KIT_FIXED(0.51);
    KitFixed high = kit_mul(ahead, slope), margin = radius + radius / 4;
    return ahead > -radius && kit_abs(kit_vec_dot(offset, viewer.up)) < high + margin &&
           kit_abs(kit_vec_dot(offset, viewer.right)) < high * 4 / 3 + margin;
}

KitMatrix pose_at(KitVec position, KitVec up, KitVec facing, KitFixed width, KitFixed height) {
    KitVec across = kit_vec_cross(up, facing);
    if (width == KIT_ONE && height == KIT_ONE)
        return kit_matrix_of(across, up, facing, position);
    return kit_matrix_of(kit_vec_scale(across, width), kit_vec_scale(up, height),
                         kit_vec_scale(facing, width), position);
}

void pose_move(KitMatrix *pose, KitVec by) {
    for (int i = 0; i < 3; i++)
        pose->at[i][3] += kit_vec_dot((KitVec){pose->at[i][0], pose->at[i][1], pose->at[i][2]}, by);
}

void pose_turn(KitMatrix *pose, Axis axis, KitAngle angle) {
    if (angle % KIT_TURN == 0)
        return;
    KitFixed cosine = kit_cos(angle), sine = kit_sin(angle);
    for (int i = 0; i < 3; i++) {
        KitFixed *first = &pose->at[i][(axis + 1) % 3], *second = &pose->at[i][(axis + 2) % 3],
                 before = *first;
        *first = kit_mul(before, cosine) + kit_mul(*second, sine);
        *second = kit_mul(*second, cosine) - kit_mul(before, sine);
    }
}
