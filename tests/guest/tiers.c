/* Each program checks itself, and must print the same however it is run. */
#include "guest/run.h"

#include <stdio.h>
#include <string.h>

enum { MIXED_SEEDS = 3 };

static Run run_to_a_pass(RunOptions options) {
    Run run = run_program(options);
    if (!run.finished || !strstr(run.text, "passed\n"))
        fail_msg("%s did not pass:\n%s%s", options.file, run.text, run.error.message);
    return run;
}

static Run run_like(const Run *reference, const char *how, RunOptions options) {
    Run run = run_program(options);
    if (strcmp(run.text, reference->text) != 0) {
        fprintf(stderr, "%s, seed %d:\n%s%s\nbut interpreted:\n%s", how, (int)options.seed,
                run.text, run.error.message, reference->text);
        fail();
    }
    assert_true(run.finished);
    assert_int_equal(run.machine.executed + run.machine.skipped,
                     reference->machine.executed + reference->machine.skipped);
    return run;
}

static Run run_mixed(const Run *reference, const char *file, uint64_t seed) {
    Run run = run_like(reference, "mixed", (RunOptions){file, .mode = RECOMP_MIXED, .seed = seed});
    assert_in_range(run.machine.interpreted, 1, run.machine.executed - 1);
    return run;
}

static void check_tiers(const char *file, bool changes_code) {
    Run reference = run_to_a_pass((RunOptions){file, .interpret = true});

    Run cold = run_like(&reference, "cold", (RunOptions){file, .mode = RECOMP_WAIT});
    assert_true(cold.recomp.units_compiled > 0);

    /* Code that is replaced soon after it starts may never be compiled. */
    Run warm = run_like(&reference, "cached", (RunOptions){file, .mode = RECOMP_WAIT});
    assert_true(warm.recomp.units_loaded > 0);
    assert_in_range(warm.machine.interpreted, 0, warm.machine.executed / (changes_code ? 2 : 100));

    /* The mixed mode compiles early, so from an empty cache its code meets what it has not seen. */
    assert_int_equal(run_forget_native_code(NULL), 0);
    uint64_t dropped = 0;
    for (uint64_t seed = 1; seed <= MIXED_SEEDS; seed++)
        dropped += run_mixed(&reference, file, seed).recomp.units_dropped;
    assert_true(dropped || !changes_code);
}

#define TIERS_AGREE(name, ending, changes_code)                                                    \
    TEST_WITH(name, run_forget_native_code, NULL) {                                                \
        check_tiers(#name ending, changes_code);                                                   \
    }

TIERS_AGREE(discovery, ".dol", false)
TIERS_AGREE(threads, ".dol", false)
TIERS_AGREE(overlays, ".dol", true)
TIERS_AGREE(exceptions, ".dol", false)
TIERS_AGREE(memory, ".dol", true)
TIERS_AGREE(floats, ".dol", false)
TIERS_AGREE(wild, ".dol", false)
TIERS_AGREE(mips, ".z64", true)

TEST_WITH(a_computed_call_is_missed_once_and_then_native, run_forget_native_code, NULL) {
    RunOptions options = {"discovery.dol", .mode = RECOMP_WAIT};
    run_to_a_pass(options);
    Run usual = run_to_a_pass(options);
    assert_int_equal(usual.recomp.misses, 0);

    options.argument = true;
    Run first = run_to_a_pass(options);
    assert_true(first.recomp.misses > 0);
    assert_true(first.machine.interpreted > usual.machine.interpreted);

    Run second = run_to_a_pass(options);
    assert_string_equal(second.text, first.text);
    assert_int_equal(second.recomp.misses, 0);
    assert_int_equal(second.machine.interpreted, usual.machine.interpreted);
}

TEST(a_vr4300_sleeps_through_its_waiting) {
    enum { LONG_WAITS = 20 * 400000 }; /* In ticks. */
    Run run = run_to_a_pass((RunOptions){"mips.z64", .interpret = true});
    assert_true(run.machine.skipped > LONG_WAITS);
}

TEST(a_vr4300_that_only_faults_is_reported) {
    Run run = run_program((RunOptions){"mips_stuck.z64", .interpret = true});
    assert_int_equal(run.error.kind, ERROR_GUEST);
    assert_non_null(
        strstr(run.error.message, "misaligned or forbidden address 00000001; call stack: 8"));
}

int main(void) {
    return RUN_TESTS();
}
