/* The SDK's C library and 64-bit arithmetic, against the host's. */
#include "answers.h"
#include "console/console.h"
#include "support/testing.h"

extern const char answers_dol[];
extern const size_t answers_dol_size;

static void compare(void *context, const char *line) {
    unsigned *index = context;
    char expected[ANSWER_SIZE];
    answer((*index)++, expected);
    assert_string_equal(line, expected);
}

TEST(the_console_gives_the_hosts_answers) {
    unsigned lines = 0;
    Error error = {0};
    Console *console =
        console_create((ConsoleGame){.program = {(const uint8_t *)answers_dol, answers_dol_size}},
                       &(ConsoleOptions){.text_sink = compare, .sink_context = &lines}, &error);
    assert_non_null(console);
    for (int frame = 0; frame < 60 && !console_finished(console); frame++)
        assert_true(console_run_frame(console, &error));
    assert_true(console_finished(console));
    assert_int_equal(lines, ANSWER_COUNT);
    console_destroy(console);
}

int main(void) {
    return RUN_TESTS();
}
