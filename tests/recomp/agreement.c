/* Random code gives the same results in every tier. */
#include "cpu/ppc/fpu.h"
#include "recomp/generator.h"
#include "recomp/twins.h"
#include "support/testing.h"

#include <inttypes.h>

enum { CALM = 400000, SURPRISES = 24, STORM = 20000 };

/* The code is optimised on ordinary data, surprised, optimised with what it learnt, and surprised
 * again. Directed rounding or enabled exceptions come last, since they leave little to assume. */
static void check(char *source, uint64_t seed, bool strict) {
    Twins twins = twins_create(source, (RecompOptions){.seed = seed, .strict = strict});
    twins_each(rig, &twins) random_data(rig, seed);
    twins_run(&twins, CALM);
    recomp_finish(twins.recomp);
    twins_run(&twins, CALM);
    for (unsigned i = 0; i < SURPRISES; i++) {
        twins_each(rig, &twins) random_surprise(rig, seed * SURPRISES + i);
        twins_run(&twins, STORM);
        if (i == SURPRISES / 3)
            recomp_finish(twins.recomp);
    }
    bool enables = seed % 4 == 3;
    twins_each(rig, &twins) rig->cpu->fpscr |= enables ? PPC_FPSCR_VE | PPC_FPSCR_ZE : 1 + seed % 3;
    twins_run(&twins, enables ? CALM : STORM);
    Error error;
    if (machine_stuck(twins.rigs[0]->machine, &error))
        fail_msg("seed %" PRIu64 ": %s", seed, error.message);
    assert_true(twins_optimised_share(&twins) > 0.1);
    twins_destroy(&twins);
    free(source);
}

static void check_seeds(char *(*generate)(uint64_t seed), bool strict) {
    for (uint64_t seed = test_seeds().first; seed <= test_seeds().last; seed++)
        check(generate(strict ? seed : ~seed), seed, strict);
}

TEST(sequences_agree_in_every_register) {
    check_seeds(random_sequences, true);
}

TEST(sequences_agree_in_what_is_live) {
    check_seeds(random_sequences, false);
}

TEST(programs_agree_in_every_register) {
    check_seeds(random_program, true);
}

TEST(programs_agree_in_what_is_live) {
    check_seeds(random_program, false);
}

/* This comes last, since it changes CC. */
TEST(gcc_serves_as_the_compiler) {
    if (access(GCC_PATH, X_OK))
        skip();
    setenv("CC", GCC_PATH, true);
    check(random_sequences(test_seeds().first), test_seeds().first, false);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
