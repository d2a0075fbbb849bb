/* One script is the same game on every target, and the native program draws what the GameCube's
 * does. */
#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>

#define DEMO "\"$FERRY_FOLDER\"/demo/"
#define TESTS "\"$FERRY_FOLDER\"/tests/"
#define SOURCES "\"$SOURCE_FOLDER\"/tests/"
#define PLAY "ferry play --headless --video none --cpu interpreter --frames 450 "
#define LEVEL "level: THE DRIFT, from /levels/drift.rel\n"

/* Each image gets the replay among its content. */
static void make_images(void) {
    shell(DEMO "starhop-replay " SOURCES "demo/everywhere.txt replay.bin;"
               "for disc in demo demo_wii; do cp -r " DEMO "$disc.disc .;"
               "  cp replay.bin $disc.disc/files/Content; \"$FERRY_FOLDER\"/ferry-author image "
               "$disc.disc $disc.iso;"
               "done;"
               "for image in n64/starhop.z64 ps1/starhop.bin; do target=${image%/*};"
               "  cp -r " DEMO "starhop/$target .; cp replay.bin $target/Content;"
               "  ferry swap-content $image --content $target/Content;"
               "done");
}

TEST(one_script_is_the_same_game_everywhere) {
    make_images();
    Result first = shell(PLAY "demo.iso");
    assert_contains(first.out,
                    LEVEL "star: CLOVER, 1 stars, 5 gems, 1.42 s\nreplay: 311 steps, state ");
    const char *with_level = first.out, *plain = first.out + strlen(LEVEL);
    char last[64];
    assert_int_equal(sscanf(strstr(plain, "replay:"), "%63[^\n]", last), 1);
    setenv("LAST", last, 1);

    assert_string_equal(shell(PLAY "demo_wii.iso").out, with_level);
    assert_string_equal(shell(PLAY "n64/starhop.z64").out, plain);
    assert_string_equal(shell(DOLPHIN "demo.iso \"$LAST\"").out, with_level);
    assert_string_equal(shell(DOLPHIN "demo_wii.iso \"$LAST\"").out, with_level);
    assert_string_equal(
        shell(TESTS "mupen/mupen_run n64/starhop.z64 --video none --frames 2000 --until replay:")
            .out,
        plain);
    assert_string_equal(
        shell(TESTS "mednafen/mednafen_run ps1/starhop.cue --frames 3000 --until replay:").out,
        plain);
#if HAS_NATIVE
    assert_string_equal(
        shell(DEMO "starhop/native/starhop demo.disc --headless --video none --frames 450").out,
        plain);
#endif
}

TEST(a_bad_script_makes_no_replay) {
    shell("echo '5 JUMP' >bad.txt");
    assert_refused(DEMO "starhop-replay bad.txt out", 1, "bad.txt");
    assert_int_equal(shell_run(DEMO "starhop-replay bad.txt out 0").status, 2);
    shell("test ! -e out");
}

#if HAS_NATIVE
static void assert_same_frame(const char *name) {
    char path[64];
    uint32_t sizes[2][2];
    uint8_t *pixels[2];
    for (int i = 0; i < 2; i++) {
        snprintf(path, sizeof path, "%s/%s.png", i ? "native" : "recompiled", name);
        pixels[i] = pixels_in(path, &sizes[i][0], &sizes[i][1]);
    }
    assert_true(picture_in(path).colors > 100);
    assert_memory_equal(sizes[0], sizes[1], sizeof *sizes);
    size_t different = 0, count = (size_t)sizes[0][0] * sizes[0][1];
    for (size_t i = 0; i < count; i++)
        different += memcmp(pixels[0] + 4 * i, pixels[1] + 4 * i, 4) != 0;
    print_message("%s: %zu pixels differ\n", name, different);
    assert_int_equal(different, 0);
    free(pixels[0]);
    free(pixels[1]);
}

/* The compiler is told not to optimise, which would take most of a minute. */
TEST(the_native_program_draws_the_frames_of_the_recompiled_one) {
#define SHOOT " --headless --frames 63 --input " SOURCES "demo/frames.txt --shots "
    shell(DRAWING "printf '#!/bin/sh\\nexec %s \"$@\" -O0\\n' \"${CC:-clang-19}\" >cc; chmod +x cc;"
                  "CC=$PWD/cc ferry play" SHOOT "recompiled --stats stats.json;" DEMO
                  "starhop/native/starhop" SHOOT "native");
    assert_true(number_in("stats.json", "interpreted_share") < 0.5);
    assert_same_frame("warren-000032");
    assert_same_frame("pause-000041");
    assert_same_frame("title-000048");
    assert_same_frame("planet-000062");

    /* While the code is in the cache, it also plays the replay. */
    make_images();
    Result recompiled =
        shell("CC=$PWD/cc ferry play demo.iso --headless --video none --frames 450");
    assert_string_equal(recompiled.out, shell(PLAY "demo.iso").out);
}
#endif

int main(void) {
    return RUN_TESTS(.set_up = shell_start, .tear_down = shell_stop);
}
