/* The hero: a rabbit in a flight suit, posed from the game's state. */
#include "draw/models.h"
#include "draw/scene.h"

enum { SCARF_LINKS = 8 };
#define SIZE 1.3f
#define SCARF_LINK 0.15f

/* What trails behind the body, and so has a memory. */
static float ear_angle, ear_speed;
static Vec3 scarf[SCARF_LINKS];

static float pulse(const Game *game, EventKind kind, float seconds) {
    return sinf(clamp(game_since(game, kind) / seconds, 0, 1) * TURN / 2);
}

static float running(const Hero *hero) {
    return clamp(vec_length(hero->velocity) / RUN_SPEED, 0, 1);
}

static void pose_body(Mtx body, const Game *game) {
    const Hero *hero = &game->hero;
    const Vec3 waist = {0, 0.7f, 0};
    float stretch = 1 + 0.22f * pulse(game, EVENT_JUMP, 0.3f) +
                    0.3f * pulse(game, EVENT_SPRING, 0.5f) -
                    0.28f * pulse(game, EVENT_LAND, 0.18f) -
                    0.4f * pulse(game, EVENT_ARRIVE, 0.25f) + 0.02f * sinf(game->now * 4);
    float bounce =
        hero->grounded ? 0.16f * running(hero) * fabsf(sinf(hero->stride * TURN / 2)) : 0;
    /* It leans away from a camera that is overhead, to show more than the top of its head. */
    Vec3 up = vec_unit(
        vec_step(hero->up, view.up, 0.5f * smooth(0.3f, 0.8f, -vec_dot(view.forward, hero->up))));
    pose_at(body, vec_step(hero->position, hero->up, bounce), up, vec_heading(hero->facing, up),
            SIZE / sqrtf(stretch), SIZE * stretch);

    float flip = smooth(-0.1f, FLIP_SECONDS, game_since(game, EVENT_FLIP)) -
                 smooth(0, 0.5f, game_since(game, EVENT_HURT));
    float spin = 2 * smooth(0, DASH_SECONDS + 0.1f, game_since(game, EVENT_DASH)) +
                 2 * smooth(0, 1.3f, game_since(game, EVENT_LAUNCH));
    pose_limb(body, body, waist, 'x',
              TURN * flip + (game->phase == PHASE_PLAY ? 0.22f * running(hero) : 0));
    pose_limb(body, body, vec_scale(waist, -1), 'y', TURN * spin);
}

static void draw_limbs(const Mtx body, const Game *game, float side) {
    const Hero *hero = &game->hero;
    float swing = side * (hero->grounded ? running(hero) * sinf(hero->stride * TURN / 2) : 0.5f);
    float raised = hero->grounded ? 0.55f : 1.9f;
    if (game->phase == PHASE_TITLE && side > 0)
        raised = 2.0f + 0.35f * sinf(game->now * 8);
    Mtx limb;
    pose_limb(limb, body, (Vec3){side * 0.17f, 0.41f, 0}, 'x', 1.25f * swing);
    model_draw(MODEL_FOOT, limb);
    pose_limb(limb, body, (Vec3){side * 0.29f, 0.68f, 0}, 'x', -1.1f * swing);
    pose_limb(limb, limb, (Vec3){0}, 'z', side * raised);
    model_draw(MODEL_ARM, limb);
}

static void draw_head(const Mtx body, const Game *game) {
    Mtx head, ear;
    pose_limb(head, body, (Vec3){0, 0.8f, 0}, 'z', 0.07f * sinf(game->now * 2));
    model_draw(MODEL_HEAD, head);
    for (int side = -1; side <= 1; side += 2) {
        pose_limb(ear, head, (Vec3){side * 0.19f, 0.58f, -0.03f}, 'z',
                  side * (-0.22f + 0.2f * ear_angle));
        pose_limb(ear, ear, (Vec3){0}, 'x', ear_angle + side * 0.1f * sinf(game->now * 3));
        model_draw(MODEL_EAR, ear);
    }
}

/* The ears are on a spring, and each link of the scarf follows the one before. */
static void step_trailing(const Mtx body, const Game *game) {
    const Hero *hero = &game->hero;
    float rest = clamp(-0.5f * running(hero) - 0.05f * hero->climb, -1.2f, 0.5f);
    ear_speed += (150 * (rest - ear_angle) - 9 * ear_speed) * game->seconds;
    ear_angle += ear_speed * game->seconds;

    Vec neck = {0, 0.8f, -0.28f};
    MTXMultVec(body, &neck, &neck);
    scarf[0] = (Vec3){neck.x, neck.y, neck.z};
    Vec3 aside = vec_cross(hero->up, hero->facing);
    for (int i = 1; i < SCARF_LINKS; i++) {
        Vec3 wind = vec_step(vec_step(vec_scale(hero->facing, -2.5f), aside, -2), hero->up,
                             2.5f * sinf(game->now * 13 - i) - 0.6f);
        scarf[i] = vec_step(
            scarf[i - 1], vec_unit(vec_sub(vec_step(scarf[i], wind, game->seconds), scarf[i - 1])),
            SCARF_LINK);
    }
}

static void draw_scarf(void) {
    material_use(MATERIAL_PAINT);
    view_place_world();
    GXSetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
    GXBegin(GX_TRIANGLESTRIP, FORMAT_DIRECT, 2 * SCARF_LINKS);
    for (int i = 0; i < SCARF_LINKS; i++) {
        Vec3 across = vec_unit(vec_cross(vec_sub(scarf[i + !i], scarf[i + !i - 1]), view.forward));
        send_vertex(vec_step(scarf[i], across, 0.08f + 0.008f * i), 0xff4858ff, 0, 0);
        send_vertex(vec_step(scarf[i], across, -0.08f - 0.008f * i), 0xc01038ff, 0, 0);
    }
    GXEnd();
}

void rabbit_draw(const Game *game) {
    Mtx body;
    pose_body(body, game);
    if (!game->paused)
        step_trailing(body, game);
    material_set_rim(
        color_mix(0x485068ff, 0xff2020ff, smooth(1.5f, 0, game_since(game, EVENT_HURT))));
    model_draw(MODEL_BODY, body);
    draw_head(body, game);
    draw_limbs(body, game, 1);
    draw_limbs(body, game, -1);
    draw_scarf();
}
