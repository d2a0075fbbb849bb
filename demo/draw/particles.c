/* Dust, sparks and fireworks. They follow the game's events and have no say in it. */
#include "draw/scene.h"

enum { MOST_PARTICLES = 512 };

typedef struct Burst {
    u8 count;
    bool puff, flat; /* A puff covers and a spark adds; a flat burst keeps to the ground. */
    float speed, size, life, weight;
    Color from, to; /* Each particle's colour lies between these. */
} Burst;

static const Burst bursts[EVENT_KIND_COUNT] = {
    [EVENT_STEP] = {1, true, true, 0.8f, 0.3f, 0.45f, -3, 0xffffffb0, 0xfff0d8b0},
    [EVENT_WADE] = {6, true, false, 3.5f, 0.16f, 0.5f, 8, 0xffffffe0, 0xa0e8ffe0},
    [EVENT_JUMP] = {6, true, true, 4, 0.3f, 0.35f, 0, 0xffffffc0, 0xfff0d8c0},
    [EVENT_FLIP] = {14, false, true, 7, 0.45f, 0.4f, 0, WHITE, 0x80d0ffff},
    [EVENT_DASH] = {12, true, false, 4, 0.34f, 0.4f, 0, 0xffffffc0, 0xc0e8ffc0},
    [EVENT_LAND] = {9, true, true, 5, 0.32f, 0.4f, -1, 0xffffffc0, 0xfff0d8c0},
    [EVENT_SPRING] = {14, false, true, 10, 0.5f, 0.5f, -6, 0xff4080ff, 0xffa0c0ff},
    [EVENT_GEM] = {8, false, false, 6, 0.5f, 0.45f, 0, 0x40c0ffff, 0xc0ffffff},
    [EVENT_STAR] = {28, false, false, 15, 0.6f, 0.8f, 3, 0xff8010ff, 0xffe060ff},
    [EVENT_POP] = {20, true, false, 8, 0.32f, 0.55f, 12, 0x8020c0ff, 0xf090ffff},
    [EVENT_HURT] = {14, false, false, 9, 0.6f, 0.6f, 10, 0xff4020ff, 0x40c0ffff},
    [EVENT_OPEN] = {30, false, false, 12, 0.9f, 1.2f, -12, 0xffc040ff, WHITE},
    [EVENT_LAUNCH] = {30, false, true, 14, 0.9f, 0.7f, 0, 0xffc040ff, WHITE},
    [EVENT_ARRIVE] = {24, true, true, 11, 0.5f, 0.6f, 0, 0xffffffd0, 0xfff0d8d0},
    [EVENT_WIN] = {80, false, false, 22, 1.0f, 1.6f, 0, 0xffa020ff, WHITE},
    [EVENT_FIREWORK] = {60, false, false, 11, 0.55f, 1.4f, 3, 0xff3060ff, 0x20c0ffff},
};
static const Burst wake = {1, false, false, 3, 0.42f, 0.6f, 0, 0xff7010ff, 0xffe060ff};

typedef struct Particle {
    const Burst *burst;
    Vec3 position, velocity, pull;
    Color color;
    float life; /* From 1 down to 0. */
} Particle;

static Particle particles[MOST_PARTICLES];
static int count;
static u32 seed;

static void spawn(const Burst *burst, Vec3 position, Vec3 up) {
    float tint = random_between(&seed, -0.3f, 1.3f);
    for (int i = 0; i < burst->count && count < MOST_PARTICLES; i++) {
        Vec3 direction =
            burst->flat ? vec_heading(random_direction(&seed), up) : random_direction(&seed);
        particles[count++] =
            (Particle){burst,
                       vec_step(position, up, 0.2f),
                       vec_scale(direction, burst->speed * random_between(&seed, 0.7f, 1)),
                       vec_scale(up, -burst->weight),
                       color_mix(burst->from, burst->to, tint + random_between(&seed, -0.3f, 0.3f)),
                       1};
    }
}

void particles_step(const Game *game) {
    for (const Event *event = game->events; event < game->events + game->event_count; event++)
        spawn(&bursts[event->kind], event->position, event->up);
    if (game->phase == PHASE_FLIGHT || game_since(game, EVENT_DASH) < DASH_SECONDS ||
        game_since(game, EVENT_SPRING) < 0.5f)
        spawn(&wake, game->hero.position, game->hero.up);

    for (int i = count - 1; i >= 0; i--) {
        Particle *particle = &particles[i];
        particle->velocity = vec_step(vec_scale(particle->velocity, 1 - ease(3, game->seconds)),
                                      particle->pull, game->seconds);
        particle->position = vec_step(particle->position, particle->velocity, game->seconds);
        particle->life -= game->seconds / particle->burst->life;
        if (particle->life <= 0)
            *particle = particles[--count];
    }
}

void particles_draw(void) {
    view_place_world();
    for (int puffs = 1; puffs >= 0; puffs--) {
        material_use(puffs ? MATERIAL_PUFF : MATERIAL_SPARK);
        for (const Particle *particle = particles; particle < particles + count; particle++)
            if (particle->burst->puff == puffs)
                draw_sprite(particle->position,
                            particle->burst->size * smooth(-0.15f, 0.6f, particle->life),
                            color_fade(particle->color, 3 * particle->life));
    }
}
