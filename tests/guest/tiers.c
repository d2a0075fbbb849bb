/* Each program checks itself, and must print the same however it is run. An argument selects
 * tests by name, with * as a wildcard. */
#include "guest/run.h"

#include <string.h>

enum { MIXED_SEEDS = 4 };

static Run run_to_a_pass(RunOptions options) {
    Run run = run_program(options);
    if (!run.finished || !strstr(run.text, "passed\n"))
        fail_msg("%s did not pass:\n%s%s", options.file, run.text, run.error.message);
    return run;
}

static Run run_like(const Run *reference, const char *how, RunOptions options) {
    Run run = run_program(options);
    if (strcmp(run.text, reference->text) != 0)
        fail_msg("%s, seed %d:\n%s%s\nbut interpreted:\n%s", how, (int)options.seed, run.text,
                 run.error.message, reference->text);
    assert_true(run.finished);
    assert_int_equal(run.machine.executed + run.machine.skipped,
                     reference->machine.executed + reference->machine.skipped);
    return run;
}

static void tiers_agree(void **state) {
    const char *file = *state;
    Run reference = run_to_a_pass((RunOptions){file, .interpret = true});
    assert_int_equal(reference.machine.interpreted, reference.machine.executed);

    Run cold = run_like(&reference, "cold", (RunOptions){file, .mode = RECOMP_WAIT});
    assert_true(cold.recomp.units_compiled > 0);

    Run warm = run_like(&reference, "cached", (RunOptions){file, .mode = RECOMP_WAIT});
    assert_true(warm.recomp.units_loaded > 0);
    assert_in_range(warm.machine.interpreted, 0, warm.machine.executed / 10);

    for (uint64_t seed = 1; seed <= MIXED_SEEDS; seed++) {
        Run mixed =
            run_like(&reference, "mixed", (RunOptions){file, .mode = RECOMP_MIXED, .seed = seed});
        assert_in_range(mixed.machine.interpreted, 1, mixed.machine.executed - 1);
    }
}

static void a_computed_call_is_missed_once_and_then_native(void **state) {
    (void)state;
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
    assert_int_equal(second.recomp.units_compiled, 0);
    assert_int_equal(second.machine.interpreted, usual.machine.interpreted);
}

#define PROGRAM(name) {#name, tiers_agree, run_forget_native_code, NULL, #name ".dol"}

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        PROGRAM(discovery),  cmocka_unit_test(a_computed_call_is_missed_once_and_then_native),
        PROGRAM(threads),    PROGRAM(overlays),
        PROGRAM(exceptions), PROGRAM(memory),
        PROGRAM(floats),     PROGRAM(wild),
    };
    if (count > 1)
        cmocka_set_test_filter(arguments[1]);
    return cmocka_run_group_tests(tests, run_forget_native_code, NULL);
}
