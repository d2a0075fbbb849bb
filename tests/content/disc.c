/* Discs and modules of our own making, and booting them. */
#include "console/console.h"
#include "content/disc_author.h"
#include "content/rel.h"
#include "formats/disc/layout.h"
#include "support/folder.h"

#include <stdio.h>

static Error error;

typedef struct Run {
    ConsoleInfo info;
    char text[512];
    size_t sounding;
    uint64_t ticks;
} Run;

static void take_text(void *context, const char *line) {
    Run *run = context;
    size_t used = strlen(run->text);
    snprintf(run->text + used, sizeof run->text - used, "%s|", line);
}

static void take_sound(void *context, const SoundSample *samples, size_t count, double rate) {
    (void)rate;
    while (count--)
        ((Run *)context)->sounding += samples[count].left != 0;
}

static bool play(const char *path, Run *run) {
    ConsoleGame game;
    assert_true(console_open(path, &game, &error));
    ConsoleOptions options = {
        .text_sink = take_text, .sound_sink = take_sound, .sink_context = run};
    Console *console = console_create(game, &options, &error);
    for (int frame = 0; console && frame < 60; frame++)
        assert_true(console_run_frame(console, &error));
    if (console) {
        run->info = *console_info(console);
        run->ticks = machine_now(console_machine(console));
    }
    bool booted = console;
    console_destroy(console);
    console_close(&game);
    return booted;
}

TEST(a_disc_boots_and_its_folder_runs_the_same) {
    Run image = {0}, folder = {0};
    assert_true(play(READER ".iso", &image) && play(READER ".disc", &folder));
    assert_string_equal(image.text, "P PAL|2 -1 -1|read|first 2 last|read|first 3 last|"
                                    "streaming 1|streaming 0|");
    assert_string_equal(image.info.id, "GRDPFY");
    assert_true(image.sounding > 0);
    assert_string_equal(folder.text, image.text);
    assert_true(folder.ticks == image.ticks && folder.info.program_hash == image.info.program_hash);
}

TEST_WITH(an_apploader_that_cannot_work_is_named, folder_setup, folder_teardown) {
    static const struct {
        bool at_entry;
        uint32_t offset, word;
        const char *cause;
    } flaws[] = {
        {false, DISC_APPLOADER + APPLOADER_ENTRY, 0x80003100, "no apploader that can be run"},
        {false, HEADER_FST_LARGEST_SIZE, 0, "outside RAM"},
        {true, 0, 0x48000000 /* b . */, "never ends"},
        {true, 0, 0, "an illegal instruction"},
    };
    for (size_t i = 0; i < COUNT_OF(flaws); i++) {
        Bytes image = bytes_in(READER ".iso");
        uint8_t *header = (uint8_t *)image.data + DISC_APPLOADER;
        uint8_t *entry = header + DISC_APPLOADER_HEADER_SIZE +
                         (load_be32(header + APPLOADER_ENTRY) - 0x81200000);
        store_be32(flaws[i].at_entry ? entry : (uint8_t *)image.data + flaws[i].offset,
                   flaws[i].word);
        put_file("flawed.iso", image);
        assert_false(play("flawed.iso", &(Run){0}));
        assert_contains(error.message, flaws[i].cause);
        file_free(&image);
    }
}

TEST_WITH(a_label_is_checked_before_anything_is_written, folder_setup, folder_teardown) {
    assert_false(disc_author_label("disc", (DiscLabel){false, "GRD/FY", "Title"}, &error));
    assert_contains(error.message, "six capitals");
    assert_false(disc_author_label("disc", (DiscLabel){false, "GRDPFY", "T\xC3\xAFtle"}, &error));
    assert_contains(error.message, "ASCII");
    assert_int_equal(access("disc", F_OK), -1);
}

TEST(a_module_names_what_the_main_program_lacks) {
    Bytes object = bytes_in(READER "_module1.elf"), program = bytes_in(READER ".elf"), module;
    assert_false(rel_create(program, program, 1, &module, &error));
    assert_int_equal(error.kind, ERROR_FOREIGN);
    char *name = memmem(object.data, object.size, "OSReport", sizeof "OSReport");
    name[0] = 'X';
    assert_false(rel_create(object, program, 1, &module, &error));
    assert_contains(error.message, "'XSReport'");
    file_free(&object);
    file_free(&program);
}

/* The header is at the start, and the tables at the end. */
TEST(damaged_objects_are_refused_or_converted) {
    Bytes object = bytes_in(READER "_module1.elf"), program = bytes_in(READER ".elf");
    unsigned seed = 1, refused = 0;
    for (int round = 0; round < 500; round++) {
        uint8_t *byte =
            (uint8_t *)object.data + (rand_r(&seed) % 1100 - 1048 + object.size) % object.size;
        uint8_t kept = *byte;
        *byte = rand_r(&seed);
        Bytes module = {0};
        refused += !rel_create(object, program, 1, &module, &error);
        file_free(&module);
        *byte = kept;
    }
    assert_in_range(refused, 20, 400);
    file_free(&object);
    file_free(&program);
}

int main(void) {
    return RUN_TESTS();
}
