/* Random VR4300 code gives the same results in every tier. */
#include "cpu/mips/state.h"
#include "mips/generator.h"
#include "recomp/twins.h"
#include "support/testing.h"

#include <inttypes.h>

enum { CALM = 300000, SURPRISES = 9, STORM = 30000 };

/* The code is optimised on ordinary data and then surprised, at last by the other FPU mode. */
static void check(uint64_t seed, bool strict) {
    Rig *rigs[2] = {rig_create_bare(&mips_model), rig_create_bare(&mips_model)};
    random_mips_program(rigs[0], seed, !strict);
    random_mips_program(rigs[1], seed, !strict);
    Bytes image = {(const uint8_t *)&seed, sizeof seed};
    Twins twins = twins_join(rigs, (RecompOptions){.seed = seed, .strict = strict, .image = image});
    twins_run(&twins, CALM);
    recomp_finish(twins.recomp);
    twins_run(&twins, CALM);
    for (unsigned i = 0; i < SURPRISES; i++) {
        twins_each(rig, &twins) random_mips_surprise(rig, seed * SURPRISES + i, !strict);
        twins_run(&twins, STORM);
    }
    twins_each(rig, &twins) mips_registers(machine_cpu(rig->machine))->cop0[MIPS_STATUS] ^=
        strict ? MIPS_STATUS_FR : 0;
    twins_run(&twins, STORM);
    Error error;
    if (machine_stuck(rigs[0]->machine, &error))
        fail_msg("seed %" PRIu64 ": %s", seed, error.message);
    assert_true(twins_optimised_share(&twins) > 0.03);
    twins_destroy(&twins);
}

TEST(wild_programs_agree_in_every_register) {
    for (uint64_t seed = test_seeds().first; seed <= test_seeds().last; seed++)
        check(seed, true);
}

TEST(tame_programs_agree_in_what_is_live) {
    for (uint64_t seed = test_seeds().first; seed <= test_seeds().last; seed++)
        check(seed, false);
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
