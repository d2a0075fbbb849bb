/* The hero: a rabbit in a flight suit, posed from the game's state. */
#include "draw/models.h"
#include "draw/scene.h"

enum { SCARF_LINKS = 8, LIMBS_A_SIDE = 3 };
#define SIZE 1.3f
#define SCARF_LINK 0.15f

/* A skin and its two bones. */
typedef struct Limb {
    Model model;
    Mtx first, second;
} Limb;

static Limb limbs[1 + 2 * LIMBS_A_SIDE];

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

/* The skin's second bone: the first, turned about a joint at this height. */
static void bend(Limb *limb, float height, char axis, float radians) {
    pose_limb(limb->second, limb->first, (Vec3){0, height, 0}, axis, radians);
    pose_limb(limb->second, limb->second, (Vec3){0, -height, 0}, axis, 0);
}

static void add_limb(Limb *limb, Model model, const Mtx parent, Vec3 joint, char axis,
                     float radians) {
    limb->model = model;
    pose_limb(limb->first, parent, joint, axis, radians);
}

static float stride(const Hero *hero, float lead) {
    return running(hero) * sinf(hero->stride * TURN / 2 + lead);
}

/* The shoulders twist against the hips, and the head sways. */
static void pose_trunk(Limb *trunk, const Game *game) {
    trunk->model = MODEL_BODY;
    pose_body(trunk->first, game);
    bend(trunk, 0.7f, 'z', 0.1f * sinf(game->now * 2));
    pose_limb(trunk->second, trunk->second, (Vec3){0}, 'y',
              0.25f * stride(&game->hero, 0) +
                  0.3f * (1 - running(&game->hero)) * sinf(game->now * 0.9f));
}

static void pose_side(Limb *limb, const Limb *trunk, const Game *game, float side) {
    const Hero *hero = &game->hero;
    float swing = side * (hero->grounded ? stride(hero, 0) : 0.5f);
    bool waves = game->phase == PHASE_TITLE && side > 0;
    add_limb(limb, MODEL_LEG, trunk->first, (Vec3){side * 0.17f, 0.41f, 0}, 'x', 1.25f * swing);
    bend(limb++, -0.12f, 'x',
         hero->grounded ? 0.5f * (running(hero) + side * stride(hero, 1.2f)) : 0.7f);

    add_limb(limb, MODEL_ARM, trunk->first, (Vec3){side * 0.28f, 0.71f, 0}, 'x', -1.1f * swing);
    pose_limb(limb->first, limb->first, (Vec3){0}, 'z',
              side * (hero->grounded && !waves ? 0.55f : 1.6f));
    if (waves || !hero->grounded)
        bend(limb++, -0.16f, 'z', side * (0.6f + 0.5f * sinf(game->now * 8)));
    else
        bend(limb++, -0.16f, 'x', -0.4f - 0.8f * running(hero));

    add_limb(limb, MODEL_EAR, trunk->second, (Vec3){side * 0.19f, 1.42f, -0.03f}, 'z',
             side * (-0.22f + 0.2f * ear_angle));
    pose_limb(limb->first, limb->first, (Vec3){0}, 'x', 0.5f * ear_angle);
    float flutter = 0.2f * sinf(game->now * 3 + side);
    if (side > 0)
        bend(limb, 0.4f, 'x', ear_angle + flutter);
    else /* This one flops over. */
        bend(limb, 0.4f, 'z', 0.9f - 0.7f * running(hero) - 0.4f * ear_angle + flutter);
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

void rabbit_pose(const Game *game) {
    pose_trunk(limbs, game);
    if (!game->paused)
        step_trailing(limbs->first, game);
    pose_side(limbs + 1, limbs, game, 1);
    pose_side(limbs + 1 + LIMBS_A_SIDE, limbs, game, -1);
}

static void draw_limbs(Material material) {
    material_use(material);
    for (const Limb *limb = limbs; limb < limbs + COUNT(limbs); limb++)
        model_draw_bent(limb->model, limb->first, limb->second);
}

void rabbit_draw(const Game *game) {
    material_set_rim(
        color_mix(0x485068ff, 0xff2020ff, smooth(1.5f, 0, game_since(game, EVENT_HURT))));
    draw_limbs(MATERIAL_SKIN);
    draw_scarf();
}

void rabbit_draw_outline(void) {
    draw_limbs(MATERIAL_SKIN_OUTLINE);
}
