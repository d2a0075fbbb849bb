/* The game's rules, on the host. */
#include "game/level.h"
#include "game/parts.h"
#include "game/warren.h"
#include "support/testing.h"

#include <string.h>

enum { RATE = STEP_RATE };

static Game game;

static void hold(Controls controls, int steps) {
    while (steps--)
        game_step(&game, controls);
}

static void show_title(Course course) {
    game = (Game){0};
    assert_true(game_load(&game, &(Progress){.course = course}));
}

static void start_by(unsigned button) {
    show_title(COURSE_HOME);
    hold((Controls){.held = button}, 1);
    hold((Controls){0}, 1);
}

static int start(void **state) {
    (void)state;
    start_by(BUTTON_START);
    return 0;
}

LevelProlog _prolog; /* NOLINT(bugprone-reserved-identifier) */

static void check_that_it_plays_itself(Course course, int stars) {
    for (int step = 0; step < 70 * RATE && game.phase != PHASE_ENDING; step++)
        hold((Controls){0}, 1);
    assert_int_equal(game.phase, PHASE_ENDING);
    assert_int_equal(game.course, course);
    assert_int_equal(game.stars, stars);
    assert_in_range(game.gems, game.gem_total / 2, game.gem_total);
    hold((Controls){0}, 9 * RATE);
    assert_int_equal(game.phase, PHASE_TITLE);
    assert_int_equal(game.best[course], 0);
}

TEST(left_alone_it_plays_the_planets_and_the_warren_in_turn) {
    for (Course course = COURSE_HOME; course <= COURSE_DISC; course++) {
        show_title(course);
        check_that_it_plays_itself(course, STAR_COUNT);
        check_that_it_plays_itself(COURSE_WARREN, STARS_PER_PLANET);
        assert_true(game.course == course && !game.warren_next);
    }
}

TEST(a_players_time_is_kept_for_the_next_run) {
    for (unsigned button = BUTTON_JUMP; button <= BUTTON_DASH; button++) {
        start_by(button);
        for (int step = 0; step < 70 * RATE && game.phase != PHASE_ENDING; step++)
            hold(pilot_controls(&game), 1);
        int time = game_clock(&game);
        hold((Controls){0}, 3 * RATE);
        assert_int_equal(game_clock(&game), time);
        hold((Controls){.held = BUTTON_START}, 2);
        assert_true(game.phase == PHASE_PLAY && !game.paused && game.stars == 0);
        assert_true(time > 20000 &&
                    game.best[button == BUTTON_DASH ? COURSE_WARREN : COURSE_HOME] == time);
    }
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

TEST_WITH(the_high_star_takes_two_jumps, start, NULL) {
    jump_under(2, 1);
    assert_int_equal(game.stars, 0);
    jump_under(2, 2);
    assert_int_equal(game.stars, 1);
}

TEST_WITH(the_launch_pad_waits_for_three_stars, start, NULL) {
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

TEST(the_warrens_door_waits_for_three_stars) {
    for (uint32_t taken = 3; taken <= 7; taken += 4) {
        assert_true(game_load(&game, &(Progress){COURSE_WARREN, PHASE_PLAY, .taken = {taken},
                                                 .position = warren_exit}));
        hold((Controls){0}, 1);
        assert_int_equal(game.phase, taken == 7 ? PHASE_ENDING : PHASE_PLAY);
    }
}

TEST_WITH(a_pause_stops_the_clock_and_the_hero, start, NULL) {
    hold((Controls){.held = BUTTON_START}, 1);
    Game before = game;
    hold((Controls){.y = KIT_ONE, .held = BUTTON_DASH}, RATE);
    assert_int_equal(game.now, before.now);
    assert_memory_equal(&game.hero, &before.hero, sizeof game.hero);
    hold((Controls){.held = BUTTON_START}, 1);
    assert_true(game.now > before.now);
}

static Controls random_controls(uint32_t *seed) {
    KitVec push = random_direction(seed);
    return (Controls){push.x, push.y, push.z, *seed >> 12 & 3, .pointer = {true, push.y, push.x}};
}

TEST(random_play_keeps_the_hero_and_camera_above_ground) {
    uint32_t seed = 1;
    for (int index = 0; index < BEACON; index++) {
        assert_true(game_load(&game, &(Progress){COURSE_HOME, PHASE_PLAY, .planet = index}));
        for (int turn = 0; turn < 1000 && game.phase == PHASE_PLAY; turn++) {
            Controls controls = random_controls(&seed);
            hold(controls, 1 + (int)(seed >> 20 & 15));
            assert_true(game.hero.altitude >= 0 && game.hero.altitude < KIT_FIXED(12) &&
                        game.gems >= 0);
            assert_in_range(kit_vec_length(game.hero.facing), KIT_FIXED(0.99), KIT_FIXED(1.01));
            assert_true(kit_vec_length(kit_vec_sub(game.camera.eye, game_planet(&game)->centre)) >
                        game_planet(&game)->radius + KIT_FIXED(5));
        }
    }
}

TEST(random_play_keeps_the_hero_out_of_the_warrens_walls) {
    uint32_t seed = 2;
    for (int column = 0; column < WARREN_COLUMNS; column += 8) {
        assert_true(game_load(
            &game, &(Progress){COURSE_WARREN, PHASE_PLAY,
                               .position = {column * KIT_ONE + KIT_ONE / 2, KIT_FIXED(7), 0}}));
        Controls controls = {0};
        for (int step = 0; step < 1500; step++) {
            controls = step % 12 ? controls : random_controls(&seed);
            hold(controls, 1);
            KitVec feet = game.hero.position;
            assert_true(feet.y > 0 && game.hero.altitude >= 0);
            for (int corner = 0; corner < 4; corner++)
                assert_false(warren_is_solid(
                    (feet.x + (corner % 2 ? KIT_FIXED(0.3) : KIT_FIXED(-0.3))) >> 16,
                    (feet.y + corner / 2 * KIT_FIXED(1.5)) >> 16));
        }
    }
}

TEST(a_run_is_the_same_however_long_the_title_was_shown) {
    uint32_t sums[2];
    for (int i = 0; i < 2; i++) {
        show_title(COURSE_HOME);
        hold((Controls){0}, 7 + 200 * i);
        hold((Controls){.y = KIT_ONE}, 3 * RATE);
        sums[i] = game_checksum(&game);
    }
    assert_int_equal(sums[0], sums[1]);
    hold((Controls){0}, 1);
    assert_int_not_equal(game_checksum(&game), sums[0]);
}

static void check_near(KitVec a, KitVec b) {
    assert_in_range(kit_vec_length(kit_vec_sub(a, b)), 0, KIT_FIXED(0.01));
}

/* The pilot plays for so long, and then the hero stands still. */
static void check_loading_after(unsigned button, int steps) {
    start_by(button);
    while (steps-- > 0 || game.phase != PHASE_PLAY || !game.hero.grounded)
        hold(pilot_controls(&game), 1);
    hold((Controls){0}, 5 * RATE);
    Game played = game;
    Progress progress = game_progress(&game);
    show_title(COURSE_DISC);
    assert_true(game_load(&game, &progress));
    assert_true(game.stars == played.stars && game.stars > 0 && game.gem_total == played.gem_total);
    assert_memory_equal(game.foes, played.foes, sizeof game.foes);
    check_near(game.hero.position, played.hero.position);
    check_near(game.camera.eye, played.camera.eye);
    check_near(game.camera.target, played.camera.target);
}

TEST(loading_progress_works_out_the_stars_the_foes_and_the_camera) {
    check_loading_after(BUTTON_START, 2 * RATE);
    check_loading_after(BUTTON_START, 11 * RATE);
    check_loading_after(BUTTON_DASH, 7 * RATE);
}

TEST_WITH(progress_that_cannot_be_is_refused, start, NULL) {
    static const Progress wrong[] = {{.course = COURSE_COUNT},
                                     {.phase = PHASE_PLAY, .planet = PLANET_COUNT},
                                     {.phase = PHASE_PLAY, .planet = -1},
                                     {.phase = PHASE_FLIGHT, .planet = BEACON},
                                     {.course = COURSE_WARREN},
                                     {.phase = PHASE_ENDING},
                                     {.now = -1}};
    uint32_t sum = game_checksum(&game);
    for (int i = 0; i < KIT_COUNT(wrong); i++)
        assert_false(game_load(&game, &wrong[i]));
    assert_int_equal(game_checksum(&game), sum);
}

static void tap(Controls controls) {
    hold(controls, 3);
    hold((Controls){0}, 1);
}

TEST_WITH(the_pause_menu_resumes_restarts_and_leaves, start, NULL) {
    const Controls pause = {.held = BUTTON_START}, choose = {.held = BUTTON_JUMP};
    hold((Controls){.y = KIT_ONE}, 2 * RATE);
    hold((Controls){.y = KIT_ONE, .held = BUTTON_START}, 3);
    assert_true(game.paused && game.choice == CHOICE_RESUME);
    tap(choose);
    assert_true(!game.paused && game.stars == 1 && game.hero.grounded);
    tap(pause), tap((Controls){.y = -KIT_ONE}), tap(choose);
    assert_true(!game.paused && game.phase == PHASE_PLAY && game.stars == 0);
    tap(pause), tap((Controls){.y = KIT_ONE}), tap(choose);
    assert_true(!game.paused && game.phase == PHASE_TITLE);
    tap(choose);
    assert_int_equal(game.phase, PHASE_PLAY);
}

int main(void) {
    level_disc = _prolog();
    return RUN_TESTS();
}
