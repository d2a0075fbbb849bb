/* The game's rules, on the host. */
#include "game/level.h"
#include "game/parts.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { RATE = 60 };

static World world;
static Game game;

static void hold(Controls controls, int steps) {
    while (steps--)
        game_step(&game, controls);
}

static int start(void **state) {
    (void)state;
    game_init(&game, &world, RATE);
    hold((Controls){.held = BUTTON_START}, 1);
    hold((Controls){0}, 1);
    return 0;
}

LevelProlog _prolog; /* NOLINT(bugprone-reserved-identifier) */

static void check_that_it_plays_itself(const Level *level) {
    world_build(&world, level);
    for (int rate = 50; rate <= 60; rate += 10) {
        game_init(&game, &world, rate);
        for (int step = 0; step < 70 * rate && game.phase != PHASE_ENDING; step++)
            hold((Controls){0}, 1);
        assert_int_equal(game.phase, PHASE_ENDING);
        assert_int_equal(game.stars, STAR_COUNT);
        assert_in_range(game.gems, game.gem_total / 2, game.gem_total);
        hold((Controls){0}, 9 * rate);
        assert_int_equal(game.phase, PHASE_TITLE);
        assert_true(game.best == 0);
    }
}

static void left_alone_it_plays_to_the_end_and_back_to_the_title(void **state) {
    (void)state;
    check_that_it_plays_itself(_prolog());
    check_that_it_plays_itself(&level_home);
}

static void a_players_time_is_kept_for_the_next_run(void **state) {
    (void)state;
    for (int step = 0; step < 70 * RATE && game.phase != PHASE_ENDING; step++)
        hold(pilot_controls(&game), 1);
    float time = game_clock(&game);
    hold((Controls){0}, 3 * RATE);
    assert_true(game_clock(&game) == time);
    hold((Controls){.held = BUTTON_START}, 2);
    assert_true(game.phase == PHASE_PLAY && !game.paused && game.stars == 0);
    assert_true(time > 20 && game.best == time);
}

/* Stands under a star of the first planet and presses jump so many times. */
static void jump_under(int star, int presses) {
    game.hero.up = world.planets[MEADOW].stars[star];
    for (int i = 0; i < presses; i++) {
        hold((Controls){.held = BUTTON_JUMP}, RATE / 3);
        hold((Controls){0}, 1);
    }
    hold((Controls){0}, RATE);
}

static void the_high_star_takes_two_jumps(void **state) {
    (void)state;
    jump_under(2, 1);
    assert_int_equal(game.stars, 0);
    jump_under(2, 2);
    assert_int_equal(game.stars, 1);
}

static void the_launch_pad_waits_for_three_stars(void **state) {
    (void)state;
    for (int star = 0; star < STARS_PER_PLANET; star++) {
        game.hero.up = world.planets[MEADOW].exit;
        hold((Controls){0}, 2 * RATE);
        assert_int_equal(game.phase, PHASE_PLAY);
        jump_under(star, star == 2 ? 2 : 0);
    }
    game.hero.up = world.planets[MEADOW].exit;
    hold((Controls){0}, 4 * RATE);
    assert_int_equal(game.planet, DUNES);
}

static void a_pause_stops_the_clock_and_the_hero(void **state) {
    (void)state;
    hold((Controls){.held = BUTTON_START}, 1);
    Game before = game;
    hold((Controls){.y = 1, .held = BUTTON_DASH}, RATE);
    assert_true(game.now == before.now);
    assert_true(vec_distance_squared(game.hero.position, before.hero.position) == 0);
    hold((Controls){.held = BUTTON_START}, 1);
    assert_true(game.now > before.now);
}

static void random_play_keeps_the_hero_and_camera_above_ground(void **state) {
    uint32_t seed = 1;
    for (int index = 0; index < BEACON; index++) {
        start(state);
        game.planet = index;
        hero_place(&game);
        camera_place(&game);
        for (int turn = 0; turn < 1000 && game.phase == PHASE_PLAY; turn++) {
            Vec3 push = random_direction(&seed);
            hold((Controls){push.x, push.y, push.z, seed >> 30, .pointer = {true, push.y, push.x}},
                 1 + (seed >> 20 & 15));
            assert_true(game.hero.altitude >= 0 && game.hero.altitude < 12 && game.gems >= 0);
            assert_float_equal(vec_length(game.hero.facing), 1, 0.01);
            assert_true(vec_length(vec_sub(game.camera.eye, game_planet(&game)->centre)) >
                        game_planet(&game)->radius + 5);
        }
    }
}

static void tap(Controls controls) {
    hold(controls, 3);
    hold((Controls){0}, 1);
}

static void the_pause_menu_resumes_restarts_and_leaves(void **state) {
    (void)state;
    const Controls pause = {.held = BUTTON_START}, choose = {.held = BUTTON_JUMP};
    hold((Controls){.y = 1}, 2 * RATE);
    hold((Controls){.y = 1, .held = BUTTON_START}, 3);
    assert_true(game.paused && game.choice == CHOICE_RESUME);
    tap(choose);
    assert_true(!game.paused && game.stars == 1 && game.hero.grounded);
    tap(pause), tap((Controls){.y = -1}), tap(choose);
    assert_true(!game.paused && game.phase == PHASE_PLAY && game.stars == 0);
    tap(pause), tap((Controls){.y = 1}), tap(choose);
    assert_true(!game.paused && game.phase == PHASE_TITLE);
    tap(choose);
    assert_int_equal(game.phase, PHASE_PLAY);
}

int main(void) {
    world_build(&world, &level_home);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_pause_menu_resumes_restarts_and_leaves, start),
        cmocka_unit_test(left_alone_it_plays_to_the_end_and_back_to_the_title),
        cmocka_unit_test_setup(a_players_time_is_kept_for_the_next_run, start),
        cmocka_unit_test_setup(the_high_star_takes_two_jumps, start),
        cmocka_unit_test_setup(the_launch_pad_waits_for_three_stars, start),
        cmocka_unit_test_setup(a_pause_stops_the_clock_and_the_hero, start),
        cmocka_unit_test(random_play_keeps_the_hero_and_camera_above_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
