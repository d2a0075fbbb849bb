/* The demo's discs and saves, on both consoles. */
#include "console/console.h"
#include "formats/card_image.h"
#include "present/script.h"
#include "support/folder.h"
#include "support/heard.h"

#include <stdio.h>

static const char *play(const char *path, const char *input, unsigned frames) {
    ConsoleGame game;
    Error error;
    heard_forget();
    Script *script = script_parse(bytes_of_text(input), "script", &error);
    assert_true(console_open(path, &game, &error));
    Console *console = console_create(
        game, &(ConsoleOptions){.text_sink = hear_text, .saves_folder = "saves"}, &error);
    assert_true(script && console);
    for (unsigned frame = 0; frame < frames && !console_finished(console); frame++) {
        Pad pads[PAD_PORTS];
        script_pads(script, frame, pads);
        console_set_pad(console, 0, &pads[0]);
        assert_true(console_run_frame(console, &error));
    }
    console_destroy(console);
    console_close(&game);
    script_destroy(script);
    return heard.text;
}

#define FIRST_STAR "level: THE DRIFT, from /levels/drift.rel|star: ORCHARD, 1 stars"

TEST(the_disc_brings_its_own_level) {
    play(BUILD "/demo/demo.iso", "10-200 stick=0,1", 110);
    assert_contains(heard.text, FIRST_STAR);
}

static long gems_at_the_first_star(const char *input) {
    play(BUILD "/demo/demo_wii.iso", input, 130);
    assert_contains(heard.text, FIRST_STAR);
    return strtol(heard.text + strlen(FIRST_STAR ","), NULL, 10);
}

TEST(on_the_wii_the_nunchuk_runs_and_the_pointer_calls_gems) {
#define RUN "20-200 remote=1 nunchuk_stick=0,1\n"
    assert_true(gems_at_the_first_star(RUN "20-200 remote=1 pointer=0.15,0.15") >
                gems_at_the_first_star(RUN));
}

/* It starts from the file of a release that kept each time in its own. */
static void check_saving(const char *saver) {
    assert_string_equal(play(saver, "", 200),
                        "best: 41.50 s|saved: 43.00 s|saved: 1.50 s|saved: 1.50 s|");
    assert_string_equal(play(saver, "", 200),
                        "best: 43.00 s|saved: 44.50 s|saved: 3.00 s|saved: 3.00 s|");
}

TEST(best_times_last_on_a_memory_card_that_stays_sound) {
    assert_string_equal(play(BUILD "/tests/demo/recorder.dol", "", 200), "");
    check_saving(BUILD "/tests/demo/saver_gamecube.dol");
    Bytes card, save;
    Error error;
    assert_true(file_read("saves/gamecube/programs.raw", CARD_LARGEST, &card, &error));
    assert_true(card_image_check(card, &error));
    assert_true(card_image_read_save(card, 0, &save, &error));
    assert_memory_equal(save.data, "GSHEFY\xFF\0starhop-home", 21);
    assert_int_equal(load_be32(save.data + 64), 41500);
    file_free(&save);
    file_free(&card);
}

static void put_wii_record(const char *folder, const char *name) {
    uint8_t record[32] = {0};
    char path[128];
    Error error;
    store_be32(record, 41500);
    store_be32(record + 4, ~41500u);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    assert_true(file_make_folder(folder, &error) &&
                file_write(path, (Bytes){record, sizeof record}, &error));
}

TEST(best_times_last_in_the_wiis_memory) {
    put_wii_record("saves/wii/title/00010000/52534845/data", "starhop-disc");
    assert_contains(play(BUILD "/demo/demo_wii.iso", "", 20), "best: 41.50 s");
    put_wii_record("saves/wii/title/00010001/4a0c13a5/data", "starhop-home");
    check_saving(BUILD "/tests/demo/saver_wii.dol");
}

int main(void) {
    return RUN_TESTS(.set_up = folder_setup, .tear_down = folder_teardown);
}
