/* The slots of programs that are rebuilt or patched. The sample is the first release's demo, as
 * `ferry play --headless --video none --frames 0 --save-state` saved it. */
#include "base/file.h"
#include "player/states.h"
#include "support/testing.h"

#include <stdlib.h>

extern const char demo_dol[], first_state[];
extern const size_t demo_dol_size, first_state_size;

static void run_frame(Console *console) {
    Error error;
    assert_true(console_run_frame(console, &error));
}

TEST(the_earlier_builds_state_loads_until_the_slot_is_saved_again) {
    char saves[] = "slots-XXXXXX";
    assert_non_null(mkdtemp(saves));
    char *folder = alloc_printf("%s/states", saves);
    char *path = alloc_printf("%s/849e07dccdd42e8e.3.state", folder);
    Error error;
    assert_true(file_make_folder(folder, &error) &&
                file_write(path, (Bytes){(const uint8_t *)first_state, first_state_size}, &error));
    ConsoleGame game = {.program = {(const uint8_t *)demo_dol, demo_dol_size},
                        .former_hashes = (const uint64_t[]){1, 0x849E07DCCDD42E8E, 0}};
    Console *console = console_create(game, &(ConsoleOptions){0}, &error);
    Presenter presenter = {0};

    char *listed = slots_path(states_owner(console, saves), 3);
    assert_string_equal(listed, path);
    free(listed);
    run_frame(console);
    states_serve(console, &presenter, saves, (PresenterRequest){3, false});
    assert_int_equal(console_retraces(console), 0);
    run_frame(console);
    states_serve(console, &presenter, saves, (PresenterRequest){3, true});
    run_frame(console);
    states_serve(console, &presenter, saves, (PresenterRequest){3, false});
    assert_int_equal(console_retraces(console), 1);
    assert_true(states_load(console, path, &error));
    assert_int_equal(console_retraces(console), 0);

    console_destroy(console);
    file_remove_tree(saves);
    free(path);
    free(folder);
}

static Console *start_rom(uint8_t *rom, size_t size, uint8_t revision) {
    store_be32(rom, 0x80371240);
    mempcpy(rom + 0x3B, "NSLE", 4);
    store_be32(rom + 0x40, 0x1000FFFF); /* b . */
    rom[size - 1] = revision;
    Error error;
    Console *console =
        console_create((ConsoleGame){.program = {rom, size}}, &(ConsoleOptions){0}, &error);
    assert_non_null(console);
    return console;
}

TEST(two_programs_with_one_id_keep_their_own_states) {
    char saves[] = "slots-XXXXXX";
    assert_non_null(mkdtemp(saves));
    static uint8_t roms[2][0x2000];
    Console *consoles[2];
    for (unsigned i = 0; i < 2; i++)
        consoles[i] = start_rom(roms[i], sizeof roms[i], i);
    assert_string_equal(console_info(consoles[0])->id, console_info(consoles[1])->id);
    for (unsigned round = 0; round < 2; round++)
        for (unsigned i = 0; i < 2; i++) {
            run_frame(consoles[i]);
            states_serve(consoles[i], &(Presenter){0}, saves, (PresenterRequest){1, true});
        }
    for (unsigned i = 0; i < 2; i++) {
        run_frame(consoles[i]);
        states_serve(consoles[i], &(Presenter){0}, saves, (PresenterRequest){1, false});
        assert_int_equal(console_retraces(consoles[i]), 2);
        console_destroy(consoles[i]);
    }
    file_remove_tree(saves);
}

int main(void) {
    return RUN_TESTS();
}
