/* A guest that can never go on is reported, and never hangs the host. */
#include "guest/run.h"

#include "guest/support/argument.h"

#include <string.h>

enum { FRAMES = 10, ADDRESS_DIGITS = 8 };

/* Returns what follows the word. */
static const char *expect_word(const char *text, const char *word) {
    const char *found = strcasestr(text, word);
    if (!found)
        fail_msg("no \"%s\" in: %s", word, text);
    return found ? found + strlen(word) : text;
}

static Run run_from_cache(StuckWay way) {
    RunOptions options = {"stuck.elf", way, .mode = RECOMP_WAIT, .frames = FRAMES};
    run_program(options);
    Run run = run_program(options);
    assert_true(run.machine.interpreted < run.machine.executed / 2);
    return run;
}

static void expect_report(StuckWay way) {
    Run run = run_program((RunOptions){"stuck.elf", way, .interpret = true, .frames = FRAMES});
    assert_int_equal(run.error.kind, ERROR_GUEST);

    /* The program prints the address of the instruction that will fault. */
    run.text[ADDRESS_DIGITS] = 0;
    expect_word(run.error.message, run.text);
    const char *rest = run.error.message;
    const char *const stack[] = {"innermost", "middle", "outermost", "main"};
    for (size_t i = 0; i < sizeof stack / sizeof *stack; i++)
        rest = expect_word(rest, stack[i]);

    Run native = run_from_cache(way);
    assert_string_equal(native.error.message, run.error.message);
}

TEST(a_fault_that_is_retried_for_ever_is_reported) {
    expect_report(STUCK_RETRYING);
}

TEST(a_fault_without_a_handler_is_reported) {
    expect_report(STUCK_WITHOUT_HANDLER);
}

TEST(frames_go_by_in_an_endless_loop_without_interrupts) {
    Run run = run_from_cache(STUCK_SPINNING);
    assert_int_equal(run.error.kind, ERROR_NONE);
    assert_false(run.finished);
}

int main(void) {
    return RUN_TESTS(.start = run_forget_native_code);
}
