/* Whole ROMs, through console.h. */
#include "console/console.h"
#include "base/file.h"
#include "cpu/rsp/chip.h"
#include "formats/state_file.h"
#include "support/heard.h"
#include "support/testing.h"

#include <stdio.h>

extern const uint8_t hello_rom[], unruly_rom[];
extern const size_t hello_rom_size, unruly_rom_size;

enum { ROUNDS = 100 };

static Error error;

static Console *start(const uint8_t *rom, size_t size) {
    heard_forget();
    Console *console = console_create((ConsoleGame){.program = {rom, size}},
                                      &(ConsoleOptions){.text_sink = hear_text}, &error);
    assert_non_null(console);
    return console;
}

static void run(Console *console, unsigned frames) {
    while (frames--)
        assert_true(console_run_frame(console, &error));
}

static Bytes save(Console *console) {
    Bytes file;
    assert_true(console_save_state(console, &file, &error));
    return file;
}

TEST(a_rom_boots_prints_and_sees_retraces) {
    Console *console = start(hello_rom, hello_rom_size);
    assert_string_equal(console_info(console)->console, "n64");
    assert_string_equal(console_info(console)->id, "NFYE");
    run(console, 3);
    assert_string_equal(heard.text,
                        "hello from the ROM 1.50 1099511627776|1234567812345678 1234567800000000|"
                        "retrace 1|retrace 2|");
    console_destroy(console);
}

TEST(an_unruly_program_runs_on_from_a_state_as_if_it_had_never_stopped) {
    Console *first = start(unruly_rom, unruly_rom_size),
            *second = start(unruly_rom, unruly_rom_size);
    run(first, 2);
    Bytes file = save(first);
    StateFile saved;
    assert_true(state_file_unpack(file, &saved, &error));
    assert_true(console_load_state(second, &saved, &error));
    run(first, 3);
    run(second, 3);
    assert_true(console_rsp(second)->executed > 10000);
    Bytes expected = save(first), actual = save(second);
    assert_int_equal(actual.size, expected.size);
    assert_memory_equal(actual.data, expected.data, expected.size);
    file_free(&file);
    file_free(&saved.records);
    file_free(&expected);
    file_free(&actual);
    console_destroy(first);
    console_destroy(second);
}

/* The devices' records are small, and lie together. */
TEST(a_damaged_state_is_refused_or_runs) {
    Console *console = start(unruly_rom, unruly_rom_size);
    run(console, 1);
    Bytes file = save(console);
    StateFile saved;
    assert_true(state_file_unpack(file, &saved, &error));
    uint8_t *first = (uint8_t *)state_find(saved.records, "n64.mi.mode").data;
    size_t span = state_find(saved.records, "n64.large_eeprom").data - first;
    unsigned seed = 5, refused = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        uint8_t *byte = first + rand_r(&seed) % span, was = *byte;
        *byte = rand_r(&seed);
        if (console_load_state(console, &saved, &error))
            run(console, 1);
        else
            refused++;
        *byte = was;
    }
    assert_in_range(refused, 1, ROUNDS - 5);
    file_free(&file);
    file_free(&saved.records);
    console_destroy(console);
}

int main(void) {
    return RUN_TESTS();
}
